/* Whatever entries come, go or move, the others keep their digests, their verdicts and their uncontested
 * names. */
#include "driver/compile_module.h"
#include "names/c_types.h"
#include "support/path.h"
#include "support/random.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tools/corpus/run.h"

enum {
    SEEDS = 12,
    VERSIONS = 4,
    KEY_COUNT = 8,
    MOST_DEPTH = 2
};

/* The keys of a family's entries, and how its documents are written. */
struct family {
    const char *keys[KEY_COUNT];
    bool are_tools;
    bool is_contested;
};

struct author {
    struct arena *arena;
    const struct family *family;
    uint64_t random;
    unsigned referred; /* the keys that the schema being written refers to, as bits */
};

static size_t draw(struct author *author, size_t limit)
{
    return random_below(&author->random, limit);
}

static const char *write_schema(struct author *author, int depth);

static const char *write_object(struct author *author, int depth)
{
    static const char *const members[] = {"id", "note", "parts", "owner"};
    struct text text = text_new(author->arena);

    text_add(&text, "{type: object, required: [id], properties: {id: {type: integer}");
    for (size_t i = 1; i < COUNT_OF(members); i++)
        if (draw(author, 3))
            text_printf(&text, ", %s: %s", members[i], write_schema(author, depth + 1));
    text_add(&text, "}}");
    return text.data;
}

static const char *write_reference(struct author *author)
{
    size_t key = draw(author, KEY_COUNT);

    if (author->family->are_tools)
        return "{$ref: '#/$defs/Own'}";
    author->referred |= 1u << key;
    return arena_printf(author->arena, "{$ref: '#/$defs/%s'}", author->family->keys[key]);
}

static const char *write_schema(struct author *author, int depth)
{
    static const char *const leaves[] = {
        "{type: string, maxLength: 3}",         "{type: string, maxLength: 4}",
        "{enum: [on, off], default: on}",       "{enum: [on, off], default: off}",
        "{type: [number, 'null'], minimum: 1}", "{enum: [on, off], title: Switch}"};

    switch (draw(author, depth < MOST_DEPTH ? 7 : 3)) {
    case 0:
    case 1:
        return leaves[draw(author, COUNT_OF(leaves) - !author->family->are_tools)];
    case 2:
        return depth ? write_reference(author) : leaves[0];
    case 3:
        return arena_printf(author->arena, "{type: array, items: %s}", write_schema(author, depth + 1));
    case 4:
        return arena_printf(author->arena, "{anyOf: [{type: boolean}, %s]}", write_object(author, depth));
    default:
        return write_object(author, depth);
    }
}

/* All the entries that a document could have. */
struct pool {
    const char *texts[KEY_COUNT];
    unsigned referred[KEY_COUNT];
};

static struct pool write_pool(struct author *author)
{
    struct pool pool;

    for (size_t i = 0; i < KEY_COUNT; i++) {
        const char *key = author->family->keys[i];

        author->referred = 0;
        if (author->family->are_tools)
            pool.texts[i] = arena_printf(author->arena,
                                         "- {name: %s, inputSchema: {$defs: {Own: {enum: [a, b%zu]}}, %s}\n",
                                         key, i % 2, write_object(author, 0) + 1);
        else
            pool.texts[i] = arena_printf(author->arena, "  %s: %s\n", key, write_schema(author, 0));
        pool.referred[i] = author->referred;
    }
    return pool;
}

/* Some of the pool's entries, with all that they refer to, in any order. */
static const char *write_version(struct author *author, const struct pool *pool)
{
    unsigned left = 1u << draw(author, KEY_COUNT) | (unsigned)draw(author, 1 << KEY_COUNT);
    struct text text = text_new(author->arena);

    for (size_t round = 0; round < KEY_COUNT; round++)
        for (size_t i = 0; i < KEY_COUNT; i++)
            left |= left >> i & 1 ? pool->referred[i] : 0;
    text_add(&text, author->family->are_tools ? "" : "$defs:\n");
    while (left) {
        size_t i = draw(author, KEY_COUNT);

        text_add(&text, left >> i & 1 ? pool->texts[i] : "");
        left &= ~(1u << i);
    }
    return text.data;
}

static void add_names(struct text *names, const struct type *type, struct table *seen)
{
    const member_list *members = stored_members(type);
    type_list children = {0};

    if (type->kind == TYPE_CHECK || !table_add(names->arena, seen, &type, sizeof type))
        return;
    text_printf(names, " %s", type->is_folded ? "" : c_type_name(names->arena, type));
    for (size_t i = 0; i < members->count; i++)
        text_printf(names, " %s %s", members->items[i].c_name,
                    type->kind == TYPE_UNION ? members->items[i].c_tag : "");
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->values->children.count; i++)
        text_printf(names, " %s", type->c_constants[i]);
    for (size_t i = 0; i < type->macros.count; i++)
        text_printf(names, " %s", type->macros.items[i]->c_name);
    list_children(names->arena, type, &children);
    for (size_t i = 0; i < children.count; i++)
        add_names(names, children.items[i], seen);
}

static const char *names_of(const struct entry *entry)
{
    struct text names = text_new(entry->arena);

    text_printf(&names, "%s %s", entry->name, entry->c_tag ? entry->c_tag : "");
    add_names(&names, entry->root, &(struct table){0});
    return names.data;
}

static const char *digests_of(const struct entry *entry, const struct tenon_protocol *protocol)
{
    struct text digests = text_new(entry->arena);

    text_printf(&digests, "%s %s %s", entry->parser->schema_sha256, entry->parser->rules_sha256,
                protocol->grammar ? protocol->grammar_sha256 : "");
    for (size_t i = 0; i < protocol->dialect_count; i++)
        text_printf(&digests, " %d:%s", protocol->dialects[i].route, protocol->dialects[i].schema_sha256);
    return digests.data;
}

/* The violations, or the value as its struct has it. */
static const char *verdict_of(struct case_runner *runner, struct tenon_string payload)
{
    struct text verdict = text_new(runner->arena);
    char written[1 << 16];
    size_t size;

    if (run_payload(runner, payload) == TENON_ACCEPTED) {
        assert_int_equal(tenon_write(runner->definition->root, runner->value, written, sizeof written, &size),
                         TENON_WRITTEN);
        text_add(&verdict, written);
    }
    for (size_t i = 0; i < runner->parser.violation_count; i++)
        text_printf(&verdict, "%s %s\n", runner->parser.violations[i].path,
                    runner->parser.violations[i].message);
    return verdict.data;
}

static void expect_verdicts_as_alone(const struct entry *entry, const struct entry *alone)
{
    struct corpus corpus = make_corpus(alone, &(struct rule_context){0}, 1);
    struct case_runner linked = new_case_runner(entry->arena, entry->parser),
                       own = new_case_runner(entry->arena, alone->parser);

    assert_true(corpus.cases.count > 0);
    for (size_t i = 0; i < corpus.cases.count; i++)
        assert_string_equal(verdict_of(&linked, corpus.cases.items[i].payload),
                            verdict_of(&own, corpus.cases.items[i].payload));
}

/* What the earlier versions have shown. */
struct history {
    struct table digests, names; /* by key */
    struct table keys;           /* by an entry's name */
    size_t comparisons;
};

/* Returns whether it was known. */
static bool expect_as_before(struct arena *arena, struct table *known, const char *key, const char *value)
{
    const char *before = table_get(known, key, strlen(key));

    if (before)
        assert_string_equal(value, before);
    table_put(arena, known, key, strlen(key), value);
    return before != NULL;
}

static void expect_name_not_passed_on(const struct entry *entry, struct history *history)
{
    const char *former = table_get(&history->keys, entry->name, strlen(entry->name));

    if (former && find_entry(entry->model, former))
        assert_string_equal(entry->key, former);
    table_put(entry->arena, &history->keys, entry->name, strlen(entry->name), entry->key);
}

static void check_version(struct author *author, const char *path, struct history *history)
{
    struct arena *arena = author->arena;
    struct diagnostics diagnostics = {.arena = arena};
    const struct module *module =
        open_module(&diagnostics, (word_list){&path, 1, 1}, &(struct module_options){0});
    const struct model *model = module ? compile_module(&diagnostics, module, "m") : NULL;

    if (!model)
        print_diagnostics(&diagnostics, stderr);
    assert_non_null(model);

    const struct routing *const *routings = route_module(&diagnostics, model, 0);

    for (size_t i = 0; model && i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];
        const char *digests = digests_of(entry, routings[i]->protocol);

        expect_name_not_passed_on(entry, history);
        if (!author->family->is_contested)
            expect_as_before(arena, &history->names, entry->key, names_of(entry));
        if (expect_as_before(arena, &history->digests, entry->key, digests)) {
            history->comparisons++;
            continue;
        }

        const char *pointer = author->family->are_tools
                                  ? arena_printf(arena, "%s#/%zu/inputSchema", path, i)
                                  : arena_printf(arena, "%s#/$defs/%s", path, entry->key);
        const struct entry *alone = compile(&diagnostics, pointer, &(struct load_options){0}, NULL);

        if (model->entries.count > 1)
            assert_string_equal(digests,
                                digests_of(alone, compile_protocol(&diagnostics, alone, TENON_ROUTE_NONE)));
        expect_verdicts_as_alone(entry, alone);
    }
}

static void check_family(struct sandbox *box, const struct family *family)
{
    size_t comparisons = 0;

    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct arena arena = {0};
        struct author author = {&arena, family, seed, 0};
        struct pool pool = write_pool(&author);
        struct history history = {0};

        for (int i = 0; i < VERSIONS; i++) {
            put_file(box, "document.yaml", write_version(&author, &pool));
            check_version(&author, path_in(&arena, box->folder, "document.yaml"), &history);
        }
        comparisons += history.comparisons;
        arena_free(&arena);
    }
    assert_true(comparisons > (size_t)SEEDS * VERSIONS);
}

static void named_schemas_keep_all(void **state)
{
    check_family(
        *state, &(struct family){.keys = {"Pet", "Order", "User", "Tag", "HTTPError", "line", "Zone", "v2"}});
}

static void tools_keep_all(void **state)
{
    check_family(*state,
                 &(struct family){.keys = {"get", "put", "dim", "setAlarm", "call", "int", "list-all", "3d"},
                                  .are_tools = true});
}

static void contested_names_pass_to_no_other_entry(void **state)
{
    check_family(*state, &(struct family){.keys = {"pet", "Pet", "PET", "PetOwner", "pet_owner", "PetTag",
                                                   "pet_parts", "pet-note"},
                                          .is_contested = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(named_schemas_keep_all),
        SANDBOX_TEST(tools_keep_all),
        SANDBOX_TEST(contested_names_pass_to_no_other_entry),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
