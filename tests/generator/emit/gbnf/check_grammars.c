/*
 * Holds each grammar to its parser, on files of {"schema", "tests": [{"data"}]}: valid data, written back in
 * the schema's order, is admitted, and samples pass syntax and structure unless a comment says why not.
 */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "emit/gbnf/gbnf.h"
#include "generator/emit/gbnf/gbnf_reader.h"
#include "support/fixture.h"

enum {
    SAMPLE_COUNT = 20
};

struct tally {
    size_t grammars, values, samples, accepted, excused, faults;
};

static void note_fault(struct tally *tally, const char *path, const char *what, const char *text)
{
    fprintf(stderr, "%s: %s: %.300s\n", path, what, text);
    tally->faults++;
}

static void check_samples(struct fixture *fixture, const char *grammar, const struct gbnf_node *root,
                          const char *path, struct tally *tally)
{
    bool has_excuse = strstr(grammar, "keys are left to the parser") ||
                      strstr(grammar, "conditions are left") ||
                      strstr(grammar, "keys is left to the parser") || strstr(grammar, "no value fits");
    uint64_t random = 1;

    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const char *text = sample_gbnf(&fixture->arena, root, &random);

        if (!text)
            continue;
        tally->samples++;
        if (judge_payload(fixture, text) == TENON_ACCEPTED)
            tally->accepted++;
        else if (fixture->parser.violations->stage == TENON_STAGE_STRUCTURE && has_excuse)
            tally->excused++;
        else if (fixture->parser.violations->stage != TENON_STAGE_SEMANTICS &&
                 strcmp(fixture->parser.violations->code, "too_deep") != 0)
            note_fault(tally, path, fixture->parser.violations->message, text);
    }
}

/* Raw JSON keeps its spelling and maps their order, so the data goes in compact. */
static void check_value(struct fixture *fixture, const json_t *data, const struct gbnf_node *root,
                        const char *path, struct tally *tally)
{
    char *json = json_dumps(data, JSON_COMPACT | JSON_ENCODE_ANY);
    size_t capacity = 4 * strlen(json) + 64, size;
    char *written = arena_alloc(&fixture->arena, capacity, 1);

    if (judge_payload(fixture, json) == TENON_ACCEPTED &&
        tenon_write(fixture->entry->parser->root, fixture->value, written, capacity, &size) ==
            TENON_WRITTEN) {
        tally->values++;
        if (!gbnf_admits(root, written))
            note_fault(tally, path, "not admitted", written);
    }
    free(json);
}

static void check_file(const char *path, struct tally *tally)
{
    json_t *file = json_load_file(path, JSON_ALLOW_NUL, NULL), *tests = json_object_get(file, "tests");
    char *schema = json_dumps(json_object_get(file, "schema"), JSON_ENCODE_ANY);
    struct fixture fixture;

    try_fixture(&fixture, schema ? schema : "[", false);
    if (fixture.entry) {
        const char *grammar = emit_gbnf(fixture.entry).data;
        const struct gbnf_node *root = read_gbnf(&fixture.arena, grammar);

        tally->grammars++;
        check_samples(&fixture, grammar, root, path, tally);
        for (size_t i = 0; i < json_array_size(tests); i++)
            check_value(&fixture, json_object_get(json_array_get(tests, i), "data"), root, path, tally);
    }
    close_fixture(&fixture);
    free(schema);
    json_decref(file);
}

int main(int count, char **arguments)
{
    struct tally tally = {0};

    for (int i = 1; i < count; i++)
        check_file(arguments[i], &tally);
    printf(
        "%zu grammars of %d schemas, with %zu valid values and %zu samples: %zu samples accepted, %zu failed "
        "structure as a comment warns, %zu faults\n",
        tally.grammars, count - 1, tally.values, tally.samples, tally.accepted, tally.excused, tally.faults);
    return tally.faults || 100 * tally.grammars < 95 * (size_t)(count - 1) ? EXIT_FAILURE : EXIT_SUCCESS;
}
