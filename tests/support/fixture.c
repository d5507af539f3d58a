#include "support/fixture.h"

#include <string.h>

#include "driver/compile.h"
#include "support/test.h"

void try_fixture(struct fixture *fixture, const char *definition, bool open)
{
    *fixture = (struct fixture){.diagnostics.arena = &fixture->arena};

    struct source *source = NEW(&fixture->arena, struct source);

    source->path = definition[0] == '{' && definition[1] == '"' ? "sample.json" : "sample.yaml";
    source->text = string_of(definition);

    const struct definition *loaded =
        load_definition_text(&fixture->diagnostics, source, &(struct load_options){.open = open});

    if (loaded)
        fixture->entry = compile_definition(&fixture->diagnostics, loaded, NULL);
}

void open_fixture(struct fixture *fixture, const char *definition, bool open)
{
    try_fixture(fixture, definition, open);
    if (!fixture->entry) {
        print_diagnostics(&fixture->diagnostics, stderr);
        fail_msg("the definition was refused");
    }
}

void close_fixture(struct fixture *fixture)
{
    arena_free(&fixture->arena);
}

bool has_diagnostic(const struct fixture *fixture, const char *name)
{
    for (size_t i = 0; i < fixture->diagnostics.list.count; i++)
        if (fixture->diagnostics.list.items[i].name &&
            strcmp(fixture->diagnostics.list.items[i].name, name) == 0)
            return true;
    return false;
}

enum tenon_status judge_payload(struct fixture *fixture, const char *json)
{
    return parse_as(&fixture->arena, fixture->entry, fixture->entry->root, string_of(json), &fixture->parser,
                    &fixture->value);
}

static void expect_status(struct fixture *fixture, const char *json, enum tenon_status expected)
{
    enum tenon_status status = judge_payload(fixture, json);

    if (status != expected) {
        tenon_print_violations(&fixture->parser, stderr);
        fail_msg("%s is %s", json, tenon_status_name(status));
    }
}

void expect_accepted(struct fixture *fixture, const char *json)
{
    expect_status(fixture, json, TENON_ACCEPTED);
}

void expect_rejected(struct fixture *fixture, const char *json)
{
    expect_status(fixture, json, TENON_REJECTED);
}

void expect_violation(struct fixture *fixture, const char *json, enum tenon_stage stage, const char *path,
                      const char *code)
{
    expect_rejected(fixture, json);
    for (size_t i = 0; i < fixture->parser.violation_count; i++) {
        const struct tenon_violation *violation = &fixture->parser.violations[i];

        if (violation->stage == stage && strcmp(violation->path, path) == 0 &&
            strcmp(violation->code, code) == 0)
            return;
    }
    tenon_print_violations(&fixture->parser, stderr);
    fail_msg("%s has no violation %s, '%s', %s", json, tenon_stage_name(stage), path, code);
}
