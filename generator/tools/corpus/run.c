#include "tools/corpus/run.h"

#include <string.h>

struct case_runner new_case_runner(struct arena *arena, const struct tenon_definition *definition)
{
    struct case_runner runner = {
        .arena = arena, .definition = definition, .value = arena_alloc(arena, 1, definition->size)};

    tenon_parser_init(&runner.parser, NULL, 0);
    return runner;
}

enum tenon_status run_payload(struct case_runner *runner, struct tenon_string payload)
{
    return parse_growing(runner->arena, runner->definition, &runner->parser, payload, runner->value);
}

static bool is_expected(const struct stored_case *stored, const struct tenon_violation *violation)
{
    return (strcmp(stored->expect, "rejected") == 0 || strcmp(stored->expect, violation->code) == 0) &&
           (!stored->stage || !stored->stage[0] ||
            strcmp(stored->stage, tenon_stage_name(violation->stage)) == 0) &&
           (!stored->path || strcmp(stored->path, violation->path) == 0);
}

bool expects_rule(const struct entry *entry, const struct stored_case *stored)
{
    for (size_t i = 0; entry->rules && i < entry->rules->tables.count; i++) {
        const struct tenon_rule *rule = &entry->rules->tables.items[i];

        if (rule->kind == TENON_RULE_CITES ? strcmp(stored->expect, "unknown_evidence_id") == 0 ||
                                                 strcmp(stored->expect, "unknown_locator") == 0
                                           : rule->code && strcmp(stored->expect, rule->code) == 0)
            return true;
    }
    return false;
}

static const char *spell_verdict(struct arena *arena, const struct stored_case *verdict)
{
    struct text text = text_new(arena);

    text_add(&text, verdict->expect);
    if (verdict->stage && verdict->stage[0])
        text_printf(&text, " (%s)", verdict->stage);
    if (verdict->path && verdict->path[0])
        text_printf(&text, " at %s", verdict->path);
    return text.data;
}

struct stored_case case_of_verdict(struct case_runner *runner, struct tenon_string payload)
{
    const struct tenon_violation *first = runner->parser.violations;

    if (runner->parser.violation_count == 0)
        return (struct stored_case){.payload = payload, .expect = "accepted"};
    return (struct stored_case){.payload = payload,
                                .expect = first->code,
                                .stage = tenon_stage_name(first->stage),
                                .path = first->path};
}

const char *case_failure(struct case_runner *runner, const struct stored_case *stored)
{
    const struct tenon_parser *parser = &runner->parser;
    struct stored_case found = case_of_verdict(runner, stored->payload);

    if (strcmp(stored->expect, "accepted") == 0 && parser->violation_count == 0)
        return NULL;
    for (size_t i = 0; strcmp(stored->expect, "accepted") != 0 && i < parser->violation_count; i++)
        if (is_expected(stored, &parser->violations[i]))
            return NULL;
    return arena_printf(runner->arena, "expected %s, but got %s%s%s", spell_verdict(runner->arena, stored),
                        spell_verdict(runner->arena, &found), parser->violation_count ? ": " : "",
                        parser->violation_count ? parser->violations[0].message : "");
}
