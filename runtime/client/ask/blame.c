#include "ask/blame.h"

#include <stdlib.h>

#include "tenon/rules.h"
#include "tenon/shape.h"

enum {
    LONGEST_CODE_POINT_BYTES = 4
};

/* Where a path leads. The value is NULL if nothing stands there, and the parent too if it ends earlier. */
struct place {
    const struct tenon_span *grandparent, *parent, *value;
    const char *last_step;
};

const struct tenon_span *tenon_read_judged(struct tenon_view *view, const struct tenon_receipt *receipt)
{
    struct tenon_string text = receipt->generation->envelope.payload;

    if (receipt->fence_stripped)
        text = tenon_inside_fence(text);
    return tenon_view_read(view, text.data, text.size);
}

/* Decodes the pointer's first step, and returns the rest. */
static const char *take_step(const char *pointer, char step[TENON_MAX_PATH_BYTES + 1])
{
    for (pointer++; *pointer && *pointer != '/'; pointer++)
        *step++ = (char)(*pointer != '~' || !pointer[1] ? *pointer : *++pointer == '0' ? '~' : '/');
    *step = '\0';
    return pointer;
}

static bool step_names(const char *pointer, const struct tenon_span *key)
{
    char step[TENON_MAX_PATH_BYTES + 1];

    take_step(pointer, step);
    return tenon_span_is(key, step);
}

static void mark(struct tenon_blame *blame, const struct tenon_span *target, unsigned marks)
{
    if (!target)
        return;
    blame->marks[target - blame->root] |= (unsigned char)marks;
    for (const struct tenon_span *span = blame->root; span < target;) {
        bool holds = tenon_span_after(span) > target;

        blame->marks[span - blame->root] |= holds ? TENON_MARK_HOLDS : 0;
        span = holds ? span + 1 : tenon_span_after(span);
    }
}

/* The last member, pair or item of that name, so that of two equal keys the second is blamed. */
static const struct tenon_span *child_named(struct tenon_blame *blame, const struct tenon_span *parent,
                                            const char *step, bool has_pairs)
{
    const struct tenon_span *child = NULL, *pair = NULL;
    size_t index = tenon_step_index(step), position = 0;

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(parent, key));)
        if (tenon_span_is(key, step))
            child = key + 1;
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(parent, item));) {
        if (has_pairs && tenon_span_is(tenon_find(&blame->view, item, "key"), step))
            pair = item;
        if (position++ == index)
            child = item;
    }
    if (pair)
        mark(blame, parent, TENON_MARK_PAIRS);
    return pair ? pair : child;
}

static struct place follow(struct tenon_blame *blame, const struct tenon_span *top, const char *path,
                           bool has_pairs)
{
    struct place place = {.value = top};
    char step[TENON_MAX_PATH_BYTES + 1];

    while (*path) {
        if (!place.value)
            return (struct place){0};
        place = (struct place){place.parent, place.value, NULL, path};
        path = take_step(path, step);
        place.value = child_named(blame, place.parent, step, has_pairs);
        if (*path && tenon_is_marked(blame, place.parent, TENON_MARK_PAIRS))
            place.value = tenon_find(&blame->view, place.value, "value");
    }
    return place;
}

/* The value that starts at that offset, or whose key does. */
static const struct tenon_span *value_at_offset(const struct tenon_blame *blame, size_t offset)
{
    for (const struct tenon_span *span = blame->root; span < tenon_span_after(blame->root); span++) {
        if ((size_t)(span->text - blame->view.copy.data) == offset)
            return span;
        for (const struct tenon_span *key = NULL; (key = tenon_next_key(span, key));)
            if ((size_t)(key->text - blame->view.copy.data) == offset)
                return key + 1;
    }
    return NULL;
}

/* A long key is cut short in a path, and so is one with a NUL, and a long path. */
static bool may_be_cut(const struct tenon_violation *violation)
{
    return strlen(violation->path) > TENON_MAX_KEY_BYTES - LONGEST_CODE_POINT_BYTES ||
           strcmp(violation->keyword, "nul") == 0;
}

static bool asks_for_a_member(const char *keyword)
{
    return strcmp(keyword, "required") == 0 || strcmp(keyword, "dependentRequired") == 0;
}

static unsigned marks_of(const char *keyword)
{
    static const struct {
        const char *keyword;
        unsigned marks;
    } kinds[] = {
        {"minItems", TENON_MARK_TOO_FEW},
        {"minProperties", TENON_MARK_TOO_FEW},
        {"contains", TENON_MARK_TOO_FEW},
        {"minContains", TENON_MARK_TOO_FEW},
        {"not_all_empty", TENON_MARK_TOO_FEW},
        {"maxItems", TENON_MARK_TOO_MANY},
        {"maxProperties", TENON_MARK_TOO_MANY},
        {"max_items", TENON_MARK_TOO_MANY},
        {"propertyNames", TENON_MARK_WHOLE | TENON_MARK_NAME},
    };

    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(keyword, kinds[i].keyword) == 0)
            return kinds[i].marks;
    return TENON_MARK_WHOLE;
}

static void mark_gap(struct tenon_blame *blame, const struct tenon_violation *violation, struct place place)
{
    const struct tenon_span *parent = place.parent ? place.parent : value_at_offset(blame, violation->offset);

    if (tenon_span_has_type(place.value, 'n')) { /* the dialect's way to leave it out */
        mark(blame, place.value, TENON_MARK_WHOLE);
    } else if (place.value) { /* the path was cut */
        mark(blame, place.value, TENON_MARK_TOO_FEW);
    } else if (tenon_span_has_type(parent, '{')) {
        mark(blame, parent, TENON_MARK_HOLDS);
        blame->gaps[blame->gap_count++] = (struct tenon_gap){parent, strrchr(violation->path, '/')};
    } else {
        mark(blame, parent, TENON_MARK_TOO_FEW | TENON_MARK_PAIRS);
    }
}

/* A locator means nothing without its id, and a list may do without a citation. */
static void mark_citation(struct tenon_blame *blame, const struct tenon_rules *rules, struct place place)
{
    if (!tenon_span_has_type(place.parent, '{'))
        return;
    if (tenon_span_has_type(place.grandparent, '['))
        mark(blame, place.parent, TENON_MARK_MAY_GO);
    for (const struct tenon_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule->kind != TENON_RULE_CITES || rule->operand_count < 2)
            continue;

        const struct tenon_span *id = child_named(blame, place.parent, rule->operands[0][0], false);
        const struct tenon_span *locator = child_named(blame, place.parent, rule->operands[1][0], false);

        if (place.value == id || place.value == locator) {
            mark(blame, id, TENON_MARK_WHOLE);
            mark(blame, locator, TENON_MARK_WHOLE);
        }
    }
}

/* Either of two equal keys may hold the value that was meant. */
static void mark_namesakes(struct tenon_blame *blame, struct place place)
{
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(place.parent, key));)
        if (step_names(place.last_step, key))
            blame->marks[key + 1 - blame->root] |= TENON_MARK_WHOLE;
    for (const struct tenon_span *pair = NULL; (pair = tenon_next_item(place.parent, pair));)
        if (step_names(place.last_step, tenon_find(&blame->view, pair, "key")))
            blame->marks[pair - blame->root] |= TENON_MARK_WHOLE;
}

static void mark_violation(struct tenon_blame *blame, const struct tenon_receipt *receipt,
                           const struct tenon_violation *violation, struct place place)
{
    if (asks_for_a_member(violation->keyword)) {
        mark_gap(blame, violation, place);
        return;
    }

    const struct tenon_span *at_offset =
        !place.value || may_be_cut(violation) ? value_at_offset(blame, violation->offset) : NULL;

    mark(blame, at_offset ? at_offset : place.value, marks_of(violation->keyword));
    if (place.value && strcmp(violation->keyword, "duplicate_key") == 0)
        mark_namesakes(blame, place);
    if (place.value && violation->stage == TENON_STAGE_EVIDENCE)
        mark_citation(blame, receipt->definition->rules, place);
}

bool tenon_blame_find(struct tenon_blame *blame, const struct tenon_receipt *receipt)
{
    unsigned shapes = tenon_route_shapes(receipt->generation->envelope.route);

    *blame = (struct tenon_blame){0};
    blame->root = tenon_read_judged(&blame->view, receipt);
    if (!blame->root)
        return !tenon_view_failed(&blame->view);
    blame->marks = calloc(blame->root->extent, sizeof *blame->marks);
    if (!blame->marks)
        return false;

    const struct tenon_span *top = blame->root;

    /* What is not just {"value": ...} has nothing where it belongs, and is blamed as a whole. */
    if ((shapes & TENON_SHAPE_WRAPPER) && !tenon_bare_root(receipt->definition->root) &&
        tenon_span_is(tenon_next_key(top, NULL), "value") && !tenon_next_key(top, top + 1))
        top += 2;
    for (size_t i = 0; i < receipt->violation_count; i++)
        mark_violation(blame, receipt, &receipt->violations[i],
                       follow(blame, top, receipt->violations[i].path, shapes & TENON_SHAPE_PAIRS));
    return true;
}

void tenon_blame_free(struct tenon_blame *blame)
{
    tenon_view_free(&blame->view);
    free(blame->marks);
}

bool tenon_is_gap(const struct tenon_blame *blame, const struct tenon_span *object,
                  const struct tenon_span *key)
{
    for (size_t i = 0; i < blame->gap_count; i++)
        if (blame->gaps[i].object == object && blame->gaps[i].step && step_names(blame->gaps[i].step, key))
            return true;
    return false;
}
