#include <string.h>

#include "pattern/draw.h"
#include "pattern/places.h"
#include "support/random.h"
#include "support/test.h"
#include "tenon/gen/scan.h"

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

static const char *address(void **state, size_t name, size_t host, size_t domain)
{
    return arena_printf(arena_of(state), "%s@%s.%s", repeated(state, "é", name), repeated(state, "h", host),
                        repeated(state, "d", domain));
}

static void overlapping_counts_are_exact(void **state)
{
    const struct pattern *email = compiled(state, "^(?!.*\\.\\.).{1,64}@.{1,255}\\..{2,63}$");
    struct string_wish wish = {&email, 1, .max_length = 1000};
    struct tenon_string drawn;
    uint64_t random = 1;

    assert_true(matches(email, address(state, 1, 1, 2)) && matches(email, address(state, 64, 255, 63)));
    assert_false(matches(email, address(state, 65, 1, 2)) || matches(email, address(state, 1, 256, 2)));
    assert_false(matches(email, address(state, 1, 1, 64)) || matches(email, "a@b..cd"));
    assert_int_equal(draw_string(arena_of(state), &wish, &random, &drawn), DRAW_FOUND);
    wish.min_length = 385;
    assert_int_equal(draw_string(arena_of(state), &wish, &random, &drawn), DRAW_GAVE_UP);
    wish =
        (struct string_wish){(const struct pattern *[]){compiled(state, "^a+@b\\.cd$")}, 1, email, 0, 1000};
    assert_int_equal(draw_string(arena_of(state), &wish, &random, &drawn), DRAW_GAVE_UP);
}

static void add_random_pattern(struct text *text, uint64_t *random, int depth)
{
    static const char *const atoms[] = {"a", "b", "[^a]", ".", "é"}, *const marks[] = {"^", "$", "|"};
    static const char *const counts[] = {"",      "",      "?",    "*",   "+",     "{2}",
                                         "{0,2}", "{1,3}", "{2,}", "{0}", "{0,33}"};

    for (uint64_t left = 1 + random_below(random, 3); left > 0; left--) {
        if (random_below(random, 3) == 0)
            text_add(text, marks[random_below(random, COUNT_OF(marks))]);
        if (depth > 0 && random_below(random, 3) == 0) {
            text_add(text, "(");
            add_random_pattern(text, random, depth - 1);
            text_printf(text, ")%s", counts[random_below(random, COUNT_OF(counts) - 1)]);
        } else if (random_below(random, 8)) {
            text_add(text, atoms[random_below(random, COUNT_OF(atoms))]);
            text_add(text, counts[random_below(random, COUNT_OF(counts))]);
        }
    }
}

/* Every text of up to five letters, as the digits of a number. */
static void expect_same_texts(void **state, const struct pattern *pattern, const struct tenon_pattern *places)
{
    static const char *const letters[] = {"a", "b", "é"};
    struct text text = text_new(arena_of(state));

    for (size_t number = 0; number < 364; number++) {
        text_truncate(&text, 0);
        for (size_t rest = number; rest > 0; rest = (rest - 1) / 3)
            text_add(&text, letters[(rest - 1) % 3]);
        if (tenon_pattern_matches(places, text.data, text.size) != matches(pattern, text.data))
            fail_msg("%s is wrong on '%s'", pattern->source.data, text.data);
    }
}

static void places_agree_with_states(void **state)
{
    uint64_t random = 1;
    size_t compared = 0;

    for (size_t i = 0; i < 600; i++) {
        struct text source = text_new(arena_of(state));
        struct tenon_pattern places = {0};

        text_add(&source, i % 4 ? "^(" : "(");
        add_random_pattern(&source, &random, 2);
        text_add(&source, i % 3 ? ")$" : ")");

        const struct pattern *pattern = compiled(state, source.data);

        if (build_places(arena_of(state), pattern->expression, &(struct budget){PATTERN_MAX_STEPS},
                         &places)) {
            expect_same_texts(state, pattern, &places);
            compared++;
        }
    }
    assert_in_range(compared, 300, 600);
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

    assert_int_equal(plain.largest_repeat, 7);
    assert_false(plain.has_lookaround || plain.has_word_boundary || plain.has_unicode_class ||
                 plain.has_unusual_syntax || plain.admits_escapes);
    assert_true(rich.has_lookaround && rich.has_word_boundary && rich.has_unicode_class &&
                rich.has_unusual_syntax && rich.admits_escapes);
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
        cmocka_unit_test(overlapping_counts_are_exact),
        cmocka_unit_test(places_agree_with_states),
        cmocka_unit_test(what_cannot_be_matched_is_refused),
        cmocka_unit_test(limits_give_a_named_refusal),
        cmocka_unit_test(facts_describe_the_pattern),
        cmocka_unit_test(plain_spellings_are_anchored),
        cmocka_unit_test(drawn_strings_meet_the_wish),
        cmocka_unit_test(drawing_knows_when_there_is_no_string),
    };

    return cmocka_run_group_tests(tests, open_diagnostics, close_diagnostics);
}
