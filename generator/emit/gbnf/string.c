/* All that constrains a string becomes a pattern, and the patterns together become one automaton. */
#include "emit/gbnf/grammar.h"

#include <inttypes.h>

#include "pattern/claims.h"
#include "pattern/formats.h"
#include "tenon/gen/scan.h"

#define TIME CLOCK ":[0-5]\\d(\\.\\d{1,9})?([Zz]|[+-]" CLOCK ")"
#define TIME_REMARK "leap seconds and more than 9 digits of a second are left out"
#define LABEL "[A-Za-z0-9]+(-+[A-Za-z0-9]+)*"
#define URI_TEXT "([\\w!#$&'()*+,./:;=?@~[\\]-]|%[0-9A-Fa-f]{2})*"
#define ROUGH_REMARK "the format's details are left to the parser"

static const struct {
    const struct tenon_format *format;
    const char *pattern, *remark;
} format_patterns[] = {
    {&tenon_format_date, "^" DATE "$", NULL},
    {&tenon_format_time, "^" TIME "$", TIME_REMARK},
    {&tenon_format_date_time, "^" DATE "[Tt]" TIME "$", TIME_REMARK},
    {&tenon_format_duration, "^" DURATION "$", NULL},
    {&tenon_format_uuid, "^" UUID "$", NULL},
    {&tenon_format_ipv4, "^" IPV4 "$", NULL},
    {&tenon_format_ipv6, "^[0-9A-Fa-f]{0,4}(:[0-9A-Fa-f]{0,4}){2,8}(\\.\\d{1,3}){0,3}$", ROUGH_REMARK},
    {&tenon_format_hostname, "^" LABEL "(\\." LABEL ")*$", ROUGH_REMARK},
    {&tenon_format_email, "^" ATOM "(\\." ATOM ")*@" LABEL "(\\." LABEL ")*$",
     "quoted names and IP addresses are left out"},
    {&tenon_format_uri, "^[A-Za-z][A-Za-z0-9+.-]*:" URI_TEXT "$", ROUGH_REMARK},
    {&tenon_format_uri_reference, "^" URI_TEXT "$", ROUGH_REMARK},
    {&tenon_format_json_pointer, "^(/([^~]|~[01])*)?$", NULL}};

struct string_demands {
    const char *hint;
    claim_list claims;
    struct count_range length;
    struct text remark;
    struct text identity; /* equal for equal demands */
};

static void add_remark(struct string_demands *demands, const char *remark)
{
    if (remark)
        text_printf(&demands->remark, "%s%s", demands->remark.size ? "; " : "", remark);
}

static const char *remark_of(const struct string_demands *demands)
{
    return demands->remark.size ? demands->remark.data : NULL;
}

static void demand_pattern(struct arena *arena, struct string_demands *demands, const struct pattern *pattern,
                           bool negated)
{
    LIST_PUSH(arena, demands->claims, (struct claim){pattern->expression, negated});
    text_printf(&demands->identity, "%d pattern of %zu:", negated, pattern->source.size);
    text_append(&demands->identity, pattern->source.data, pattern->source.size);
}

static void demand_source(struct arena *arena, struct string_demands *demands, const char *source,
                          bool negated)
{
    LIST_PUSH(arena, demands->claims, claim_of(arena, source, negated));
    text_printf(&demands->identity, "%d%s\n", negated, source);
}

static void demand_format(struct arena *arena, struct string_demands *demands,
                          const struct tenon_format *format)
{
    demands->hint = format->name;
    for (size_t i = 0; i < COUNT_OF(format_patterns); i++)
        if (format_patterns[i].format == format) {
            demand_source(arena, demands, format_patterns[i].pattern, false);
            add_remark(demands, format_patterns[i].remark);
            return;
        }
    add_remark(demands, "the format is left to the parser");
}

static struct string_demands demands_of(struct arena *arena, const struct string_facet *facet)
{
    struct string_demands demands = {facet->patterns.count ? "pattern" : "string", .length = facet->length,
                                     .remark = text_new(arena), .identity = text_new(arena)};

    text_printf(&demands.identity, "%" PRIu64 " %" PRIu64 "\n", facet->length.min, facet->length.max);
    for (size_t i = 0; i < facet->patterns.count; i++)
        demand_pattern(arena, &demands, facet->patterns.items[i], false);
    for (size_t i = 0; i < facet->formats.count; i++)
        demand_format(arena, &demands, facet->formats.items[i]);
    return demands;
}

/* A surrogate can only be written as half of a pair. Control characters are left to gbnf_characters. */
static const char *any_character(struct grammar *grammar)
{
    const char *hex = gbnf_share(grammar, "hex", "[0-9A-Fa-f]", NULL);
    const char *escape = gbnf_share(
        grammar, "unicode-escape",
        arena_printf(
            grammar->arena,
            "\"00\" [2-9A-Fa-f] %s | \"0\" [1-9A-Fa-f] %s{2} | [1-9A-CEFa-cef] %s{3} | [Dd] [0-7] %s{2} | "
            "[Dd] [89ABab] %s{2} \"\\\\u\" [Dd] [C-Fc-f] %s{2}",
            hex, hex, hex, hex, hex, hex),
        NULL);

    return gbnf_share(grammar, "char",
                      arena_printf(grammar->arena, "%s | \"\\\\/\" | \"\\\\u\" %s",
                                   gbnf_characters(grammar, &grammar->characters), escape),
                      NULL);
}

static const char *any_string(struct grammar *grammar, struct string_demands *demands)
{
    const char *characters =
        gbnf_repeat(grammar, any_character(grammar), demands->length.min, demands->length.max);

    if (!gbnf_repeat_fits(demands->length.min, demands->length.max))
        add_remark(demands, "the length is left to the parser");
    return gbnf_share(grammar, "string", arena_printf(grammar->arena, "\"\\\"\"%s \"\\\"\"", characters),
                      remark_of(demands));
}

static bool compile_with_length(struct arena *arena, struct string_demands *demands,
                                struct tenon_pattern *automaton)
{
    struct count_range length = demands->length;
    claim_list claims = demands->claims;

    if (!is_limited(length))
        return false;
    LIST_PUSH(arena, claims, claim_of_length(arena, length.min, length.max));
    if (compile_claims(arena, &claims, automaton))
        return true;
    add_remark(demands, "the length is left to the parser");
    return false;
}

static const char *constrained_string(struct grammar *grammar, struct string_demands *demands)
{
    struct tenon_pattern automaton;

    if (compile_with_length(grammar->arena, demands, &automaton) ||
        compile_claims(grammar->arena, &demands->claims, &automaton))
        return gbnf_automaton(grammar, &automaton, demands->hint, text_string(&demands->identity),
                              remark_of(demands));
    text_truncate(&demands->remark, 0);
    if (demands->claims.count > 1 &&
        compile_claims(grammar->arena, &(claim_list){demands->claims.items, 1, 1}, &automaton))
        return gbnf_automaton(grammar, &automaton, demands->hint, text_string(&demands->identity),
                              "lengths, later patterns, formats and reserved keys are left to the parser");
    add_remark(demands, "patterns, formats and reserved keys are left to the parser");
    return any_string(grammar, demands);
}

static const char *string_meeting(struct grammar *grammar, struct string_demands *demands)
{
    struct text *identity = &demands->identity;

    text_add(identity, demands->remark.data);
    text_add(identity, grammar->names_by_content ? demands->hint : "");

    const char **term = table_get(&grammar->strings, identity->data, identity->size);

    if (!term) {
        term = NEW(grammar->arena, const char *);
        if (demands->length.min <= demands->length.max)
            *term =
                demands->claims.count ? constrained_string(grammar, demands) : any_string(grammar, demands);
        table_put(grammar->arena, &grammar->strings, identity->data, identity->size, term);
    }
    return *term;
}

const char *gbnf_string(struct grammar *grammar, const struct string_facet *facet)
{
    struct string_demands demands = demands_of(grammar->arena, facet);

    return string_meeting(grammar, &demands);
}

static void add_exact_text(struct text *source, struct tenon_string text)
{
    text_add(source, "|^");
    for (const char *at = text.data; at < text.data + text.size;)
        text_printf(source, "\\u{%" PRIx32 "}", tenon_utf8_decode(&at));
    text_add_char(source, '$');
}

const char *gbnf_key(struct grammar *grammar, const struct object_facet *object, size_t class_index)
{
    static const struct string_facet any = {.length.max = UNBOUNDED};
    struct arena *arena = grammar->arena;
    struct string_demands demands = demands_of(arena, object->names ? &object->names->string : &any);
    const struct node *names = object->names ? object->names->values : NULL;
    struct text allowed = text_new(arena), declared = text_new(arena);

    if (object->names && !(object->names->json_types & TENON_JSON_STRING))
        return NULL;
    demands.hint = "key";
    for (size_t i = 0; i <= class_index; i++)
        if (object->classes.items[i].pattern)
            demand_pattern(arena, &demands, object->classes.items[i].pattern, i < class_index);
    text_add(&allowed, "[]");
    for (size_t i = 0; names && i < names->children.count; i++)
        if (names->children.items[i].value->kind == NODE_STRING)
            add_exact_text(&allowed, names->children.items[i].value->text);
    if (names)
        demand_source(arena, &demands, allowed.data, false);
    for (size_t i = 0; i < object->members.count; i++)
        add_exact_text(&declared, object->members.items[i].key);
    if (declared.size)
        demand_source(arena, &demands, declared.data + 1, true);
    return string_meeting(grammar, &demands);
}
