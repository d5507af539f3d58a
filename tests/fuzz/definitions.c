/*
 * A definition in JSON or YAML, through the loader, the model and every back end. With FUZZ_COMPILE_IN naming
 * a folder, its C is compiled too, and must give the verdicts that the model's own descriptors give.
 */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "compiled.h"
#include "driver/compile.h"
#include "generator/emit/gbnf/gbnf_reader.h"
#include "load/document/document.h"
#include "promises.h"
#include "schemas.h"
#include "tools/corpus/corpus.h"
#include "tools/diff/diff.h"
#include "tools/lint/lint.h"
#include "tools/validate/bulk.h"
#include "tree.h"

enum {
    MOST_CASES = 24,
    INFLATION_ODDS = 16,
    VARIATIONS = 4,
    DRAWN_DOCUMENTS = 4,
    COMPILED_DOCUMENTS = 60,
    BULK_LINES = 12,
    BULK_MEMORY = 1 << 20
};

struct subject {
    struct arena *arena;
    const struct entry *entry;
    const struct tenon_definition *compiled; /* or NULL */
    struct corpus corpus;
    uint64_t random;
};

/* Whether a reference could lead to a file outside tests/fuzz/definitions. */
static bool reaches_out(const struct node *node)
{
    for (size_t i = 0; i < node->children.count; i++) {
        const struct node_child *child = &node->children.items[i];
        const char *text = child->value->kind == NODE_STRING ? child->value->text.data : "";
        bool is_place = child->key.data && (child->key.data[0] == '$' ? !string_is(child->key, "$schema")
                                                                      : string_is(child->key, "id") ||
                                                                            string_is(child->key, "schema"));

        if ((is_place && strcspn(text, "/%:") < strcspn(text, "#")) || reaches_out(child->value))
            return true;
    }
    return false;
}

static void check_diagnostics(const struct diagnostics *diagnostics)
{
    struct locator locator = {.arena = diagnostics->arena};
    struct text shown = text_new(diagnostics->arena);

    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *diagnostic = &diagnostics->list.items[i];

        REQUIRE(diagnostic->severity != SEVERITY_ERROR || (diagnostic->name && diagnostic->at.source));
        text_add_diagnostic(&shown, &locator, diagnostic);
    }
    REQUIRE(is_utf8(text_string(&shown)) && strlen(shown.data) == shown.size &&
            !strpbrk(shown.data, "\033\r\b\a"));
}

static const struct entry *compile_text(struct arena *arena, struct tenon_string text, bool open)
{
    struct diagnostics *diagnostics = NEW(arena, struct diagnostics);
    struct source *source = NEW(arena, struct source);
    const struct node *tree = tree_of(arena, text);

    diagnostics->arena = arena;
    *source = (struct source){"tests/fuzz/definitions/subject", text};
    if (tree ? reaches_out(tree) : parse_document(diagnostics, source) != NULL)
        return NULL;

    const struct definition *definition =
        tree ? load_definition_text(diagnostics, source, &(struct load_options){.open = open}) : NULL;
    const struct entry *entry = definition ? compile_definition(diagnostics, definition, "subject") : NULL;

    REQUIRE(!entry == (diagnostics->error_count > 0));
    check_diagnostics(diagnostics);
    return entry;
}

/* By the schema alone. Declared rules run too, but only to be held to the promises. */
static struct verdict judge(struct subject *subject, struct tenon_string payload, enum tenon_route route)
{
    static const struct tenon_manifest no_evidence;
    const struct tenon_parser options = {.route = route, .evidence = &no_evidence};
    struct tenon_definition schema_only = *subject->entry->parser;
    uint64_t seed = random_next(&subject->random);

    if (schema_only.rules && (subject->compiled || !subject->entry->rules->hooks.count))
        check_promises(subject->arena, subject->compiled ? subject->compiled : &schema_only, &options,
                       payload, seed);
    schema_only.rules = NULL;

    struct verdict verdict = check_promises(subject->arena, &schema_only, &options, payload, seed);

    if (subject->compiled) {
        schema_only = *subject->compiled;
        schema_only.rules = NULL;
        REQUIRE_SAME(verdict.portrait,
                     check_promises(subject->arena, &schema_only, &options, payload, seed).portrait);
    }
    return verdict;
}

/* The labels come from code that shares nothing with the engine. */
static void check_corpus(struct subject *subject)
{
    size_t count = subject->corpus.cases.count;

    for (size_t i = 0; i < count; i++) {
        const struct corpus_case *labelled = &subject->corpus.cases.items[i];

        if (!subject->compiled && random_below(&subject->random, count) >= MOST_CASES)
            continue;

        struct verdict verdict = judge(subject, labelled->payload, TENON_ROUTE_NONE);
        const struct violation *label = &labelled->violation;

        if (verdict.stage != label->stage ||
            (label->stage &&
             !strstr(verdict.portrait, arena_printf(subject->arena, "'%s' %s", label->path, label->code))))
            broken_promise(__FILE__, __LINE__,
                           arena_printf(subject->arena, "the label holds: %s", labelled->about),
                           labelled->payload.data, verdict.portrait);
    }
}

static struct tenon_string draw_payload(struct subject *subject)
{
    return subject->corpus.cases.items[random_below(&subject->random, subject->corpus.cases.count)].payload;
}

static void check_documents(struct subject *subject)
{
    uint64_t *random = &subject->random;
    size_t count = !subject->corpus.cases.count ? 0
                   : subject->compiled          ? COMPILED_DOCUMENTS
                                                : DRAWN_DOCUMENTS;

    for (size_t i = 0; i < count; i++) {
        enum tenon_route route = (enum tenon_route)random_below(random, TENON_ROUTE_COUNT);
        struct tenon_string payload = draw_payload(subject);

        judge(subject,
              (one_in(random, INFLATION_ODDS) ? inflate_json : vary_json)(subject->arena, random, payload),
              route);
    }
}

static void check_grammar(struct subject *subject, const char *grammar)
{
    const char *sample = sample_gbnf(subject->arena, read_gbnf(subject->arena, grammar), &subject->random);

    if (sample) {
        struct verdict verdict = judge(subject, string_of(sample), TENON_ROUTE_NONE);

        if (verdict.code && strcmp(verdict.code, "invalid_json") == 0)
            broken_promise(__FILE__, __LINE__, "the grammar gives JSON", sample, grammar);
    }
}

static void check_artifacts(struct arena *arena, const artifact_list *artifacts)
{
    for (size_t i = 0; i < artifacts->count; i++) {
        const struct source file = {artifacts->items[i].name, artifacts->items[i].text};

        REQUIRE(is_utf8(file.text) && strlen(file.text.data) == file.text.size);
        if (strstr(file.path, ".json") && !parse_json(&(struct diagnostics){.arena = arena}, &file))
            broken_promise(__FILE__, __LINE__, "it is JSON without a repeated key", file.path,
                           file.text.data);
    }
}

static bool accepts(struct arena *arena, const struct entry *entry, struct tenon_string payload)
{
    struct tenon_parser parser;
    void *value;

    return parse_as(arena, entry, entry->root, payload, &parser, &value) == TENON_ACCEPTED;
}

/* Whatever `validate --lines` accepts in bulk is accepted on its own. */
static void check_bulk(struct subject *subject)
{
    static uint64_t memory[BULK_MEMORY / sizeof(uint64_t)];
    struct tenon_definition storing_nothing = *subject->entry->parser;
    struct text text = text_new(subject->arena);
    struct line lines[BULK_LINES] = {0};
    size_t starts[BULK_LINES];
    struct tenon_parser parser;

    for (size_t i = 0; i < BULK_LINES; i++) {
        struct tenon_string payload = draw_payload(subject);

        if (one_in(&subject->random, 3))
            payload = vary_json(subject->arena, &subject->random, payload);
        starts[i] = text.size;
        lines[i].text.size = strcspn(payload.data, "\n");
        lines[i].too_long = lines[i].text.size > storing_nothing.max_output_bytes;
        text_append(&text, payload.data, lines[i].text.size);
        text_add(&text, one_in(&subject->random, 2) ? "\r\n" : "\n");
    }
    for (size_t i = 0; i < BULK_LINES; i++)
        lines[i].text.data = text.data + starts[i];
    storing_nothing.size = 0;
    storing_nothing.rules = NULL;
    tenon_parser_init(&parser, memory, sizeof memory);
    for (size_t next = 0; next < BULK_LINES; next++)
        for (size_t left = count_accepted(&storing_nothing, &parser, lines + next, BULK_LINES - next); left;
             left--)
            REQUIRE(accepts(subject->arena, subject->entry, lines[next++].text));
}

static const struct node *vary_definition(struct arena *arena, uint64_t *random, const struct node *root)
{
    const struct node *graft =
        one_in(random, 4) ? NULL : tree_of(arena, string_of(draw_schema(arena, random)));

    return vary_tree(arena, random, root, graft);
}

/* Half of the variations change one digit, since a small change is the easiest to miss. */
static struct tenon_string variation_of(struct arena *arena, uint64_t *random, const struct node *root)
{
    char *text = (char *)node_compact(arena, root).data;
    char *digit = strpbrk(text + random_below(random, strlen(text)), DIGITS);

    if (digit && one_in(random, 2)) {
        *digit = (char)('0' + random_below(random, 10));
        return string_of(text);
    }
    return node_compact(arena, vary_definition(arena, random, root));
}

/* If a variation is said to accept the same, no case may show otherwise. */
static void check_variation(struct subject *subject, struct tenon_string varied)
{
    struct arena *arena = subject->arena;
    const struct entry *older = subject->entry;
    const struct entry *newer = compile_text(arena, varied, older->definition->options.open);

    if (!newer)
        return;

    change_list changes = compare_entries(older, newer);

    for (size_t i = 0; !changes_acceptance(&changes) && i < subject->corpus.cases.count; i++) {
        struct tenon_string payload = subject->corpus.cases.items[i].payload;

        if (accepts(arena, older, payload) != accepts(arena, newer, payload))
            broken_promise(__FILE__, __LINE__, "diff sees the change", varied.data, payload.data);
    }
}

static void check_diff(struct subject *subject, struct tenon_string text)
{
    const struct entry *copy = compile_text(subject->arena, text, subject->entry->definition->options.open);

    REQUIRE(compare_entries(subject->entry, copy).count == 0);
    for (int i = 0; i < VARIATIONS; i++)
        check_variation(subject,
                        variation_of(subject->arena, &subject->random, tree_of(subject->arena, text)));
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    const struct entry *entry = compile_text(arena, input->text, input->options[0] % 4 == 0);
    const char *folder = getenv("FUZZ_COMPILE_IN");
    void *library = NULL;

    if (!entry)
        return false;

    route_set routes = folder ? EVERY_ROUTE : ROUTE_BIT(1 + input->options[2] % (TENON_ROUTE_COUNT - 1));
    const struct routing *routing = route_entry(&(struct diagnostics){.arena = arena}, entry, 0, routes);
    artifact_list artifacts =
        render_artifacts(&(struct product){entry->definition, entry->model, &routing, false});
    struct subject subject = {arena, entry,
                              folder ? load_compiled(entry, &artifacts, folder, &library) : NULL,
                              make_corpus(entry, &(struct rule_context){0}, seed_of(input)), seed_of(input)};

    check_artifacts(arena, &artifacts);
    lint_types(entry, &(lint_findings){0});
    check_corpus(&subject);
    check_documents(&subject);
    if (subject.corpus.cases.count)
        check_bulk(&subject);
    check_grammar(&subject, routing->grammar);
    if (entry->rules)
        make_corpus(entry, &(struct rule_context){.rules = &entry->rules->tables}, seed_of(input));
    if (input->options[1] % 4 == 0 && !folder)
        check_diff(&subject, input->text);
    if (library)
        dlclose(library);
    return true;
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    const struct node *root = input->text.size ? tree_of(arena, input->text) : NULL;

    if (!root) {
        input->text = string_of(draw_definition(arena, random));
        return;
    }
    /* A file of test cases holds its schema beside them. */
    if (node_get(root, "tests") && node_get(root, "schema"))
        root = node_get(root, "schema");
    root = vary_definition(arena, random, root);
    input->text = one_in(random, 4) ? tree_as_yaml(arena, root) : node_compact(arena, root);
}
