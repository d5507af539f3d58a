/* A payload for one of several generated parsers. The options pick the parser, its route and its limits. */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "model/model.h"
#include "promises.h"
#include "support/documents.h"
#include "tenon/gen/scan.h"
#include "tree.h"

#include "crowd.h"
#include "incident/incident.h"
#include "ledger.h"
#include "logic.h"
#include "runtime/core/lane/lane_guarded.h"
#include "runtime/core/lane/lane_lists.h"
#include "runtime/core/lane/lane_mixed.h"
#include "runtime/core/lane/writers.h"

enum {
    INFLATION_ODDS = 16
};

OWN_WRITER(lane_mixed)
OWN_WRITER(lane_guarded)
OWN_WRITER(lane_lists)
OWN_WRITER(logic)
OWN_WRITER(ledger)
OWN_WRITER(incident)
OWN_WRITER(crowd)

static const struct subject {
    const struct tenon_definition *definition;
    own_writer *write;
} subjects[] = {
    {&lane_mixed_definition, write_lane_mixed},
    {&lane_mixed_definition, write_lane_mixed},
    {&lane_guarded_definition, write_lane_guarded},
    {&lane_lists_definition, write_lane_lists},
    {&logic_definition, write_logic},
    {&logic_definition, write_logic},
    {&ledger_definition, write_ledger},
    {&incident_definition, write_incident},
    {&crowd_definition, write_crowd},
};

static const struct subject *subject_of(const struct fuzz_input *input)
{
    return &subjects[input->options[0] % COUNT_OF(subjects)];
}

static const struct tenon_definition *definition_of(const struct fuzz_input *input)
{
    return subject_of(input)->definition;
}

static struct tenon_parser options_of(const struct fuzz_input *input)
{
    static const char *const locators[] = {"a", "b"}, *const levels[] = {"low"};
    static const struct tenon_evidence shown[] = {{.id = "b"},
                                                  {.id = "a", .locators = locators, .locator_count = 2}};
    static const struct tenon_manifest manifest = {.entries = shown, .count = COUNT_OF(shown)};
    static const struct tenon_setting items[] = {{"levels", levels, 1}, {"most_accounts", NULL, 2}};
    static const struct tenon_settings settings = {items, COUNT_OF(items)};
    unsigned route = input->options[1] % (2 * TENON_ROUTE_COUNT);

    return (struct tenon_parser){
        .route = route < TENON_ROUTE_COUNT ? (enum tenon_route)route : TENON_ROUTE_NONE,
        .evidence = &manifest,
        .settings = definition_of(input) == &ledger_definition && input->options[2] % 2 ? &settings : NULL,
        .max_text_bytes = input->options[2] < 16 ? input->options[2] : 0,
    };
}

/* Returns the copy and the bitmap, one after the other. */
static char *scanned(enum tenon_kernel kernel, const char *input, size_t size, bool *is_text)
{
    char *copy = exact_block(TENON_SCAN_COPY_SIZE(size) + TENON_SCAN_BITMAP_SIZE(size));

    *is_text = tenon_scan(kernel, input, size, copy, (unsigned char *)copy + TENON_SCAN_COPY_SIZE(size));
    return copy;
}

static void check_kernels(struct tenon_string text)
{
    bool is_text, agrees;
    char *input = exact_copy(text), *portable = scanned(TENON_KERNEL_PORTABLE, input, text.size, &is_text);

    for (enum tenon_kernel kernel = TENON_KERNEL_PORTABLE + 1; kernel < TENON_KERNEL_COUNT; kernel++) {
        if (tenon_kernel_available(kernel)) {
            char *other = scanned(kernel, input, text.size, &agrees);

            REQUIRE(agrees == is_text);
            REQUIRE(memcmp(other, portable,
                           TENON_SCAN_COPY_SIZE(text.size) + TENON_SCAN_BITMAP_SIZE(text.size)) == 0);
            free(other);
        }
    }
    free(portable);
    free(input);
}

/* jansson has limits of its own, on numbers, keys and depth, and it overlooks some NULs. */
static void check_syntax(struct tenon_string json, const struct verdict *verdict)
{
    json_error_t error;
    json_t *value = json_loadb(
        json.data, json.size,
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    bool is_invalid = verdict->code && strcmp(verdict->code, "invalid_json") == 0;

    if (memchr(json.data, 0, json.size))
        REQUIRE(verdict->stage == TENON_STAGE_SYNTAX || verdict->stage == TENON_STAGE_ENVELOPE);
    else if (value)
        REQUIRE(!is_invalid);
    else if (json_error_code(&error) == json_error_duplicate_key ||
             json_error_code(&error) == json_error_null_byte_in_key)
        REQUIRE(verdict->status == TENON_REJECTED);
    else if (json_error_code(&error) != json_error_numeric_overflow)
        REQUIRE(verdict->stage == TENON_STAGE_SYNTAX || verdict->stage == TENON_STAGE_ENVELOPE);
    json_decref(value);
}

static void check_writers(struct arena *arena, const struct fuzz_input *input, uint64_t *random)
{
    const struct subject *subject = subject_of(input);
    struct tenon_parser parser = options_of(input);
    void *value = arena_alloc(arena, 1, subject->definition->size);

    REQUIRE(parse_growing(arena, subject->definition, &parser, input->text, value) == TENON_ACCEPTED);
    REQUIRE(writers_agree(subject->definition, subject->write, value, random));
    spoil_value(subject->definition->root, value, random);
    REQUIRE(writers_agree(subject->definition, subject->write, value, random));
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    uint64_t random = seed_of(input);
    struct tenon_parser options = options_of(input);
    struct verdict verdict =
        check_promises(arena, definition_of(input), &options, input->text, seed_of(input));

    if (verdict.status == TENON_ACCEPTED && input->options[3] % INFLATION_ODDS == 0)
        check_promises(arena, definition_of(input), &options, inflate_json(arena, &random, input->text),
                       seed_of(input));
    if (verdict.status == TENON_ACCEPTED)
        check_writers(arena, input, &random);
    check_kernels(input->text);
    check_syntax(input->text, &verdict);
    if (verdict.messages)
        REQUIRE(!strstr(verdict.messages, MARKED_WORD) && !strstr(verdict.messages, MARKED_NUMBER));
    return verdict.status == TENON_ACCEPTED;
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const pieces[] = {
        MARKED_WORD, "\\u0061", "\\ud83d\\udd25",
        "\\\"",      "😀",       " ",
        "\r\n",      "null",    "                                                             "};

    if (!input->text.size)
        input->text = draw_document(arena, random, definition_of(input)->root,
                                    tenon_route_shapes(options_of(input).route));
    else if (one_in(random, 4))
        input->text = splice(arena, random, input->text, PICK(random, pieces));
    else
        input->text = vary_json(arena, random, input->text);
}
