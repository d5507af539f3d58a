/* A payload that is streamed to one of several generated parsers. The options pick the parser, route and
 * limits. */
#include "runtime/core/guide/oracle.h"
#include "support/documents.h"
#include "tree.h"

#include "incident/incident.h"
#include "logic.h"
#include "runtime/core/guide/report.h"
#include "runtime/core/lane/lane_guarded.h"
#include "runtime/core/lane/lane_lists.h"
#include "runtime/core/lane/lane_mixed.h"

static const struct tenon_definition *definition_of(const struct fuzz_input *input)
{
    static const struct tenon_definition *const definitions[] = {
        &lane_mixed_definition, &lane_guarded_definition, &lane_lists_definition,
        &logic_definition,      &report_definition,       &incident_definition};

    return definitions[input->options[0] % COUNT_OF(definitions)];
}

static struct tenon_parser options_of(const struct fuzz_input *input)
{
    static const char *const locators[] = {"a", "b"};
    static const struct tenon_evidence shown[] = {{.id = "b"},
                                                  {.id = "a", .locators = locators, .locator_count = 2}};
    static const struct tenon_manifest manifest = {.entries = shown, .count = COUNT_OF(shown)};
    unsigned route = input->options[1] % (2 * TENON_ROUTE_COUNT);

    return (struct tenon_parser){
        .route = route < TENON_ROUTE_COUNT ? (enum tenon_route)route : TENON_ROUTE_NONE,
        .evidence = &manifest,
        .max_text_bytes = input->options[2] < 16 ? input->options[2] : 0,
        .max_output_bytes = input->options[3] < 16 ? 16u * input->options[3] : 0,
    };
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    uint64_t random = seed_of(input);
    struct tenon_parser options = options_of(input);
    struct stream_findings found = check_stream(arena, definition_of(input), &options, input->text, &random);

    REQUIRE_SAME(found.failure ? found.failure : "", "");
    return found.is_accepted;
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const pieces[] = {"\\u0061", "\\ud83d\\udd25", "\\\"",     "😀",
                                         " ",       "null",           "\"key\":", "\"value\":"};

    if (!input->text.size)
        input->text = draw_document(arena, random, definition_of(input)->root,
                                    tenon_route_shapes(options_of(input).route));
    else if (one_in(random, 4))
        input->text = splice(arena, random, input->text, PICK(random, pieces));
    else
        input->text = vary_json(arena, random, input->text);
}
