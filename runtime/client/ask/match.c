#include "ask/match.h"

#include <stdlib.h>

#include <jansson.h>

#include "tenon/number.h"
#include "tenon/read.h"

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

/* Listing entries */

/* False unless the entry is an object with a key and a value. */
static bool read_pair(struct tenon_entry *entry)
{
    entry->content = NULL;
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(entry->span, key));)
        if (tenon_span_is(key, "key"))
            entry->key = key + 1;
        else if (tenon_span_is(key, "value"))
            entry->content = key + 1;
    return entry->key && entry->content;
}

static const struct tenon_span *next_child(const struct tenon_span *container, const struct tenon_span *child)
{
    return container->text[0] == '{' ? tenon_next_key(container, child) : tenon_next_item(container, child);
}

static bool list_entries(struct tenon_matcher *matcher, const struct tenon_span *container, bool are_pairs,
                         struct tenon_entries *entries)
{
    size_t count = 0;

    for (const struct tenon_span *child = NULL; (child = next_child(container, child));)
        count++;
    entries->items = calloc(count + 1, sizeof *entries->items);
    if (!entries->items) {
        matcher->out_of_memory = true;
        return false;
    }
    for (const struct tenon_span *child = NULL; (child = next_child(container, child));) {
        struct tenon_entry *entry = &entries->items[entries->count++];

        entry->key = container->text[0] == '{' ? child : NULL;
        entry->span = entry->content = entry->key ? child + 1 : child;
        if (are_pairs && !read_pair(entry))
            return false;
    }
    return true;
}

size_t tenon_count_unmatched(struct tenon_entries entries)
{
    size_t count = 0;

    for (size_t i = 0; i < entries.count; i++)
        count += !entries.items[i].mate;
    return count;
}

/* Matching */

static void join(struct tenon_entry *a, struct tenon_entry *b)
{
    a->mate = b;
    b->mate = a;
}

static const char *name_of(struct tenon_matcher *matcher, const struct tenon_entry *entry)
{
    matcher->scratch.size = 0;
    tenon_span_compact(entry->key, &matcher->scratch);
    return tenon_bytes_text(&matcher->scratch);
}

/* False if the reply repeats a key, and so gives no one value for it. */
static bool match_keys(struct tenon_matcher *matcher, struct tenon_match *match)
{
    json_t *indices = json_object();

    for (size_t i = 0; i < match->reply.count; i++)
        if (json_object_set_new_nocheck(indices, name_of(matcher, &match->reply.items[i]),
                                        json_integer((json_int_t)i)) != 0)
            matcher->out_of_memory = true;

    bool are_distinct = json_object_size(indices) == match->reply.count;

    for (size_t i = 0; i < match->answer.count; i++) {
        json_t *index = json_object_get(indices, name_of(matcher, &match->answer.items[i]));

        if (index && !match->reply.items[json_integer_value(index)].mate)
            join(&match->answer.items[i], &match->reply.items[json_integer_value(index)]);
    }
    json_decref(indices);
    return are_distinct;
}

static void join_if_same(struct tenon_matcher *matcher, struct tenon_entry *item, struct tenon_entry *other)
{
    if (!item->mate && !other->mate && tenon_is_same_value(matcher, item->span, other->span))
        join(item, other);
}

/* First those that stayed in place. For any other, the search starts after its neighbour's mate. */
static void match_unchanged(struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct tenon_entries answer = match->answer, reply = match->reply;
    size_t start = 0;

    for (size_t i = 0; answer.count == reply.count && i < answer.count; i++)
        join_if_same(matcher, &answer.items[i], &reply.items[i]);
    for (struct tenon_entry *item = answer.items; item < answer.items + answer.count; item++) {
        /* A blamed item may be a repeat, whose original has the better claim. */
        if (tenon_is_marked(matcher->blame, item->span, TENON_MARK_WHOLE))
            continue;
        for (size_t i = 0; !item->mate && i < reply.count && spend_step(matcher); i++)
            join_if_same(matcher, item, &reply.items[(start + i) % reply.count]);
        start = item->mate ? (size_t)(item->mate - reply.items) + 1 : start;
    }
}

static void weigh(struct tenon_entry *entry, struct tenon_entry *other, size_t likeness)
{
    if (likeness > 0 && likeness >= entry->likeness) {
        entry->favourite = likeness > entry->likeness ? other : NULL;
        entry->likeness = likeness;
    }
}

/* Joins two items that are more like each other than either is like any third. */
static void match_alike(struct tenon_matcher *matcher, struct tenon_match *match)
{
    struct tenon_entries answer = match->answer, reply = match->reply;

    for (struct tenon_entry *item = answer.items; item < answer.items + answer.count; item++)
        for (size_t i = 0; !item->mate && i < reply.count && spend_step(matcher); i++) {
            struct comparison comparison = {.matcher = matcher};

            if (!reply.items[i].mate)
                compare(&comparison, item->span, reply.items[i].span);
            weigh(item, &reply.items[i], comparison.likeness);
            weigh(&reply.items[i], item, comparison.likeness);
        }
    for (struct tenon_entry *item = answer.items; item < answer.items + answer.count; item++)
        if (item->favourite && item->favourite->favourite == item)
            join(item, item->favourite);
}

bool tenon_match_entries(struct tenon_matcher *matcher, struct tenon_match *match,
                         const struct tenon_span *answer, const struct tenon_span *reply)
{
    bool are_pairs = tenon_is_marked(matcher->blame, answer, TENON_MARK_PAIRS);

    *match = (struct tenon_match){.has_keys = are_pairs || answer->text[0] == '{'};
    if (answer->text[0] != reply->text[0] || !list_entries(matcher, answer, are_pairs, &match->answer) ||
        !list_entries(matcher, reply, are_pairs, &match->reply))
        return false;
    if (match->has_keys)
        return match_keys(matcher, match);
    match_unchanged(matcher, match);
    match_alike(matcher, match);
    return matcher->steps_left > 0;
}

static size_t count_run(struct tenon_entries entries, size_t start)
{
    size_t end = start;

    while (end < entries.count && !entries.items[end].mate)
        end++;
    return end - start;
}

/* Joins runs of unmatched items that follow the same neighbour and are equally long. */
static void match_runs(struct tenon_match *match)
{
    struct tenon_entries answer = match->answer, reply = match->reply;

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
    struct tenon_entries answer = match->answer, reply = match->reply;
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
