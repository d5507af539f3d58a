#include "corpus/run.h"

#include <string.h>

#include "support/printable.h"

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

bool expects_rule(const struct model *model, const struct stored_case *stored)
{
    for (size_t i = 0; model->rules && i < model->rules->tables.count; i++) {
        const struct tenon_rule *rule = &model->rules->tables.items[i];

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

const char *case_place(struct arena *arena, const struct stored_case *stored)
{
    return stored->line ? arena_printf(arena, "%s:%zu", stored->file, stored->line) : stored->file;
}

/* XML cannot hold most control characters even as references, so they are spelt out first. */
static void add_attribute(struct text *text, const char *name, const char *value)
{
    text_printf(text, " %s=\"", name);
    for (const char *at = printable(text->arena, value); *at; at++) {
        if (strchr("&<>\"", *at))
            text_printf(text, "&#%d;", *at);
        else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0)
            at += 2;
        else
            text_add_char(text, *at);
    }
    text_add_char(text, '"');
}

struct tenon_string junit_report(struct arena *arena, const char *name, const case_list *cases,
                                 const char *const *failures)
{
    struct text text = text_new(arena);
    size_t failure_count = 0;

    for (size_t i = 0; i < cases->count; i++)
        failure_count += failures[i] != NULL;
    text_add(&text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite");
    add_attribute(&text, "name", name);
    text_printf(&text, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", cases->count, failure_count);
    for (size_t i = 0; i < cases->count; i++) {
        const struct stored_case *stored = &cases->items[i];

        text_add(&text, "  <testcase");
        add_attribute(&text, "classname", name);
        add_attribute(&text, "name",
                      arena_printf(arena, "%s%s%s", case_place(arena, stored), stored->about ? " " : "",
                                   stored->about ? stored->about : ""));
        if (failures[i]) {
            text_add(&text, "><failure");
            add_attribute(&text, "message", failures[i]);
        }
        text_add(&text, failures[i] ? "/></testcase>\n" : "/>\n");
    }
    text_add(&text, "</testsuite>\n");
    return text_string(&text);
}
