/* Prints runtime/mask/formats.inc: the formats as automata, made by the pattern compiler. */
#include <inttypes.h>
#include <string.h>

#include "pattern/claims.h"
#include "pattern/dfa.h"
#include "pattern/formats.h"
#include "support/text.h"

#define TIME "(" CLOCK ":[0-5]\\d(\\.\\d+)?([Zz]|[+-]" CLOCK ")|23:59:60(\\.\\d+)?([Zz]|[+-]00:00))"

#define H16 HEX "{1,4}"
#define LS32 "(" H16 ":" H16 "|" IPV4 ")"
#define UP_TO(n) "((" H16 ":){0," #n "}" H16 ")?::"
#define GROUPS(n) "(" H16 ":){" #n "}" LS32
#define IPV6                                                                                 \
    "(" GROUPS(6) "|::" GROUPS(5) "|" UP_TO(0) GROUPS(4) "|" UP_TO(1) GROUPS(3) "|" UP_TO(2) \
        GROUPS(2) "|" UP_TO(3) GROUPS(1) "|" UP_TO(4) LS32 "|" UP_TO(5) H16 "|" UP_TO(6) ")"

/* Dashes in the third and fourth places are reserved, and only the engine reads Punycode. */
#define ALNUM "[A-Za-z0-9]"
#define LDH "[A-Za-z0-9-]"
#define LABEL                                                                                     \
    "(" ALNUM "(" LDH "?" ALNUM ")?|" ALNUM LDH LDH ALNUM "|(" ALNUM LDH "(" ALNUM LDH "|-" ALNUM \
    ")|xn--)" LDH "{0,58}" ALNUM ")"
#define HOST LABEL "(\\." LABEL ")*"
#define QUOTED "\"([ !#-[\\]-~]|\\\\[!-~])*\""
#define MAILBOX "(" ATOM "(\\." ATOM ")*|" QUOTED ")@(" HOST "|\\[(" IPV4 "|[Ii][Pp][Vv]6:" IPV6 ")\\])"

#define PLANE(n) "\\u{" #n "0000}-\\u{" #n "fffd}"
#define WIDE_RANGES                                                                                       \
    "\\u00a0-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\uffef" PLANE(1) PLANE(2) PLANE(3) PLANE(4) PLANE(5) PLANE(6) \
        PLANE(7) PLANE(8) PLANE(9) PLANE(a) PLANE(b) PLANE(c) PLANE(d) "\\u{e1000}-\\u{efffd}"
#define WIDE "\1" /* stands for its ranges, which would make the literals too long */
#define PRIVATE "\\ue000-\\uf8ff" PLANE(f) PLANE(10)
#define UNIT(more) "([\\w!$&'()*+,.;=~" more "-]|%" HEX HEX ")"
#define AUTHORITY(wide)                                                                                      \
    "//(" UNIT(":" wide) "*@)?(\\[(" IPV6 "|[Vv]" HEX "+\\.[\\w!$&'()*+,.;=~:-]+)\\]|" UNIT(wide) "*)(:\\d*" \
                                                                                                  ")?"
#define SEGMENTS(wide) "(/" UNIT(":@/" wide) "*)?"
#define ROOTED(wide) AUTHORITY(wide) SEGMENTS(wide) "|/(" UNIT(":@" wide) "+" SEGMENTS(wide) ")?|"
#define ABSOLUTE(wide) "[A-Za-z][A-Za-z0-9+.-]*:(" ROOTED(wide) "(" UNIT(":@" wide) "+" SEGMENTS(wide) ")?)"
#define REFERENCE(wide) "(" ABSOLUTE(wide) "|" ROOTED(wide) "(" UNIT("@" wide) "+" SEGMENTS(wide) ")?)"
#define ENDING(wide, private) "(\\?" UNIT(":@/?" wide private) "*)?(#" UNIT(":@/?" wide) "*)?"
#define NAME "(\\w|%" HEX HEX ")+"
#define VARIABLE NAME "(\\." NAME ")*(\\*|:[1-9]\\d{0,3})?"
#define POINTER "(/([^~]|~[01])*)?"

static const struct format_source {
    const char *name, *pattern;
    uint32_t max_length;
    bool is_rough;
} sources[] = {
    {.name = "date", .pattern = DATE},
    {.name = "time", .pattern = TIME},
    {.name = "date-time", .pattern = DATE "[Tt]" TIME},
    {.name = "duration", .pattern = DURATION},
    {.name = "uuid", .pattern = UUID},
    {.name = "ipv4", .pattern = IPV4},
    {.name = "ipv6", .pattern = IPV6},
    {.name = "hostname", .pattern = HOST, .max_length = 253, .is_rough = true},
    {.name = "email", .pattern = "(?=[^@]{1,64}@)" MAILBOX, .max_length = 254, .is_rough = true},
    {.name = "uri", .pattern = ABSOLUTE("") ENDING("", "")},
    {.name = "uri-reference", .pattern = REFERENCE("") ENDING("", "")},
    {.name = "iri", .pattern = ABSOLUTE(WIDE) ENDING(WIDE, PRIVATE)},
    {.name = "iri-reference", .pattern = REFERENCE(WIDE) ENDING(WIDE, PRIVATE)},
    {.name = "uri-template",
     .pattern = "(" UNIT(":@/?#[\\]" WIDE PRIVATE) "|\\{[+#./;?&=,!@|]?" VARIABLE "(," VARIABLE ")*\\})*"},
    {.name = "json-pointer", .pattern = POINTER},
    {.name = "relative-json-pointer", .pattern = "(0|[1-9]\\d*)(#|" POINTER ")"}};

static void print_array(const char *type, const char *name, const char *part, const void *items,
                        size_t item_size, size_t count)
{
    int column = printf("static const %s %s_%s[] = {", type, name, part);

    for (size_t i = 0; i < count; i++) {
        uint32_t value = item_size == 1   ? ((const uint8_t *)items)[i]
                         : item_size == 2 ? ((const uint16_t *)items)[i]
                                          : ((const uint32_t *)items)[i];

        if (column > 100)
            column = printf("\n");
        column += printf("%" PRIu32 ",", value);
    }
    puts("};");
}

static const char *name_in_c(struct arena *arena, const char *name)
{
    char *spelt = arena_printf(arena, "%s", name);

    for (char *dash; (dash = strchr(spelt, '-'));)
        *dash = '_';
    return spelt;
}

static const char *spell_out(struct arena *arena, const char *pattern)
{
    struct text text = text_new(arena);

    for (; *pattern; pattern++)
        if (*pattern == *WIDE)
            text_add(&text, WIDE_RANGES);
        else
            text_add_char(&text, *pattern);
    return arena_printf(arena, "^%s$", text.data);
}

static bool print_format(struct arena *arena, const struct format_source *source)
{
    const char *name = name_in_c(arena, source->name);
    const struct expression *expression =
        claim_of(arena, spell_out(arena, source->pattern), false).expression;
    struct budget budget = {(size_t)10 * PATTERN_MAX_STEPS};
    struct tenon_pattern p = {0};
    struct nfa nfa;
    struct dfa dfa;

    if (!expression || !build_nfa(arena, expression, &budget, &nfa) ||
        !determinize(arena, &nfa, UINT16_MAX, &budget, &dfa)) {
        fprintf(stderr, "the pattern of %s is malformed or too large\n", source->name);
        return false;
    }
    pack_automaton(arena, arena, &dfa, &p);
    print_array("uint8_t", name, "ascii", p.ascii_classes, 1, 128);
    print_array("uint32_t", name, "wide", p.wide_classes, 4, p.wide_count);
    print_array("uint16_t", name, "next", p.next, 2, (size_t)p.class_count * p.state_count);
    printf("static const struct format_automaton %s_format = {\"%s\", %s, {\n"
           "    .ascii_classes = %s_ascii, .wide_classes = %s_wide, .next = %s_next,\n"
           "    .wide_count = %" PRIu32 ", .class_count = %" PRIu32 ", .state_count = %" PRIu32
           ", .start = %" PRIu32 ", .max_length = %" PRIu32 "}};\n\n",
           name, source->name, source->is_rough ? "false" : "true", name, name, name, p.wide_count,
           p.class_count, p.state_count, p.start, source->max_length);
    return true;
}

int main(void)
{
    struct arena arena = {0};
    bool is_whole = true;

    puts("/* Written by `make format-automata`, from tests/runtime/mask/write_formats.c. Do not edit. */\n");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        is_whole &= print_format(&arena, &sources[i]);
    puts("static const struct format_automaton *const automata[] = {");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        printf("    &%s_format,\n", name_in_c(&arena, sources[i].name));
    puts("};");
    arena_free(&arena);
    return !is_whole;
}
