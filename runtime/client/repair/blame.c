#include "repair/blame.h"

#include <stdlib.h>

#include "tenon/gen/rules.h"
#include "tenon/gen/shape.h"

enum {
    SHORTEST_CUT_KEY_BYTES = TENON_MAX_KEY_BYTES - 3 /* a cut falls between code points */
};

/* Where a path leads, or where it first leads to nothing: the value is then NULL. */
struct spot {
    const struct tenon_span *grandparent, *parent, *value;
    const char *last_step; /* the rest of the path, from the step that leaves the parent */
};

const struct tenon_span *tenon_read_judged(struct tenon_view *view, const struct tenon_receipt *receipt)
{
    struct tenon_string text = receipt->generation->envelope.payload;

    if (receipt->fence_stripped)
        text = tenon_inside_fence(text);
    return tenon_view_read(view, text.data, text.size);
}

/* Decodes the first step of a violation's path, up to any cut, which JSON Pointer lacks. Returns the rest. */
static const char *take_step(const char *pointer, char step[TENON_MAX_PATH_BYTES + 1], bool *is_cut)
{
    *is_cut = false;
    for (pointer++; *pointer && *pointer != '/'; pointer++) {
        if (*pointer != '~' || !pointer[1])
            *step++ = *pointer;
        else if (*++pointer == '*')
            *is_cut = true;
        else
            *step++ = *pointer == '0' ? '~' : '/';
    }
    *step = '\0';
    return pointer;
}

/* Whether the object's key is that name, or its alias. */
static bool key_means(const struct tenon_blame *blame, const struct tenon_span *object,
                      const struct tenon_span *key, const char *name)
{
    const struct tenon_type *record = object == blame->root ? tenon_bare_root(blame->type) : NULL;
    uint32_t count = record ? tenon_aliases_in_force(blame->shapes, blame->type, record) : 0;

    for (uint32_t i = 0; i < count; i++)
        if (tenon_span_is(key, record->object->aliases[i].name.data))
            return strcmp(record->object->members[record->object->aliases[i].member].key.data, name) == 0;
    return tenon_span_is(key, name);
}

static bool step_names(const struct tenon_blame *blame, const char *pointer, const struct tenon_span *object,
                       const struct tenon_span *key)
{
    char step[TENON_MAX_PATH_BYTES + 1];
    bool is_cut;

    take_step(pointer, step, &is_cut);
    return !is_cut && key_means(blame, object, key, step);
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
        if (key_means(blame, parent, key, step))
            child = key + 1;
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(parent, item));) {
        if (has_pairs && tenon_span_is(tenon_find(&blame->view, item, TENON_PAIR_KEY), step))
            pair = item;
        if (position++ == index)
            child = item;
    }
    if (pair)
        mark(blame, parent, TENON_MARK_PAIRS);
    return pair ? pair : child;
}

static const struct tenon_span *only_member_starting(const struct tenon_span *object, const char *start)
{
    const struct tenon_span *member = NULL;
    size_t count = 0;

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(object, key));)
        if (tenon_has_prefix(key->text + 1, key->size - 1, start)) {
            member = key + 1;
            count++;
        }
    return count == 1 ? member : NULL;
}

/* A key that a record lacks may be among those that its dialect spills into a list of pairs. */
static struct spot look_in_spill(struct tenon_blame *blame, struct spot spot, const char *step)
{
    const struct tenon_span *spill = child_named(blame, spot.parent, TENON_SPILL_KEY, false);
    const struct tenon_span *pair = spill ? child_named(blame, spill, step, true) : NULL;

    if (!pair || !tenon_is_marked(blame, spill, TENON_MARK_PAIRS))
        return spot;
    return (struct spot){spot.parent, spill, pair, spot.last_step};
}

static struct spot follow(struct tenon_blame *blame, const struct tenon_span *top, const char *path,
                          bool has_pairs)
{
    struct spot spot = {.value = top};
    char step[TENON_MAX_PATH_BYTES + 1];
    bool is_cut;

    while (*path && spot.value) {
        spot = (struct spot){spot.parent, spot.value, NULL, path};
        path = take_step(path, step, &is_cut);
        if (!is_cut)
            spot.value = child_named(blame, spot.parent, step, has_pairs);
        else if (strlen(step) >= SHORTEST_CUT_KEY_BYTES)
            spot.value = only_member_starting(spot.parent, step);
        if (!spot.value && has_pairs && spot.parent->text[0] == '{')
            spot = look_in_spill(blame, spot, step);
        if (*path && tenon_is_marked(blame, spot.parent, TENON_MARK_PAIRS))
            spot.value = tenon_find(&blame->view, spot.value, TENON_PAIR_VALUE);
    }
    return spot;
}

static int compare_starts(const void *start, const void *span)
{
    const char *a = start, *b = ((const struct tenon_span *)span)->text;

    return (a > b) - (a < b);
}

static bool is_key(const struct tenon_span *span)
{
    const char *after = span->text + span->size;

    return after[strspn(after, " \t\r\n")] == ':';
}

/* The value at the violation's offset, if its path was cut and the offset says more; else NULL. */
static const struct tenon_span *value_past_cut(const struct tenon_blame *blame,
                                               const struct tenon_violation *violation, struct spot spot)
{
    const struct tenon_span *span = violation->offset == TENON_NO_OFFSET || !strstr(violation->path, "~*")
                                        ? NULL
                                        : bsearch(blame->view.copy.data + violation->offset, blame->root,
                                                  blame->root->extent, sizeof *blame->root, compare_starts);

    if (span && is_key(span))
        return span + 1;
    return spot.value ? NULL : span;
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

static void mark_gap(struct tenon_blame *blame, const struct tenon_span *parent, const char *step)
{
    if (tenon_span_has_type(parent, '{')) {
        mark(blame, parent, TENON_MARK_HOLDS);
        blame->gaps[blame->gap_count++] = (struct tenon_gap){parent, step};
    } else if (tenon_span_has_type(parent, '[')) {
        mark(blame, parent, TENON_MARK_TOO_FEW);
    } else {
        mark(blame, parent, TENON_MARK_WHOLE); /* a null that stands for a default */
    }
}

/* A locator means nothing without its id, and a list may do without a citation. */
static void mark_citation(struct tenon_blame *blame, const struct tenon_rules *rules, struct spot spot)
{
    if (!tenon_span_has_type(spot.parent, '{'))
        return;
    if (tenon_span_has_type(spot.grandparent, '['))
        mark(blame, spot.parent, TENON_MARK_MAY_GO);
    for (const struct tenon_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule->kind != TENON_RULE_CITES || rule->operand_count < 2)
            continue;

        const struct tenon_span *id = child_named(blame, spot.parent, rule->operands[0][0], false);
        const struct tenon_span *locator = child_named(blame, spot.parent, rule->operands[1][0], false);

        if (spot.value == id || spot.value == locator) {
            mark(blame, id, TENON_MARK_WHOLE);
            mark(blame, locator, TENON_MARK_WHOLE);
        }
    }
}

/* Either of two equal keys may hold the value that was meant. */
static void mark_namesakes(struct tenon_blame *blame, struct spot spot)
{
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(spot.parent, key));)
        if (step_names(blame, spot.last_step, spot.parent, key))
            blame->marks[key + 1 - blame->root] |= TENON_MARK_WHOLE;
    for (const struct tenon_span *pair = NULL; (pair = tenon_next_item(spot.parent, pair));)
        if (step_names(blame, spot.last_step, pair, tenon_find(&blame->view, pair, TENON_PAIR_KEY)))
            blame->marks[pair - blame->root] |= TENON_MARK_WHOLE;
}

static void mark_violation(struct tenon_blame *blame, const struct tenon_receipt *receipt,
                           const struct tenon_violation *violation, struct spot spot)
{
    const struct tenon_span *at_offset = value_past_cut(blame, violation, spot);
    const char *final_step = strrchr(violation->path, '/');

    if (at_offset && final_step && asks_for_a_member(violation->keyword))
        mark_gap(blame, at_offset, final_step);
    else if (at_offset || spot.value)
        mark(blame, at_offset ? at_offset : spot.value, marks_of(violation->keyword));
    else /* a required member, or an absent one that a rule or a hook blames */
        mark_gap(blame, spot.parent, spot.last_step);
    if (spot.value && strcmp(violation->keyword, "duplicate_key") == 0)
        mark_namesakes(blame, spot);
    if (spot.value && violation->stage == TENON_STAGE_EVIDENCE)
        mark_citation(blame, receipt->definition->rules, spot);
}

bool tenon_blame_find(struct tenon_blame *blame, const struct tenon_receipt *receipt)
{
    *blame = (struct tenon_blame){
        .type = receipt->definition->root,
        .shapes = tenon_answer_shapes(receipt->definition, receipt->generation->envelope.route)};
    blame->root = tenon_read_judged(&blame->view, receipt);
    if (!blame->root)
        return !tenon_view_failed(&blame->view);
    blame->marks = calloc(blame->root->extent, sizeof *blame->marks);
    if (!blame->marks)
        return false;

    const struct tenon_span *top = blame->root;

    /* What is not just {"value": ...} has nothing where it belongs, and is blamed as a whole. */
    if (tenon_comes_wrapped(blame->shapes, blame->type) &&
        tenon_span_is(tenon_next_key(top, NULL), TENON_WRAPPER_KEY) && !tenon_next_key(top, top + 1))
        top += 2;
    for (size_t i = 0; i < receipt->violation_count; i++)
        mark_violation(blame, receipt, &receipt->violations[i],
                       follow(blame, top, receipt->violations[i].path, blame->shapes & TENON_SHAPE_PAIRS));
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
        if (blame->gaps[i].object == object && step_names(blame, blame->gaps[i].step, object, key))
            return true;
    return false;
}
