#include <string.h>

#include "support/fixture.h"
#include "support/test.h"

#define SCHEMA                                                                                    \
    "tenon: 1\n"                                                                                  \
    "schema:\n"                                                                                   \
    "  type: object\n"                                                                            \
    "  properties:\n"                                                                             \
    "    claims: {type: array, items: {type: object, properties: {id: {type: string}, n: {type: " \
    "integer}}}}\n"                                                                               \
    "    level: {enum: [low, high]}\n"                                                            \
    "    score: {type: number}\n"                                                                 \
    "    extras: {type: array, items: {}}\n"

static void faulty_rules_are_refused_where_they_stand(void **state)
{
    /* The rules, the error's name, the text that it points at, and a part of its message. */
    static const char *const cases[][4] = {
        {"{uniqe: /claims/*/id}", "rule-shape", "{", "did you mean 'unique'"},
        {"unique", "rule-shape", "unique", "a mapping"},
        {"{unique: /claims/*/id, cod: x}", "rule-shape", "cod", "did you mean 'code'"},
        {"{unique: /claims/*/id, cites: /level}", "rule-shape", "cites", "takes no 'cites'"},
        {"{each: /level}", "rule-shape", "{", "needs 'in'"},
        {"{not_all_empty: /claims}", "rule-shape", "/claims", "a list of paths"},
        {"{unique: /claim/*/id}", "rule-path", "/claim", "did you mean 'claims'"},
        {"{unique: /claims/id}", "rule-path", "/claims", "write '*'"},
        {"{unique: /claims}", "rule-path", "/claims", "is one value"},
        {"{unique: claims}", "rule-path", "claims", "JSON Pointer"},
        {"{unique: /claims~}", "rule-path", "/claims", "JSON Pointer"},
        {"{unique: 3}", "rule-path", "3", "JSON Pointer"},
        {"{unique: /extras/*}", "rule-type", "/extras", "no declared shape"},
        {"{each: /level, in: /claims/*/n}", "rule-type", "/level", "holds a string and"},
        {"{allowed: /score, setting: s}", "rule-type", "/score", "can hold a number"},
        {"{max_items: /level, setting: s}", "rule-type", "/level", "needs an array"},
        {"{cites: /claims/*}", "rule-type", "/claims", "'id' to name"},
        {"{cites: /claims/*, id: n}", "rule-type", "n}", "can hold an integer"},
        {"{cites: /claims, id: /*/id}", "rule-path", "/*/id", "one id"},
        {"{allowed: /level, setting: max_text_bytes}", "rule-setting", "max_text", "every contract"},
        {"{allowed: /level, setting: s}, {max_items: /claims, setting: s}", "rule-setting", "s}]",
         "another kind"},
        {"{unique: /claims/*/id, code: 'a b'}", "rule-name", "'a b'", "letters, digits"},
        {"{hook: a-b}", "rule-name", "a-b", "letters, digits"},
        {"{hook: parse}", "rule-name", "parse", "needs the name"},
        {"{hook: level_to_text}", "rule-name", "level_to_text", "needs the name"},
        {"{hook: mine, at: /claims/*/*}", "rule-type", "mine", "would take both"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = {0};
        const char *text = arena_printf(&arena, SCHEMA "rules: [%s]\n", cases[i][0]);
        struct fixture fixture;

        try_fixture(&fixture, text, false);
        assert_null(fixture.entry);

        const struct diagnostic *error = fixture.diagnostics.list.items;

        if (strcmp(error->name, cases[i][1]) != 0 || !strstr(error->message, cases[i][3]) ||
            strncmp(text + error->at.offset, cases[i][2], strlen(cases[i][2])) != 0)
            fail_msg("%s: %s [%s] at %s", cases[i][0], error->message, error->name, text + error->at.offset);
        close_fixture(&fixture);
        arena_free(&arena);
    }
}

static void a_misspelt_member_is_refused_in_an_open_object_too(void **state)
{
    struct fixture fixture;

    (void)state;
    try_fixture(&fixture, SCHEMA "rules: [{not_all_empty: [/claim]}]", true);
    assert_true(has_diagnostic(&fixture, "rule-path"));
    close_fixture(&fixture);
}

static bool same_digest(const char *first, const char *second)
{
    struct fixture a, b;
    bool same;

    open_fixture(&a, first, false);
    open_fixture(&b, second, false);
    same = strcmp(a.entry->parser->rules_sha256, b.entry->parser->rules_sha256) == 0;
    close_fixture(&a);
    close_fixture(&b);
    return same;
}

static void the_digest_follows_what_changes_a_verdict(void **state)
{
    (void)state;
    assert_true(same_digest(SCHEMA, SCHEMA "rules: []\nname: other"));
    assert_true(same_digest(SCHEMA "rules: [{each: /level, in: /claims/*/id}]",
                            SCHEMA "rules: [{in: /claims/*/id, code: unknown_reference, each: '/level'}]"));
    assert_false(
        same_digest(SCHEMA "rules: [{unique: /claims/*/id}]", SCHEMA "rules: [{unique: /claims/*/n}]"));
    assert_false(same_digest(SCHEMA "rules: [{unique: /claims/*/id}]",
                             SCHEMA "rules: [{unique: /claims/*/id, code: x}]"));
    assert_false(same_digest(SCHEMA, SCHEMA "limits: {max_depth: 8}"));
    assert_false(same_digest(SCHEMA, SCHEMA "limits: {max_output_bytes: 8}"));
    assert_false(same_digest(SCHEMA, SCHEMA "limits: {max_text_bytes: 8}"));
    assert_false(same_digest(SCHEMA, SCHEMA "control_characters: reject"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faulty_rules_are_refused_where_they_stand),
        cmocka_unit_test(a_misspelt_member_is_refused_in_an_open_object_too),
        cmocka_unit_test(the_digest_follows_what_changes_a_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
