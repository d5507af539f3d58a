/* No edit passes a C name from something that remains to something else. */
#include "support/test.h"

#include <string.h>

#include "names/names.h"
#include "support/fixture.h"
#include "support/random.h"

enum {
    VERSIONS = 400,
    MOST_PIECES = 5
};

/* Every version of a schema is some of the pieces in some order, so any two versions are one edit apart. */
struct family {
    const char *frame; /* with %s for the pieces */
    const char *pieces[16];
};

/* What the names of one version stand for. */
struct version {
    const char *schema;
    LIST(const char *) names;
    struct table meanings; /* by name */
    struct table present;  /* the set of meanings */
    struct arena *arena;
};

static void note(struct version *version, const char *holder, const char *name, const char *place,
                 const char *role)
{
    if (!name)
        return;

    const char *key = arena_printf(version->arena, "%s %s", holder, name);
    const char *meaning = arena_printf(version->arena, "%s %s", place, role);

    if (table_get(&version->meanings, key, strlen(key)))
        fail_msg("'%s' is declared twice for %s", key, version->schema);
    LIST_PUSH(version->arena, version->names, key);
    table_put(version->arena, &version->meanings, key, strlen(key), meaning);
    table_add(version->arena, &version->present, meaning, strlen(meaning));
}

/* A piece with no key is known by its description, which no name is made from. */
static void note_type(struct version *version, const struct type *type, const char *place)
{
    const member_list *members = stored_members(type);

    if (type->kind != TYPE_ARRAY)
        note(version, "tag", type->c_name, place, "type");
    note(version, place, type->object.c_entries, place, "entries");
    for (size_t i = 0; i < type->macros.count; i++)
        note(version, "", type->macros.items[i]->c_name, place, type->macros.items[i]->meaning);
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->values->children.count; i++)
        note(version, "", type->c_constants[i], place, type->values->children.items[i].value->text.data);
    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];
        const char *inner =
            arena_printf(version->arena, "%s/%s", place,
                         member->key.data ? member->key.data : member->annotations.description->text.data);
        bool is_position = strncmp(member->c_name, "item_", strlen("item_")) == 0;

        note(version, is_position ? inner : place, member->c_name, inner, "member");
        note(version, place, member->key.data ? member->c_flag : NULL, inner, "flag");
        note(version, place, member->c_null_flag, inner, "null flag");
        note(version, "", member->c_tag, inner, "constant");
        note_type(version, member_value_type(member), inner);
    }
}

static const char *draw_schema(struct arena *arena, const struct family *family, uint64_t *seed)
{
    struct family left = *family;
    struct text text = text_new(arena);
    const char *gap = strstr(family->frame, "%s");
    size_t count = 0;

    while (left.pieces[count])
        count++;
    text_append(&text, family->frame, (size_t)(gap - family->frame));
    for (size_t wanted = 2 + random_below(seed, MOST_PIECES - 1); wanted > 0; wanted--) {
        size_t index = random_below(seed, count);

        text_printf(&text, "%s%s", left.pieces[index], wanted > 1 ? ", " : "");
        left.pieces[index] = left.pieces[--count];
    }
    text_add(&text, gap + strlen("%s"));
    return text.data;
}

static void expect_nothing_passed(const struct version *older, const struct version *newer)
{
    for (size_t i = 0; i < older->names.count; i++) {
        const char *name = older->names.items[i];
        const char *was = table_get(&older->meanings, name, strlen(name)),
                   *is = table_get(&newer->meanings, name, strlen(name));

        if (is && strcmp(was, is) != 0 && table_get(&newer->present, was, strlen(was)))
            fail_msg("'%s' passed from '%s' to '%s' between\n%s\n%s", name, was, is, older->schema,
                     newer->schema);
    }
}

static void expect_stable(const struct family *family)
{
    struct arena arena = {0};
    struct version *versions = NEW_ARRAY(&arena, struct version, VERSIONS);
    uint64_t seed = 6;

    for (size_t i = 0; i < VERSIONS; i++) {
        struct fixture fixture;

        versions[i] = (struct version){.schema = draw_schema(&arena, family, &seed), .arena = &arena};
        open_fixture(&fixture, versions[i].schema, false);
        note_type(&versions[i], fixture.entry->root, "");
        close_fixture(&fixture);
    }
    for (size_t i = 0; i < VERSIONS; i++)
        for (size_t j = 0; j < VERSIONS; j++)
            expect_nothing_passed(&versions[i], &versions[j]);
    arena_free(&arena);
}

static void members_flags_and_entries_keep_their_names(void **state)
{
    (void)state;
    expect_stable(&(struct family){"{type: object, additionalProperties: {type: string}, properties: {%s}}",
                                   {"exit-code: {}", "exit_code: {}", "exit_code_c866: {}",
                                    "has_exit_code: {}", "has_exit_code_c866: {}",
                                    "x: {type: [string, 'null']}", "has_x: {}", "x_is_null: {}",
                                    "other_members: {}", "class: {}", "class_: {}", "has_class_: {}"}});
}

static void tags_constants_and_bounds_keep_their_names(void **state)
{
    (void)state;
    expect_stable(&(struct family){"{enum: [%s]}", {"m", "M", "a-b", "a_b", "aB", "a b"}});
    expect_stable(&(struct family){"{type: object, properties: {%s}}",
                                   {"a: {enum: [b_c, b_maximum, b]}", "A: {enum: [c]}", "a_b: {enum: [c]}",
                                    "aB: {type: integer, maximum: 1}", "a-b: {type: integer, maximum: 2}",
                                    "a.b: {enum: [3], x-enum-varnames: [C]}", "p: {title: A, enum: [b_c]}",
                                    "q: {title: A, type: object, properties: {b: {enum: [c]}}}",
                                    "r: {title: P, enum: [b_c]}",
                                    "a_: {type: object, properties: {b: {type: integer, maximum: 4}}}"}});
}

#define OBJECT(rest) "{type: object, description: " rest "}"

static void branches_keep_their_names(void **state)
{
    (void)state;
    expect_stable(&(struct family){
        "{anyOf: [%s]}",
        {"{description: a, type: string}", "{description: b, type: string, format: date}",
         "{description: c, type: string, maxLength: 3}", "{description: d, type: integer, title: Date}",
         OBJECT("e, properties: {x: {}}"), OBJECT("f, properties: {x: {}}, required: [x]"),
         OBJECT("g, properties: {x: {type: string}}"), OBJECT("h, properties: {y: {}, x: {}}, required: [y]"),
         OBJECT("i, properties: {k: {const: p}, j: {const: q}}, required: [k]"),
         OBJECT("j, properties: {j: {const: p}, k: {const: q}}, required: [j]"),
         OBJECT("k, properties: {k: {const: string}}")}});
}

static void tuple_items_keep_their_names(void **state)
{
    (void)state;
    expect_stable(&(struct family){"{type: array, prefixItems: [%s]}",
                                   {"{description: a, title: At}", "{description: b, title: at}",
                                    "{description: c, title: To}", "{description: d}",
                                    "{description: e, title: has to}", "{description: f, title: rest}"}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_flags_and_entries_keep_their_names),
        cmocka_unit_test(tags_constants_and_bounds_keep_their_names),
        cmocka_unit_test(branches_keep_their_names),
        cmocka_unit_test(tuple_items_keep_their_names),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
