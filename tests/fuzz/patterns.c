/* A pattern on the first line and a subject on the rest. The subject also goes through every format. */
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "pattern/draw.h"
#include "pattern/places.h"
#include "pcre.h"
#include "tenon/gen/format.h"

enum {
    SUBJECTS = 12 /* drawn for each pattern */
};

static const char *const letters[] = {
    "a", "a", "b", "b", "c", "A", "0", "_", " ", "\n", "\r", "-", "é", "\xc2\xa0", "\xe2\x80\xa8", "😀"};

struct matchers {
    const struct pattern *pattern, *plain;
    const struct tenon_pattern *places; /* otherwise kept for patterns with too many states */
    pcre2_code *oracle;
};

static bool check_subject(const struct matchers *matchers, struct tenon_string subject)
{
    const char *source = matchers->pattern->source.data;
    char *bare = exact_copy(subject);
    bool matches = tenon_pattern_matches(&matchers->pattern->automaton, bare, subject.size);
    enum oracle_answer answer =
        matchers->oracle ? oracle_match(matchers->oracle, source, subject) : ORACLE_UNSURE;

    if (answer != ORACLE_UNSURE && matches != (answer == ORACLE_YES))
        broken_promise(__FILE__, __LINE__, matches ? "PCRE2 matches too" : "PCRE2 fails too", source,
                       subject.data);
    if (matchers->plain && tenon_pattern_matches(&matchers->plain->automaton, bare, subject.size) != matches)
        broken_promise(__FILE__, __LINE__, "the plain spelling agrees", matchers->plain->source.data,
                       subject.data);
    if (matchers->places && tenon_pattern_matches(matchers->places, bare, subject.size) != matches)
        broken_promise(__FILE__, __LINE__, "the set of places agrees", source, subject.data);
    free(bare);
    return matches;
}

static void check_drawn_subjects(struct arena *arena, const struct matchers *matchers, uint64_t random)
{
    struct string_wish wish = {&matchers->pattern, 1, NULL, random_below(&random, 4), 80};
    struct tenon_string found = {"", 0};

    if (draw_string(arena, &wish, &random, &found) == DRAW_FOUND)
        REQUIRE(check_subject(matchers, found));
    else
        found = string_of("");
    for (int i = 0; i < SUBJECTS; i++) {
        struct tenon_string subject = i % 2 ? found : string_of("");

        for (size_t edits = 1 + random_below(&random, i % 2 ? 2 : 6); edits > 0; edits--)
            subject = splice(arena, &random, subject, PICK(&random, letters));
        if (is_utf8(subject))
            check_subject(matchers, subject);
    }
}

static void check_formats(struct tenon_string subject)
{
    static const char *const names[] = {
        "date-time", "duration",      "email",        "hostname", "uri",          "uri-reference",
        "iri",       "iri-reference", "uri-template", "uuid",     "json-pointer", "relative-json-pointer",
        "date",      "time"};
    char *bare = exact_copy(subject);
    struct in6_addr address;

    for (size_t i = 0; i < COUNT_OF(names); i++)
        tenon_format_named(names[i])->matches(bare, subject.size);
    REQUIRE(tenon_format_ipv4.matches(bare, subject.size) ==
            (inet_pton(AF_INET, subject.data, &address) == 1));
    REQUIRE(tenon_format_ipv6.matches(bare, subject.size) ==
            (inet_pton(AF_INET6, subject.data, &address) == 1));
    REQUIRE(!tenon_format_uri.matches(bare, subject.size) ||
            tenon_format_iri_reference.matches(bare, subject.size));
    free(bare);
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    struct tenon_string subject = string_of(input->text.data), source = take_field(arena, &subject, '\n');
    struct diagnostics diagnostics = {.arena = arena};

    if (!is_utf8(source) || !is_utf8(subject))
        return false;
    check_formats(subject);

    struct matchers matchers = {.pattern = compile_pattern(&diagnostics, source, (struct span){0})};

    REQUIRE(!matchers.pattern == (diagnostics.error_count > 0));
    if (!matchers.pattern)
        return false;

    const char *plain = plain_pattern(arena, matchers.pattern);
    struct tenon_pattern *places = NEW(arena, struct tenon_pattern);

    if (plain) {
        matchers.plain = compile_pattern(&diagnostics, string_of(plain), (struct span){0});
        REQUIRE(matchers.plain || strcmp(diagnostics.list.items[0].name, "pattern-too-large") == 0);
    }
    if (build_places(arena, matchers.pattern->expression, &(struct budget){PATTERN_MAX_STEPS}, places))
        matchers.places = places;
    matchers.oracle = oracle_compile(arena, source.data);
    check_subject(&matchers, subject);
    check_drawn_subjects(arena, &matchers, seed_of(input));
    pcre2_code_free(matchers.oracle);
    return matchers.oracle != NULL;
}

static void draw_terms(struct text *pattern, uint64_t *random, int depth)
{
    static const char *const atoms[] = {"a",    "b",   "a",        "b",       "c",   "é",       "😀",
                                        ".",    "\\d", "\\w",      "\\W",     "\\s", "\\S",     "[ab]",
                                        "[^a]", "[^]", "[a-c\\s]", "[^\\S_]", "\\n", "\\u00a0", "\\p{Lu}"};
    static const char *const marks[] = {"^", "$", "\\b", "\\B", "|", "|"};
    static const char *const groups[] = {"(", "(?:", "(?i:", "(?=", "(?!", "(?<=", "(?<!"};
    static const char *const repeats[] = {"*", "+", "?", "*?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"};

    for (size_t count = 1 + random_below(random, 3); count > 0; count--) {
        const char *group = depth < 3 && one_in(random, 3) ? PICK(random, groups) : NULL;

        if (one_in(random, 4))
            text_add(pattern, PICK(random, marks));
        text_add(pattern, group ? group : PICK(random, atoms));
        if (group) {
            draw_terms(pattern, random, depth + 1);
            text_add_char(pattern, ')');
        }
        if (!(group && strpbrk(group, "=!")) && one_in(random, 3))
            text_add(pattern, PICK(random, repeats));
    }
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const formatted[] = {"2016-12-31T23:59:60.5Z",
                                            "P1Y2M3DT4H",
                                            "\"a b\"@[IPv6:::1]",
                                            "xn--bcher-kva.example",
                                            "x://u@[v1.a]:1/%41?é#f",
                                            "{+a.b:3,c*}",
                                            "1::ffff:10.0.0.255",
                                            "10.0.0.255",
                                            "0/a~0"};
    /* Long repeats of one class, and leading lookaheads, are matched in ways of their own. */
    static const char *const frames[] = {
        "", "", "^", "^", "^[ab]{65,66}", "^.{65,}", "^(?=.*a.{5})(?!.*b.{5}$)(?=.{0,20}$)"};
    const char *frame = PICK(random, frames);
    struct text drawn = text_new(arena);

    if (input->text.size || !strchr(frame, '{') || one_in(random, 4))
        draw_terms(&drawn, random, input->text.size ? 2 : 0);
    if (input->text.size)
        input->text = splice(arena, random, input->text, drawn.data);
    else
        input->text =
            string_of(arena_printf(arena, "%s%s%s\n%s", frame, drawn.data,
                                   frame[0] && !strchr(frame, '(') ? "$" : "", PICK(random, formatted)));
}
