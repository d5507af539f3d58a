/* Both answers are compared as they came, in the route's dialect, since a rejected one leaves no value. */
#include "ask/loss.h"

#include <stdlib.h>

#include <jansson.h>

#include "tenon/number.h"
#include "tenon/read.h"
#include "tenon/rules.h"
#include "tenon/shape.h"
#include "view.h"

enum {
    MAX_LEVELS = 256, /* what lies deeper is not compared */
    STEPS_PER_VALUE = 32
};

struct comparison {
    const struct tenon_span *root; /* of the first answer */
    struct tenon_view *view;       /* likewise */
    bool *blamed;                  /* for each of its spans: the value may change in any way, or go */
    size_t steps_left;             /* answers that take more to match up count as different */
    struct tenon_bytes text;       /* scratch */
    bool has_pairs, out_of_memory;
};

static const struct tenon_span *read_answer(struct tenon_view *view, const struct tenon_receipt *receipt)
{
    struct tenon_string text = receipt->generation->envelope.payload;

    if (receipt->violation_count > 0 && receipt->violations[0].stage <= TENON_STAGE_SYNTAX)
        return NULL;
    if (receipt->fence_stripped)
        text = tenon_inside_fence(text);
    return tenon_view_read(view, text.data, text.size);
}

/* These ask for more, and so excuse the loss of nothing. */
static bool asks_for_more(const char *keyword)
{
    static const char *const keywords[] = {"required",    "dependentRequired", "minItems",      "contains",
                                           "minContains", "minProperties",     "not_all_empty", NULL};

    for (const char *const *each = keywords; *each; each++)
        if (strcmp(keyword, *each) == 0)
            return true;
    return false;
}

/* Decodes the pointer's first step, and returns the rest. */
static const char *take_step(const char *pointer, char step[TENON_MAX_PATH_BYTES + 1])
{
    for (pointer++; *pointer && *pointer != '/'; pointer++)
        *step++ = (char)(*pointer != '~' || !pointer[1] ? *pointer : *++pointer == '0' ? '~' : '/');
    *step = '\0';
    return pointer;
}

/* A member or an item. A map that the dialect spells as a list gives the whole pair. */
static const struct tenon_span *child_of(struct comparison *comparison, const struct tenon_span *value,
                                         const char *step, bool *is_pair)
{
    size_t index = tenon_step_index(step), position = 0;
    const struct tenon_span *child = NULL;

    *is_pair = false;
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(value, key));)
        if (tenon_span_is(key, step))
            return key + 1;
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(value, item));) {
        *is_pair = tenon_find(comparison->view, item, "value") &&
                   tenon_span_is(tenon_find(comparison->view, item, "key"), step);
        if (*is_pair)
            return item;
        child = position++ == index ? item : child;
    }
    return child;
}

static const struct tenon_span *value_at_path(struct comparison *comparison, const struct tenon_span *value,
                                              const struct tenon_violation *violation)
{
    char step[TENON_MAX_PATH_BYTES + 1];
    const struct tenon_span *item = NULL;

    for (const char *rest = violation->path; value && *rest;) {
        const struct tenon_span *parent = value;
        bool is_pair;

        rest = take_step(rest, step);
        value = child_of(comparison, parent, step, &is_pair);
        if (is_pair && *rest)
            value = tenon_find(comparison->view, value, "value");
        /* A citation of what is not listed may go as a whole. */
        if (!*rest && parent == item && tenon_span_has_type(item, '{') &&
            violation->stage == TENON_STAGE_EVIDENCE)
            return item;
        item = tenon_span_has_type(parent, '[') ? value : NULL;
    }
    return value;
}

/* For a key that is too long to stand whole in a path. */
static const struct tenon_span *value_at_offset(const struct comparison *comparison, size_t offset)
{
    const struct tenon_span *root = comparison->root;

    for (const struct tenon_span *span = root; span < tenon_span_after(root); span++)
        if ((size_t)(span->text - comparison->view->copy.data) == offset)
            return span;
    return NULL;
}

static void blame(struct comparison *comparison, const struct tenon_receipt *receipt)
{
    const struct tenon_span *top = comparison->root;

    if ((tenon_route_shapes(receipt->generation->envelope.route) & TENON_SHAPE_WRAPPER) &&
        !tenon_bare_root(receipt->definition->root))
        top = tenon_find(comparison->view, top, "value");
    /* An answer without its wrapper has nothing where it belongs. */
    comparison->blamed[0] = !top;
    for (size_t i = 0; i < receipt->violation_count; i++) {
        const struct tenon_violation *violation = &receipt->violations[i];
        const struct tenon_span *found[] = {value_at_path(comparison, top, violation),
                                            value_at_offset(comparison, violation->offset)};

        for (size_t way = 0; way < 2 && !asks_for_more(violation->keyword); way++)
            if (found[way])
                comparison->blamed[found[way] - comparison->root] = true;
    }
}

static bool is_blamed(const struct comparison *comparison, const struct tenon_span *span)
{
    return comparison->blamed[span - comparison->root];
}

/* Where a comparison stands. */
struct place {
    unsigned levels_left;
    bool exact; /* only its values can tell one item from another, so they must not change */
};

static bool is_kept(struct comparison *comparison, const struct tenon_span *before,
                    const struct tenon_span *after, struct place place);

/* A string's bytes, however it is spelled. NULL without memory. */
static const char *text_of(const struct tenon_span *string, struct tenon_bytes *text)
{
    text->size = 0;
    tenon_span_decode(string, text);
    return text->failed ? NULL : tenon_bytes_text(text);
}

static bool members_are_kept(struct comparison *comparison, const struct tenon_span *before,
                             const struct tenon_span *after, struct place place)
{
    json_t *offsets = json_object();
    struct tenon_bytes *name = &comparison->text;
    bool kept = true;

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(after, key));)
        if (json_object_set_new_nocheck(offsets, text_of(key, name), json_integer(key + 1 - after)) != 0)
            comparison->out_of_memory = true;
    for (const struct tenon_span *key = NULL; kept && (key = tenon_next_key(before, key));) {
        json_t *offset = json_object_get(offsets, text_of(key, name));
        struct place inner = {place.levels_left,
                              place.exact || (comparison->has_pairs && tenon_span_is(key, "key"))};

        kept = is_blamed(comparison, key) ||
               is_kept(comparison, key + 1, offset ? after + json_integer_value(offset) : NULL, inner);
    }
    json_decref(offsets);
    return kept;
}

static size_t count_items(const struct tenon_span *array)
{
    size_t count = 0;

    for (const struct tenon_span *item = NULL; (item = tenon_next_item(array, item));)
        count++;
    return count;
}

/* Matches each item with the next one that keeps it, so that items may be added and blamed ones taken out. */
static bool items_are_kept(struct comparison *comparison, const struct tenon_span *before,
                           const struct tenon_span *after, struct place place)
{
    const struct tenon_span *match = NULL;

    place.exact = place.exact || count_items(after) < count_items(before);
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(before, item));) {
        if (is_blamed(comparison, item))
            continue;
        do
            match = tenon_next_item(after, match);
        while (match && !is_kept(comparison, item, match, place));
        if (!match)
            return false;
    }
    return true;
}

static bool is_number(const struct tenon_span *span)
{
    return span->text[0] == '-' || tenon_is_digit(span->text[0]);
}

static bool is_same_scalar(struct comparison *comparison, const struct tenon_span *a,
                           const struct tenon_span *b)
{
    if (is_number(a) && is_number(b))
        return tenon_number_compare(a->text, a->size, b->text, b->size) == 0;
    if (!tenon_span_has_type(a, '"'))
        return a->text[0] == b->text[0];
    return text_of(b, &comparison->text) && b->text[0] == '"' &&
           tenon_span_equals(a, tenon_bytes_text(&comparison->text), comparison->text.size);
}

static bool is_kept(struct comparison *comparison, const struct tenon_span *before,
                    const struct tenon_span *after, struct place place)
{
    size_t cost = tenon_span_has_type(before, '[') ? before->extent / STEPS_PER_VALUE + 1 : 1;

    if (comparison->steps_left < cost)
        return false;
    comparison->steps_left -= cost;
    if (is_blamed(comparison, before) || tenon_span_has_type(before, 'n') || place.levels_left-- == 0)
        return true;
    if (!after || tenon_span_has_type(after, 'n'))
        return false;
    if (tenon_span_has_type(before, '{'))
        return members_are_kept(comparison, before, after, place);
    if (tenon_span_has_type(before, '['))
        return items_are_kept(comparison, before, after, place);
    return !place.exact || is_same_scalar(comparison, before, after);
}

enum tenon_loss tenon_find_loss(const struct tenon_receipt *before, const struct tenon_receipt *after)
{
    struct tenon_view first = {0}, second = {0};
    struct comparison comparison = {.root = read_answer(&first, before), .view = &first};
    const struct tenon_span *repaired = read_answer(&second, after);
    bool kept = true;

    if (comparison.root && repaired) {
        comparison.blamed = calloc(comparison.root->extent, sizeof *comparison.blamed);
        comparison.out_of_memory = !comparison.blamed;
    }
    if (comparison.blamed) {
        comparison.has_pairs = tenon_route_shapes(before->generation->envelope.route) & TENON_SHAPE_PAIRS;
        blame(&comparison, before);
        comparison.steps_left = STEPS_PER_VALUE * ((size_t)comparison.root->extent + repaired->extent);
        kept = is_kept(&comparison, comparison.root, repaired, (struct place){MAX_LEVELS, false});
    }
    comparison.out_of_memory = comparison.out_of_memory || comparison.text.failed ||
                               tenon_view_failed(&first) || tenon_view_failed(&second);
    free(comparison.blamed);
    tenon_bytes_free(&comparison.text);
    tenon_view_free(&first);
    tenon_view_free(&second);
    return comparison.out_of_memory ? TENON_LOSS_UNKNOWN : kept ? TENON_LOSS_NONE : TENON_LOSS_FOUND;
}
