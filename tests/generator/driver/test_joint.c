/* Entries that are compiled jointly, printed from the memo and kept in pieces are what they are alone. */
#include "driver/compile_module.h"
#include "support/path.h"
#include "support/pieces.h"
#include "support/random.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tenon/client.h"

enum {
    SEEDS = 20,
    KEY_COUNT = 6,
    LARGE_MEMBERS = 64
};

struct compiled {
    struct diagnostics diagnostics;
    const char *path;
    const struct model *model;
    const struct routing *const *routings;
};

static struct compiled compile_document(struct sandbox *box, struct arena *arena, const char *text)
{
    struct compiled compiled = {.diagnostics.arena = arena,
                                .path = path_in(arena, box->folder, "document.yaml")};

    put_file(box, "document.yaml", text);
    arena_limit(arena);

    const struct module *module =
        open_module(&compiled.diagnostics, (word_list){&compiled.path, 1, 1}, &(struct module_options){0});

    compiled.model = module ? compile_module(&compiled.diagnostics, module, "m") : NULL;
    compiled.routings = compiled.model ? route_module(&compiled.diagnostics, compiled.model, 0) : NULL;
    return compiled;
}

static const struct tenon_protocol *protocol_alone(struct compiled *compiled, const char *key)
{
    struct diagnostics *diagnostics = &compiled->diagnostics;
    const struct entry *alone =
        compile(diagnostics, arena_printf(diagnostics->arena, "%s#/$defs/%s", compiled->path, key),
                &(struct load_options){0}, NULL);

    assert_non_null(alone);
    return compile_protocol(diagnostics, alone, TENON_ROUTE_NONE);
}

static void add_text(struct text *all, const char *whole, const char *const *pieces, const char *sha256)
{
    text_printf(all, "%s %s\n", sha256 ? sha256 : "",
                pieces  ? join_pieces(all->arena, pieces)
                : whole ? whole
                        : "");
}

static const char *describe(struct arena *arena, const struct tenon_protocol *protocol)
{
    const struct tenon_definition *parser = protocol->definition;
    struct text all = text_new(arena);

    text_printf(&all, "%s %s %" PRIu64 " %d%d\n", parser->name, parser->rules_sha256,
                (uint64_t)parser->memory.most, !parser->second_attempt, !parser->vet_defaults);
    add_text(&all, protocol->schema, protocol->schema_pieces, parser->schema_sha256);
    add_text(&all, protocol->grammar, protocol->grammar_pieces, protocol->grammar_sha256);
    for (size_t i = 0; i < protocol->dialect_count; i++) {
        text_add(&all, tenon_route_name(protocol->dialects[i].route));
        add_text(&all, protocol->dialects[i].schema, protocol->dialects[i].pieces,
                 protocol->dialects[i].schema_sha256);
    }
    return all.data;
}

/* Of every so many entries. Returns how many of them were joint. */
static size_t expect_as_alone(struct compiled *compiled, size_t stride)
{
    struct arena *arena = compiled->diagnostics.arena;
    size_t joint_count = 0;

    for (size_t i = 0; compiled->routings && i < compiled->model->entries.count; i += stride) {
        const struct entry *entry = compiled->model->entries.items[i];

        assert_string_equal(describe(arena, compiled->routings[i]->protocol),
                            describe(arena, protocol_alone(compiled, entry->key)));
        joint_count += entry->definition->is_joint;
    }
    return joint_count;
}

/* In these, @ is a reference to a named schema, % is any schema, and & is a member that is large enough to be
 * shared. */
static const char *const plain_forms[] = {
    "{type: string, format: uuid}",
    "{type: [string, integer]}",
    "{enum: [1, 2], description: Few}",
    "{enum: [a, b], default: a}",
    "{type: string, pattern: '^a+$'}",
    "{type: object}",
    "{}",
    "{type: boolean, default: 3}",
    "{type: array, items: {@}}",
    "{type: array, items: %}",
    "{type: array, prefixItems: [%, {@}]}",
    "{type: object, required: [id], properties: {id: %, next: {@}, note: %, &}}",
    "{type: object, properties: {id: {type: integer, default: 1}, a b: {@, title: Other}, &}}",
    "{type: object, properties: {id: {@, nullable: true}, kind: {anyOf: [{@}, {type: 'null'}]}, &}}",
    "{type: object, additionalProperties: %}",
    "{anyOf: [{type: boolean}, %]}",
    "{oneOf: [%, %]}"};

/* These can make a type depend on the root. */
static const char *const awkward_forms[] = {
    "{@}",
    "{@, description: Mine}",
    "{allOf: [{@}, {type: number}]}",
    "{allOf: [{@}, {properties: {more: %}}]}",
    "{oneOf: [{@}, {@}]}",
    "{@, nullable: true}",
    "{not: {@}}",
    "{if: {@}, then: %}",
    "{type: object, properties: {id: %}, unevaluatedProperties: false}",
    "{allOf: [{@}, {not: {properties: {id: {const: 1}}, required: [id]}}]}",
    "{type: object, properties: {id: {$ref: '#/$defs/Base/properties/part'}}}",
    "{$ref: '#named'}",
    "{allOf: [{$ref: '#/$defs/Pet'}, {properties: {more: %}}]}",
    "{type: array, items: {$ref: '#/$defs/Pet'}}",
    "{oneOf: [{@}, {$ref: '#/$defs/Base'}], discriminator: {propertyName: sort}}"};

static void write_schema(struct text *text, uint64_t *random, int depth)
{
    const char *form = depth > 2 ? plain_forms[random_below(random, 9)]
                       : random_below(random, 5)
                           ? plain_forms[random_below(random, COUNT_OF(plain_forms))]
                           : awkward_forms[random_below(random, COUNT_OF(awkward_forms))];

    for (; *form; form++) {
        if (*form == '@')
            text_printf(text, "$ref: '#/$defs/T%zu'", (size_t)random_below(random, KEY_COUNT));
        else if (*form == '&')
            text_add(text, "large: {$ref: '#/$defs/Large'}");
        else if (*form == '%')
            write_schema(text, random, depth + 1);
        else
            text_add_char(text, *form);
    }
}

static const char *write_document(struct arena *arena, uint64_t random)
{
    struct text text = text_new(arena);

    text_add(&text, "$defs:\n");
    for (size_t i = 0; i < KEY_COUNT; i++) {
        text_printf(&text, "  T%zu: ", i);
        write_schema(&text, &random, 0);
        text_add_char(&text, '\n');
    }
    text_add(
        &text,
        "  Base: {type: object, properties: {part: {type: object, properties: {n: {type: integer}}}}}\n"
        "  Anchored: {$anchor: named, type: object, properties: {n: {type: integer}}}\n"
        "  Pet: {type: object, properties: {kind: {type: string}}, discriminator: {propertyName: kind}}\n");
    text_add(&text, "  Large: {type: object, properties: {");
    for (size_t i = 0; i < LARGE_MEMBERS; i++)
        text_printf(&text, "m%zu: {type: boolean}, ", i);
    text_add(&text, "}}\n");
    return text.data;
}

static void random_documents_come_out_as_alone(void **state)
{
    size_t count = 0, joint_count = 0;

    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct arena arena = {0};
        struct compiled compiled = compile_document(*state, &arena, write_document(&arena, seed));

        /* Some have a schema that is only itself. */
        if (compiled.model) {
            count += compiled.model->entries.count;
            joint_count += expect_as_alone(&compiled, 1);
        }
        arena_free(&arena);
    }
    assert_in_range(joint_count, count / 10, count / 2);
    assert_true(count > (size_t)SEEDS * KEY_COUNT);
}

/* Each refers to the one before, and the first to the last if it is a ring. */
static const char *write_chain(struct arena *arena, size_t count, bool is_ring, int description_size)
{
    struct text text = text_new(arena);

    text_add(&text, "$defs:\n");
    for (size_t i = 0; i < count; i++)
        text_printf(&text,
                    "  T%zu: {type: object, description: 'x%0*zu', properties: {state: {enum: [on, off]}, "
                    "tags: {type: array, items: {type: string}}, %s%zu'}}}\n",
                    i, description_size, i, i || is_ring ? "before: {$ref: '#/$defs/T" : "first: {const: '",
                    (i + count - 1) % count);
    return text.data;
}

static void a_chain_deeper_than_any_dialect_nests_comes_out_as_alone(void **state)
{
    struct sandbox *box = *state;
    struct compiled compiled = compile_document(box, &box->arena, write_chain(&box->arena, 56, false, 1));

    assert_int_equal(expect_as_alone(&compiled, 5), 9);
    assert_true(compiled.routings && !compiled.routings[0]->protocol->schema_pieces);
}

static void expect_same_request(const struct tenon_protocol *pieced, const struct tenon_protocol *whole,
                                enum tenon_route route, enum tenon_method method)
{
    struct tenon_request_options options = {.method = method};
    struct tenon_error error;
    struct tenon_request *got = tenon_request_new(pieced, route, "model", "Go", &options, NULL, &error),
                         *wanted = tenon_request_new(whole, route, "model", "Go", &options, NULL, &error);

    assert_true(got && wanted);
    assert_string_equal(got->body.data, wanted->body.data);
    tenon_request_free(got);
    tenon_request_free(wanted);
}

static void large_texts_are_kept_in_pieces_and_sent_whole(void **state)
{
    struct sandbox *box = *state;
    struct compiled compiled = compile_document(box, &box->arena, write_chain(&box->arena, 30, true, 4000));

    if (!compiled.routings) {
        fail();
        return;
    }

    const struct tenon_protocol *pieced = compiled.routings[7]->protocol,
                                *whole = protocol_alone(&compiled, "T7");

    assert_true(pieced->schema_pieces && !pieced->schema);
    assert_int_equal(expect_as_alone(&compiled, 10), 3);
    expect_same_request(pieced, whole, TENON_ROUTE_VLLM, TENON_METHOD_AUTO);
    expect_same_request(pieced, whole, TENON_ROUTE_LLAMA_CPP, TENON_METHOD_GRAMMAR);

    put_file(box, "main.c",
             "#include <stdio.h>\n#include \"m.h\"\n"
             "int main(void)\n{\n"
             "    for (const char *const *piece = m_t7_protocol.schema_pieces; *piece; piece++)\n"
             "        fputs(*piece, stdout);\n"
             "    return 0;\n}\n");
    expect_exit(box, 0,
                "tenon gen document.yaml -o out --name m --small && test $(cat out/* | wc -c) -lt 2000000");
    expect_mention(box->err, "in pieces");
    expect_exit(box, 0,
                "tenon runtime -o out && ${CC:-cc} -std=c99 -pedantic -Wall -Wextra -Werror -Iout main.c "
                "out/*.c -o main && ./main");
    assert_string_equal(box->out, whole->schema);
}

static void a_fault_is_laid_to_just_the_entries_that_reach_it(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "bad.yaml",
             "$defs:\n"
             "  Good: {type: object, properties: {a: {$ref: '#/$defs/Plain'}}}\n"
             "  Plain: {type: string}\n"
             "  Lost: {type: array, items: {$ref: absent.json}}\n"
             "  Gone: {type: array, items: {$ref: absent.json}}\n"
             "  Keys: {type: object, patternProperties: {'(': {}}}\n"
             "  Again: {type: object, patternProperties: {'(': {}}}\n"
             "  Above: {type: array, items: {$ref: '#/$defs/Again'}}\n");
    expect_exit(box, 2, "tenon gen bad.yaml -o out");
    expect_mention(box->err, "error: 'Lost', 'Gone', 'Keys', 'Again', 'Above' cannot be built");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(random_documents_come_out_as_alone),
        SANDBOX_TEST(a_chain_deeper_than_any_dialect_nests_comes_out_as_alone),
        SANDBOX_TEST(large_texts_are_kept_in_pieces_and_sent_whole),
        SANDBOX_TEST(a_fault_is_laid_to_just_the_entries_that_reach_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
