#include "tools/corpus/scalars.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "pattern/draw.h"
#include "support/random.h"
#include "tenon/gen/number.h"

enum {
    MAX_LENGTH = 100 * 1000
};

/* Usual ones, then unusual ones, then near misses. A * stands where letters can be added. */
static const struct {
    const char *formats;
    const char *texts[12];
} format_samples[] = {
    {" date-time ",
     {"2024-02-29T12:30:45Z", "2031-11-05T08:00:00.25+01:00", "1999-12-31t23:59:59z", "2016-12-31T23:59:60Z",
      "2023-02-29T12:30:45Z", "2024-02-29T12:30Z", "2024-02-29T12:30:45"}},
    {" date ", {"2024-02-29", "1999-12-31", "2031-11-05", "2023-02-29", "2024-13-01"}},
    {" time ", {"12:30:45Z", "08:00:00.25+01:00", "23:59:59z", "12:30:45", "24:00:00Z"}},
    {" duration ", {"P1D", "PT5M", "P2W", "P1Y2M3DT4H5M6S", "PT0.5S", "P1Y2D", "P"}},
    {" email idn-email ",
     {"ada*@example.com", "a*@b.org", "a=b@example.com", "\"a b\"@example.com", "ada@[192.0.2.1]",
      "ada@example-.com", "ada.example.com", "a..b@example.com"}},
    {" hostname idn-hostname ", {"example*.com", "a*", "a-1.example.org", "-example.com", "a_b.example.com"}},
    {" regex ", {"^[a-z]+*$", "a*", "(a|b){2,3}*", "(a", "[z-a]"}},
    {" ipv4 ", {"192.0.2.1", "0.0.0.0", "255.255.255.255", "192.0.2.256", "192.0.2"}},
    {" ipv6 ",
     {"2001:db8::1", "::", "::ffff:192.0.2.1", "2001:db8:0:1:2:3:4:5", "2001:db8::1::2", "12345::"}},
    {" uri uri-reference iri iri-reference uri-template ",
     {"https://example.com/*", "http://example.org/a?b=c#d*", "urn:example:a*", "a:*", "/relative*",
      "https://example.com/a b", "http://example.com/{a", "\\"}},
    {" uuid ",
     {"3f2b8c1e-9d4a-4b6f-8a21-5c7e0d9f1b34", "7d444840-9dc0-11d1-b245-5ffdce74fad2",
      "12345678-1234-0234-0234-123456789ABC", "3f2b8c1e9d4a4b6f8a215c7e0d9f1b34"}},
    {" json-pointer relative-json-pointer ", {"/a*", "0/a*", "", "0", "~2"}},
};

static void add_text(struct arena *arena, node_list *list, struct tenon_string text)
{
    const struct node *node = node_string(arena, text);

    LIST_PUSH(arena, *list, node);
}

/* The pattern with its * replaced by as many letters as make it that long. */
static struct tenon_string padded(struct arena *arena, const char *pattern, uint64_t length, uint64_t *random)
{
    size_t head = strcspn(pattern, "*"), size = strlen(pattern) - (pattern[head] != '\0');
    struct text text = text_new(arena);

    text_append(&text, pattern, head);
    for (size_t i = size; pattern[head] && i < length; i++)
        text_add_char(&text, (char)('a' + random_below(random, 26)));
    text_add(&text, pattern + head + (pattern[head] != '\0'));
    return text_string(&text);
}

static void add_format_samples(struct arena *arena, node_list *list, const char *format, uint64_t length,
                               uint64_t *random)
{
    const char *word = arena_printf(arena, " %s ", format);

    for (size_t i = 0; i < COUNT_OF(format_samples); i++)
        for (size_t j = 0; strstr(format_samples[i].formats, word) && format_samples[i].texts[j]; j++)
            add_text(arena, list, padded(arena, format_samples[i].texts[j], length, random));
}

static void add_drawn(struct arena *arena, node_list *list, const struct string_facet *string,
                      struct text_wish wish, uint64_t *random)
{
    LIST(const struct pattern *) matching = {0};

    for (size_t i = 0; i < string->patterns.count; i++)
        if (string->patterns.items[i] != wish.failing)
            LIST_PUSH(arena, matching, string->patterns.items[i]);
    for (size_t i = 0; i < wish.draws; i++) {
        struct string_wish drawn = {matching.items, matching.count, wish.failing, wish.length.min + i / 2,
                                    wish.length.max};
        struct tenon_string text;

        if (drawn.min_length > drawn.max_length || draw_string(arena, &drawn, random, &text) != DRAW_FOUND)
            break;
        add_text(arena, list, text);
    }
}

node_list string_candidates(struct arena *arena, const struct string_facet *string, struct text_wish wish,
                            uint64_t *random)
{
    node_list list = {0};

    if (wish.length.min > MAX_LENGTH || wish.length.min > wish.length.max)
        return list;
    for (size_t i = 0; i < string->formats.count; i++)
        add_format_samples(arena, &list, string->formats.items[i]->name, wish.length.min, random);
    if (string->patterns.count) {
        add_drawn(arena, &list, string, wish, random);
        return list;
    }
    /* An exact length is a bound's edge, where counting bytes for code points would show. */
    if (wish.length.min == wish.length.max && wish.length.min > 0)
        add_text(arena, &list, padded(arena, "\xc3\xa9*", wish.length.min + 1, random));
    add_text(arena, &list, padded(arena, "*", wish.length.min, random));
    return list;
}

static double value_of(const char *number)
{
    return tenon_number_to_double(number, strlen(number));
}

static void add_number(struct arena *arena, node_list *list, const char *text)
{
    const struct node *node = node_number(arena, text);

    LIST_PUSH(arena, *list, node);
}

/* Fifteen digits, so that three times 0.1 is 0.3. */
static void add_rounded(struct arena *arena, node_list *list, double value)
{
    if (isfinite(value))
        add_number(arena, list, arena_printf(arena, "%.15g", value + 0.0));
}

/* Exact, where a double would not be. */
static void add_stepped(struct arena *arena, node_list *list, const char *integer, int step)
{
    char text[TENON_NUMBER_TEXT_MAX];
    uint64_t magnitude;
    bool negative;

    if (!tenon_number_to_integer(integer, strlen(integer), &magnitude, &negative))
        return;
    negative = magnitude ? negative : step < 0;
    if ((step < 0) != negative)
        magnitude--;
    else if (++magnitude == 0) {
        add_number(arena, list, negative ? "-18446744073709551616" : "18446744073709551616");
        return;
    }
    add_number(arena, list,
               arena_copy(arena, text, tenon_integer_to_text(magnitude, negative && magnitude, text)));
}

/* The distance between neighbouring values, or 0 if there is none. */
static double stride_of(const struct type *type)
{
    double stride = 1;

    for (size_t i = 0; i < type->number.predicates.count; i++)
        if (type->number.predicates.items[i].constraint == TENON_CONSTRAINT_MULTIPLE_OF)
            stride *= value_of(type->number.predicates.items[i].argument);
    if (type->json_types & TENON_JSON_FRACTION)
        return type->constraints & TENON_HAS(MULTIPLE_OF) ? stride : 0;
    for (int times = 1; times <= 1000; times++)
        if (fabs(stride * times - round(stride * times)) < 1e-9 && stride * times > 0.5)
            return round(stride * times);
    return stride;
}

node_list numbers_near(struct arena *arena, const struct type *type, const struct bound *bound, int direction)
{
    double value = value_of(bound->text), stride = stride_of(type), scale = fmax(fabs(value), 1);
    node_list list = {0};

    add_number(arena, &list, bound->text);
    if (stride == 0) {
        add_rounded(arena, &list, value + direction * scale * 1e-9);
        add_rounded(arena, &list, value + direction * scale * 1e-3);
    }
    add_stepped(arena, &list, bound->text, direction);
    for (int i = -1; stride != 0 && i <= 2; i++)
        add_rounded(arena, &list, (round(value / stride) + direction * i) * stride);
    return list;
}

static void add_all(struct arena *arena, node_list *list, node_list more)
{
    for (size_t i = 0; i < more.count; i++)
        LIST_PUSH(arena, *list, more.items[i]);
}

node_list number_candidates(struct arena *arena, const struct type *type)
{
    const struct bound *minimum = &type->number.minimum, *maximum = &type->number.maximum;
    double stride = stride_of(type);
    node_list list = {0};

    add_rounded(arena, &list, stride != 0 ? stride : 1);
    add_number(arena, &list, "0");
    if (minimum->at.source)
        add_all(arena, &list, numbers_near(arena, type, minimum, 1));
    if (maximum->at.source)
        add_all(arena, &list, numbers_near(arena, type, maximum, -1));
    if (minimum->text && maximum->text)
        add_rounded(arena, &list, value_of(minimum->text) / 2 + value_of(maximum->text) / 2);
    for (size_t i = 0, count = list.count; stride != 0 && i < count; i++) {
        add_rounded(arena, &list, value_of(list.items[i]->text.data) + stride / 2);
        add_stepped(arena, &list, list.items[i]->text.data, 1);
    }
    return list;
}

const struct node *random_number(struct arena *arena, const struct type *type, uint64_t *random)
{
    const struct bound *minimum = &type->number.minimum, *maximum = &type->number.maximum;
    double low = minimum->text ? value_of(minimum->text) : -INFINITY,
           high = maximum->text ? value_of(maximum->text) : INFINITY;
    double stride = stride_of(type) != 0 ? stride_of(type) : fmin(0.25, (high - low) / 1000),
           span = 1000 * stride;
    double start = high < 0 ? fmax(low, high - span) : fmax(low, 0);
    double offset = (double)random_below(random, 1001) / 1000 * fmin(high - start, span);
    node_list list = {0};

    add_rounded(arena, &list, round((start + offset) / stride) * stride);
    return list.count ? list.items[0] : NULL;
}

node_list near_misses(struct arena *arena, const struct node *value)
{
    struct tenon_string text = value->text;
    node_list list = {0};

    if (value->kind == NODE_STRING) {
        char *changed = arena_copy(arena, text.data, text.size);

        add_text(arena, &list, string_of(arena_printf(arena, "%sx", text.data)));
        if (isalnum((unsigned char)*changed)) {
            *changed = (char)(isdigit((unsigned char)*changed) ? *changed ^ 1 : *changed ^ ('a' ^ 'A'));
            add_text(arena, &list, (struct tenon_string){changed, text.size});
        }
    } else if (value->kind == NODE_NUMBER) {
        add_stepped(arena, &list, text.data, 1);
        add_stepped(arena, &list, text.data, -1);
        add_rounded(arena, &list, value_of(text.data) + 0.25);
    } else if (value->kind == NODE_BOOLEAN) {
        const struct node *other = node_boolean(arena, !value->truth);

        LIST_PUSH(arena, list, other);
    }
    return list;
}
