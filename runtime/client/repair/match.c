/* Tells which member or item of a repair stands for which one of the rejected answer. */
#include "repair/merge.h"

#include <stdlib.h>

#include "tenon/gen/number.h"
#include "tenon/gen/read.h"
#include "tenon/gen/shape.h"

/* Comparing values */

struct comparison {
    struct tenon_matcher *matcher;
    size_t likeness; /* how many scalars agree, apart from nulls and what is blamed */
    bool differs;
};

static bool spend_step(struct tenon_matcher *matcher)
{
    return matcher->steps_left > 0 && --matcher->steps_left > 0;
}

static bool is_number(const struct tenon_span *span)
{
    return span->text[0] == '-' || tenon_is_digit(span->text[0]);
}

static bool is_same_scalar(struct tenon_matcher *matcher, const struct tenon_span *a,
                           const struct tenon_span *b)
{
    if (is_number(a) && is_number(b))
        return tenon_number_compare(a->text, a->size, b->text, b->size) == 0;
    if (!a->escaped && !b->escaped)
        return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
    matcher->scratch.size = 0;
    tenon_span_decode(b, &matcher->scratch);
    return b->text[0] == '"' &&
           tenon_span_equals(a, tenon_bytes_text(&matcher->scratch), matcher->scratch.size);
}

/* Keys mostly keep their order, so the search starts after the last one that was found. */
static const struct tenon_span *find_key(struct tenon_matcher *matcher, const struct tenon_span *object,
                                         const struct tenon_span *last, const struct tenon_span *wanted)
{
    const struct tenon_span *key = last;

    do
        key = tenon_next_key(object, key);
    while (!(key && is_same_scalar(matcher, wanted, key)) && key != last && spend_step(matcher));
    return key && is_same_scalar(matcher, wanted, key) ? key : NULL;
}

static void compare(struct comparison *comparison, const struct tenon_span *answer,
                    const struct tenon_span *reply)
{
    struct tenon_matcher *matcher = comparison->matcher;
    const struct tenon_span *other = NULL;

    if (!answer || !reply || !spend_step(matcher)) {
        comparison->differs = true;
        return;
    }
    comparison->differs = comparison->differs || answer->extent != reply->extent;
    if (answer->text[0] == '{' && reply->text[0] == '{') {
        for (const struct tenon_span *key = NULL; (key = tenon_next_key(answer, key));) {
            other = find_key(matcher, reply, other, key);
            compare(comparison, key + 1, other ? other + 1 : NULL);
        }
    } else if (answer->text[0] == '[' && reply->text[0] == '[') {
        for (const struct tenon_span *item = NULL;
             (item = tenon_next_item(answer, item)) && (other = tenon_next_item(reply, other));)
            compare(comparison, item, other);
    } else if (is_same_scalar(matcher, answer, reply)) {
        comparison->likeness +=
            answer->text[0] != 'n' && !tenon_is_marked(matcher->blame, answer, TENON_MARK_WHOLE);
    } else {
        comparison->differs = true;
    }
}

bool tenon_is_same_value(struct tenon_matcher *matcher, const struct tenon_span *answer,
                         const struct tenon_span *reply)
{
    struct comparison comparison = {.matcher = matcher};

    compare(&comparison, answer, reply);
    return !comparison.differs;
}

/* Listing elements */

/* False unless the element is an object with a key and a value. */
static bool read_pair(struct tenon_element *element)
{
    element->content = NULL;
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(element->span, key));)
        if (tenon_span_is(key, TENON_PAIR_KEY))
            element->key = key + 1;
        else if (tenon_span_is(key, TENON_PAIR_VALUE))
            element->content = key + 1;
    return element->key && element->content;
}

static const struct tenon_span *next_child(const struct tenon_span *container, const struct tenon_span *child)
{
    return container->text[0] == '{' ? tenon_next_key(container, child) : tenon_next_item(container, child);
}

static bool list_elements(struct tenon_matcher *matcher, const struct tenon_span *container, bool are_pairs,
                          struct tenon_elements *elements)
{
    size_t count = 0;

    for (const struct tenon_span *child = NULL; (child = next_child(container, child));)
        count++;
    elements->items = calloc(count + 1, sizeof *elements->items);
    if (!elements->items) {
        matcher->out_of_memory = true;
        return false;
    }
    for (const struct tenon_span *child = NULL; (child = next_child(container, child));) {
        struct tenon_element *element = &elements->items[elements->count++];

        element->key = container->text[0] == '{' ? child : NULL;
        element->span = element->content = element->key ? child + 1 : child;
        if (are_pairs && !read_pair(element))
            return false;
    }
    return true;
}

size_t tenon_count_unmatched(struct tenon_elements elements)
{
    size_t count = 0;

    for (size_t i = 0; i < elements.count; i++)
        count += !elements.items[i].mate;
    return count;
}

/* Matching */

static void join(struct tenon_element *a, struct tenon_element *b)
{
    a->mate = b;
    b->mate = a;
}

struct name {
    const char *text;
    struct tenon_element *element;
};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct name *)a)->text, ((const struct name *)b)->text);
}

/* The keys, each spelled the one shortest way and ended by a NUL. */
static void spell_keys(struct tenon_elements elements, struct tenon_bytes *texts)
{
    for (size_t i = 0; i < elements.count; i++) {
        tenon_span_compact(elements.items[i].key, texts);
        tenon_bytes_append(texts, "", 1);
    }
}

static bool join_by_name(struct tenon_match *match, struct name *names, const char *text)
{
    size_t count = match->reply.count;

    for (size_t i = 0; i < count; i++, text += strlen(text) + 1)
        names[i] = (struct name){text, &match->reply.items[i]};
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 1; i < count; i++)
        if (compare_names(&names[i - 1], &names[i]) == 0)
            return false;
    for (size_t i = 0; i < match->answer.count; i++, text += strlen(text) + 1) {
        struct name *name = bsearch(&(struct name){.text = text}, names, count, sizeof *names, compare_names);

        if (name && !name->element->mate)
            join(&match->answer.items[i], name->element);
    }
    return true;
}

/* False if the reply repeats a key, and so gives no one value for it. */
static bool match_keys(struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct name *names = calloc(match->reply.count + 1, sizeof *names);

    matcher->scratch.size = 0;
    spell_keys(match->reply, &matcher->scratch);
    spell_keys(match->answer, &matcher->scratch);
    matcher->out_of_memory = matcher->out_of_memory || !names;

    bool are_distinct =
        names && !matcher->scratch.failed && join_by_name(match, names, tenon_bytes_text(&matcher->scratch));

    free(names);
    return are_distinct;
}

static void join_if_same(struct tenon_matcher *matcher, struct tenon_element *item,
                         struct tenon_element *other)
{
    if (!item->mate && !other->mate && tenon_is_same_value(matcher, item->span, other->span))
        join(item, other);
}

/* First those that stayed in place. For any other, the search starts after its neighbour's mate. */
static void match_unchanged(struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct tenon_elements answer = match->answer, reply = match->reply;
    size_t start = 0;

    for (size_t i = 0; answer.count == reply.count && i < answer.count; i++)
        join_if_same(matcher, &answer.items[i], &reply.items[i]);
    for (struct tenon_element *item = answer.items; item < answer.items + answer.count; item++) {
        /* A blamed item may be a repeat, whose original has the better claim. */
        if (tenon_is_marked(matcher->blame, item->span, TENON_MARK_WHOLE))
            continue;
        for (size_t i = 0; !item->mate && i < reply.count && spend_step(matcher); i++)
            join_if_same(matcher, item, &reply.items[(start + i) % reply.count]);
        start = item->mate ? (size_t)(item->mate - reply.items) + 1 : start;
    }
}

static void weigh(struct tenon_element *element, struct tenon_element *other, size_t likeness)
{
    if (likeness > 0 && likeness >= element->likeness) {
        element->favourite = likeness > element->likeness ? other : NULL;
        element->likeness = likeness;
    }
}

/* Joins two items that are more like each other than either is like any third. */
static void match_alike(struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct tenon_elements answer = match->answer, reply = match->reply;

    for (struct tenon_element *item = answer.items; item < answer.items + answer.count; item++)
        for (size_t i = 0; !item->mate && i < reply.count && spend_step(matcher); i++) {
            struct comparison comparison = {.matcher = matcher};

            if (!reply.items[i].mate)
                compare(&comparison, item->span, reply.items[i].span);
            weigh(item, &reply.items[i], comparison.likeness);
            weigh(&reply.items[i], item, comparison.likeness);
        }
    for (struct tenon_element *item = answer.items; item < answer.items + answer.count; item++)
        if (item->favourite && item->favourite->favourite == item)
            join(item, item->favourite);
}

bool tenon_match_elements(struct tenon_matcher *matcher, struct tenon_match *match,
                          const struct tenon_span *answer, const struct tenon_span *reply)
{
    bool are_pairs = tenon_is_marked(matcher->blame, answer, TENON_MARK_PAIRS);

    *match = (struct tenon_match){.has_keys = are_pairs || answer->text[0] == '{'};
    if (answer->text[0] != reply->text[0] || !list_elements(matcher, answer, are_pairs, &match->answer) ||
        !list_elements(matcher, reply, are_pairs, &match->reply))
        return false;
    if (match->has_keys)
        return match_keys(matcher, match);
    match_unchanged(matcher, match);
    match_alike(matcher, match);
    return matcher->steps_left > 0;
}

static size_t count_run(struct tenon_elements elements, size_t start)
{
    size_t end = start;

    while (end < elements.count && !elements.items[end].mate)
        end++;
    return end - start;
}

/* Joins runs of unmatched items that follow the same neighbour and are equally long. */
static void match_runs(struct tenon_match *match)
{
    struct tenon_elements answer = match->answer, reply = match->reply;

    for (size_t i = 0, run; i < answer.count; i += run + 1) {
        size_t start = i == 0 ? 0 : (size_t)(answer.items[i - 1].mate - reply.items) + 1;

        run = count_run(answer, i);
        if (run == 0 || run != count_run(reply, start))
            continue;
        for (size_t j = 0; j < run; j++)
            join(&answer.items[i + j], &reply.items[start + j]);
    }
}

void tenon_match_positions(const struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct tenon_elements answer = match->answer, reply = match->reply;
    bool all_are_blamed = true;

    match_runs(match);
    for (size_t i = 0; i < answer.count; i++)
        if (!answer.items[i].mate && !tenon_is_marked(matcher->blame, answer.items[i].span, TENON_MARK_WHOLE))
            all_are_blamed = false;
    /* Nothing of a wholly blamed item stays, so it does not matter which replaces which. */
    if (!all_are_blamed && (tenon_count_unmatched(answer) != 1 || tenon_count_unmatched(reply) != 1))
        return;
    for (size_t i = 0, j = 0; i < answer.count && j < reply.count;)
        if (answer.items[i].mate)
            i++;
        else if (reply.items[j].mate)
            j++;
        else
            join(&answer.items[i], &reply.items[j]);
}

void tenon_match_free(struct tenon_match *match)
{
    free(match->answer.items);
    free(match->reply.items);
}
