#include <string.h>

#include "pattern/draw.h"
#include "support/test.h"
#include "tenon/scan.h"

#define ZOD_HOSTNAME                                                                                         \
    "^(?=.{1,253}\\.?$)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\\.[a-zA-Z0-9](?:[-0-9a-zA-Z]{0,61}[" \
    "0-9a-zA-Z])?)*\\.?$"

static int open_diagnostics(void **state)
{
    struct diagnostics *diagnostics = test_calloc(1, sizeof *diagnostics);

    diagnostics->arena = test_calloc(1, sizeof *diagnostics->arena);
    *state = diagnostics;
    return 0;
}

static int close_diagnostics(void **state)
{
    struct diagnostics *diagnostics = *state;

    arena_free(diagnostics->arena);
    test_free(diagnostics->arena);
    test_free(diagnostics);
    return 0;
}

static struct arena *arena_of(void **state)
{
    return ((struct diagnostics *)*state)->arena;
}

static const struct pattern *compiled(void **state, const char *source)
{
    const struct pattern *pattern = compile_pattern(*state, string_of(source), (struct span){0});

    if (!pattern)
        fail_msg("%s is refused", source);
    return pattern;
}

static bool matches(const struct pattern *pattern, const char *text)
{
    return tenon_pattern_matches(&pattern->automaton, text, strlen(text));
}

static const char *repeated(void **state, const char *part, size_t count)
{
    struct text text = text_new(arena_of(state));

    while (count--)
        text_add(&text, part);
    return text.data;
}

static void patterns_mean_what_ecma_262_says(void **state)
{
    static const char *const cases[][3] = {
        {"b+", "abbc", "ac"},
        {"^abc$", "abc", "abc\n"},
        {"^a|b$", "xb", "xa"},
        {"(^|/)a($|/)", "x/a", "xa/"},
        {"^.$", "🐲", "\xe2\x80\xa8"},
        {"^\\ud83d\\udc32\\u{1F432}$", "🐲🐲", "🐲"},
        {"^\\d\\w\\s$", "0_\xef\xbb\xbf", "٠_ "},
        {"^[\\w-.]+\\-\\_$", "a-.-_", "a,-_"},
        {"^[a-\\d]$", "-", "b"},
        {"^a{x}]$", "a{x}]", "ax"},
        {"^\\cC[\\b]\\x41$", "\3\bA", "cCbA"},
        {"^(?<year>\\d{2}?)(?P<n>a)$", "12a", "a"},
        {"\\Aa\\z", "a", "a\n"},
        {"^(a+)+$", "aaaa", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"},
        {"\\bcat\\b", "a cat.", "concat"},
        {"^(?!.*\\.\\.)(?=.*\\d).+$", "a.1", "a..1"},
        {"(?<=\\$)\\d(?<!0)", "a$5", "$0"},
        {"(?<=a(?=bc))b", "abc", "abd"},
        {"^((?!ab).)*$", "ba", "bab"},
        {"^\\p{Lu}\\p{Letter}\\P{L}\\pN$", "Éß-٣", "éß-٣"},
        {"^\\p{Script=Greek}\\p{Han}\\p{Emoji}\\p{gc=LC}$", "α中🐲ǅ", "α中🐲中"},
        {"(?i)^ok[^a]$", "OKb", "okA"},
        {"^(?i:a)b(?s:.)$", "Ab\n", "AB\n"},
        {"[13][a-z1-9]{25,34}", "x1abcdefghijklm1nopqrstuvwx", "x1abcdefghijklm1nopqrstuvw"},
        {"(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)(?=.*[!@#]).{12,64}", "aA1!........", "aA1!......."},
        {"^.{1,64}@.{1,255}$", "a@@b", "@b"},
        {"(?=.{8,})(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)", "abcDEF12", "abcDEF1"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct pattern *pattern = compiled(state, cases[i][0]);

        if (!matches(pattern, cases[i][1]) || matches(pattern, cases[i][2]))
            fail_msg("%s is wrong", cases[i][0]);
    }
}

static void long_counts_stay_small(void **state)
{
    const struct pattern *line = compiled(state, "^.{100,2000}$"), *host = compiled(state, ZOD_HOSTNAME);

    assert_in_range(line->automaton.state_count, 1, 3);
    assert_false(matches(line, repeated(state, "🐲", 99)));
    assert_true(matches(line, repeated(state, "🐲", 100)));
    assert_true(matches(line, repeated(state, "é", 2000)));
    assert_false(matches(line, repeated(state, "a", 2001)));
    assert_in_range(host->automaton.state_count + host->automaton.also->state_count, 1, 400);
    assert_true(matches(host, repeated(state, "a.", 127)));
    assert_false(matches(host, repeated(state, "ab.", 85)));
    assert_false(matches(host, repeated(state, "a", 64)));
    assert_true(matches(compiled(state, "^x.{1,2000}$"), repeated(state, "x", 2001)));
}

static void expect_refusal(void **state, const char *source, const char *name, const char *word)
{
    struct diagnostics diagnostics = {.arena = arena_of(state)};

    if (compile_pattern(&diagnostics, string_of(source), (struct span){0}))
        fail_msg("%s is not refused", source);
    assert_int_equal(diagnostics.list.count, 2); /* the error and its remedy */
    assert_string_equal(diagnostics.list.items->name, name);
    if (!strstr(diagnostics.list.items->message, word))
        fail_msg("%s", diagnostics.list.items->message);
}

static void what_cannot_be_matched_is_refused(void **state)
{
    static const char *const invalid[] = {"(a",     "a)",    "[a", "[a-",   "*.txt",       "a**",
                                          "a{2,1}", "[z-a]", "\\", "\\u12", "\\u{110000}", "(?<a"};
    static const char *const unsupported[] = {
        "(a)\\1", "\\k<a>", "a\\Z",  "[[:alpha:]]", "[^]]",  "a{,3}",      "a++",  "(?>a)",
        "(?m)^a", "a(?i)b", "(?i)é", "\\h",         "\\012", "\\p{Alnum}", "\\p{", "[a-z&&[^b]]"};

    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        expect_refusal(state, invalid[i], "invalid-pattern", invalid[i]);
    for (size_t i = 0; i < COUNT_OF(unsupported); i++)
        expect_refusal(state, unsupported[i], "unsupported-pattern", unsupported[i]);
    expect_refusal(state, "é(a)\\1", "unsupported-pattern", "character 6: a backreference");
}

static void limits_give_a_named_refusal(void **state)
{
    expect_refusal(state, "(a|b)*a(a|b){30}$", "pattern-too-large", "65535 states");
    expect_refusal(state, "((a{1000}){1000}){1000}", "pattern-too-large", "automaton");
    expect_refusal(state, "((){99999999999}){99999}", "pattern-too-large", "automaton");
    expect_refusal(state, repeated(state, "(", 50000), "pattern-too-large", "nest");
    expect_refusal(state, repeated(state, "a", 70000), "pattern-too-large", "64 KiB");
    expect_refusal(state, repeated(state, "\\pL", 20000), "pattern-too-large", "Unicode classes");
}

static void facts_describe_the_pattern(void **state)
{
    struct pattern_facts plain = compiled(state, "^(a|b){2,7}$|^$")->facts;
    struct pattern_facts rich = compiled(state, "^(?!a)\\b\\d\\p{L}(?<n>x)")->facts;

    assert_true(plain.is_anchored && plain.largest_repeat == 7);
    assert_false(plain.has_lookaround || plain.has_word_boundary || plain.has_shorthand ||
                 plain.has_unicode_class || plain.has_unusual_syntax || plain.admits_escapes);
    assert_true(rich.has_lookaround && rich.has_word_boundary && rich.has_shorthand &&
                rich.has_unicode_class && rich.has_unusual_syntax && rich.admits_escapes);
    assert_false(rich.is_anchored || compiled(state, "^a|b$")->facts.is_anchored);
    assert_true(compiled(state, "^[^a]$")->facts.admits_escapes);
}

static void plain_spellings_are_anchored(void **state)
{
    struct arena *arena = arena_of(state);

    assert_string_equal(plain_pattern(arena, compiled(state, "^[\\w-]+\\.\\d{4}$")),
                        "^[\\x2D0-9A-Z_a-z]+[.][0-9]{4}$");
    assert_string_equal(plain_pattern(arena, compiled(state, "^(?:ab)?|c")),
                        "^((ab)?[^\\x00]*|[^\\x00]*c[^\\x00]*)$");
    assert_null(plain_pattern(arena, compiled(state, "a(?=b)")));
    assert_null(plain_pattern(arena, compiled(state, "a^b")));
}

static void drawn_strings_meet_the_wish(void **state)
{
    const struct pattern *matching[] = {compiled(state, "^[a-c1é]{3,200}$"), compiled(state, "\\d.\\d")};
    struct string_wish wish = {matching, 2, compiled(state, "^[^é]*$"), 10, 12};
    struct tenon_string first, drawn;
    uint64_t random = 1, again = 1;

    assert_int_equal(draw_string(arena_of(state), &wish, &again, &first), DRAW_FOUND);
    for (int i = 0; i < 20; i++) {
        assert_int_equal(draw_string(arena_of(state), &wish, &random, &drawn), DRAW_FOUND);
        assert_true(matches(matching[0], drawn.data) && matches(matching[1], drawn.data));
        assert_false(matches(wish.failing, drawn.data));
        assert_in_range(tenon_utf8_length(drawn.data, drawn.size), 10, 12);
        assert_int_equal(string_equal(first, drawn), i == 0);
    }
}

static void drawing_knows_when_there_is_no_string(void **state)
{
    const struct pattern *pairs = compiled(state, "^(ab)*$"), *letters = compiled(state, "^[ab]{0,100}$");
    struct arena *arena = arena_of(state);
    struct tenon_string drawn;
    uint64_t random = 1;

    assert_int_equal(draw_string(arena, &(struct string_wish){&pairs, 1, NULL, 7, 7}, &random, &drawn),
                     DRAW_IMPOSSIBLE);
    assert_int_equal(
        draw_string(arena, &(struct string_wish){&pairs, 1, pairs, 0, UINT64_MAX}, &random, &drawn),
        DRAW_IMPOSSIBLE);
    assert_int_equal(draw_string(arena, &(struct string_wish){&pairs, 1, letters, 0, 102}, &random, &drawn),
                     DRAW_FOUND);
    assert_int_equal(drawn.size, 102);
    assert_int_equal(
        draw_string(arena, &(struct string_wish){&pairs, 1, NULL, UINT32_MAX, UINT64_MAX}, &random, &drawn),
        DRAW_GAVE_UP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_mean_what_ecma_262_says),
        cmocka_unit_test(long_counts_stay_small),
        cmocka_unit_test(what_cannot_be_matched_is_refused),
        cmocka_unit_test(limits_give_a_named_refusal),
        cmocka_unit_test(facts_describe_the_pattern),
        cmocka_unit_test(plain_spellings_are_anchored),
        cmocka_unit_test(drawn_strings_meet_the_wish),
        cmocka_unit_test(drawing_knows_when_there_is_no_string),
    };

    return cmocka_run_group_tests(tests, open_diagnostics, close_diagnostics);
}
