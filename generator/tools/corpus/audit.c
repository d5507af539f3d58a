#include "tools/corpus/audit_steps.h"

#include <math.h>
#include <string.h>

#include "model/merge/facets.h"
#include "model/values.h"
#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"

/* A value that is under any other constraint gets no label. */
#define AUDIT_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS_PREDICATES | TENON_HAS(EACH))

/* In values looked at. Together they bound a command's time and memory. */
enum {
    MAX_WORK = 12 * 1000 * 1000,
    SEARCHES_PER_TYPE = 2,
    MAX_STEPS_PER_VALUE = 200 * 1000,
    MAX_NESTING = 4096, /* bounds the stack */
    BYTES_PER_STEP = 64,
    GLANCES_PER_STEP = 8,
    WORK_PER_SPELLING = 8, /* of a value that is looked up in a set, which takes memory */
    /* A branch or an assertion looks again at a value that has been paid for. */
    REREADS_PER_STEP = 8,
    /* A large value is also copied for each variation, and falls out of the cache. */
    CHEAP_STEPS_PER_VALUE = 2000,
    COST_OF_FURTHER_STEPS = 4
};

/* Filled on first use, so that an audit costs what the value holds, however much its type allows. */
struct type_index {
    bool is_filled;
    struct table members;               /* by key */
    struct table strings, other_values; /* that the type lists */
    LIST(const struct member *) required;
};

static const struct type_index *index_of(struct auditor *auditor, const struct type *type)
{
    struct arena *arena = auditor->entry->arena;
    struct type_index *index = &auditor->indices[type->index];

    if (index->is_filled)
        return index;
    for (size_t i = 0; i < type->object.members.count; i++) {
        const struct member *member = &type->object.members.items[i];

        table_put(arena, &index->members, member->key.data, member->key.size, member);
        if (member->required)
            LIST_PUSH(arena, index->required, member);
    }
    for (size_t i = 0; type->values && i < type->values->children.count; i++) {
        const struct node *value = type->values->children.items[i].value;

        if (value->kind == NODE_STRING)
            table_add(arena, &index->strings, value->text.data, value->text.size);
        else
            add_to_set(arena, &index->other_values, value);
    }
    index->is_filled = true;
    return index;
}

struct auditor *auditor_new(const struct entry *entry)
{
    struct auditor *auditor = NEW(entry->arena, struct auditor);

    auditor->entry = entry;
    auditor->indices = NEW_ARRAY(entry->arena, struct type_index, entry->model->types.count);
    auditor->work_left = MAX_WORK;
    auditor->share = MAX_WORK / SEARCHES_PER_TYPE / entry->reached.count;
    return auditor;
}

void spend_work(struct auditor *auditor, size_t cost)
{
    auditor->work_left -= cost < auditor->work_left ? cost : auditor->work_left;
}

bool is_within_share(const struct auditor *auditor, size_t work_at_start)
{
    return auditor->work_left > 0 && work_at_start - auditor->work_left <= auditor->share;
}

static void take_steps(struct auditor *auditor, size_t steps)
{
    auditor->gave_up |= steps > auditor->steps_left;
    auditor->steps_left -= steps < auditor->steps_left ? steps : auditor->steps_left;
}

static bool is_rereading(const struct auditor *auditor)
{
    return auditor->is_in_branch || auditor->assertion;
}

void look_at(struct auditor *auditor, size_t count)
{
    auditor->rereads += is_rereading(auditor) ? count : count * REREADS_PER_STEP;
    take_steps(auditor, auditor->rereads / REREADS_PER_STEP);
    auditor->rereads %= REREADS_PER_STEP;
}

bool is_settled(const struct auditor *auditor)
{
    return auditor->gave_up || (auditor->is_trial && auditor->audit.has_mismatch);
}

void glance_at(struct auditor *auditor, size_t count)
{
    look_at(auditor, count / GLANCES_PER_STEP);
}

void add_violation(struct audit *audit, struct violation violation)
{
    const struct violation *first = &audit->first;

    audit->has_mismatch |= violation.stage == TENON_STAGE_STRUCTURE;
    if (audit->count == VIOLATIONS_NONE)
        *audit =
            (struct audit){.count = VIOLATIONS_ONE, .first = violation, .has_mismatch = audit->has_mismatch};
    else if (strcmp(first->path, violation.path) != 0 || strcmp(first->keyword, violation.keyword) != 0 ||
             (first->cause != violation.cause && violation.stage != TENON_STAGE_STRUCTURE))
        audit->count = VIOLATIONS_SEVERAL;
}

static void note_violation(struct auditor *auditor, const struct trail *at, struct tenon_string key,
                           struct violation violation)
{
    struct arena *arena = auditor->entry->arena;

    violation.path =
        auditor->is_trial || auditor->audit.count == VIOLATIONS_SEVERAL ? "" : trail_pointer(arena, at);
    if (key.data && !auditor->is_trial) {
        violation.path = pointer_to_key(arena, violation.path, key);
        auditor->gave_up |= memchr(key.data, '\0', key.size) != NULL; /* the parser cuts the key there */
    }
    if (auditor->assertion)
        violation.cause = auditor->assertion;
    /* The parser would shorten such a path. */
    auditor->gave_up |= strlen(violation.path) >= TENON_MAX_PATH_BYTES;
    add_violation(&auditor->audit, violation);
}

void note_mismatch(struct auditor *auditor, const struct trail *at, struct tenon_string key,
                   const char *keyword)
{
    note_violation(auditor, at, key,
                   (struct violation){
                       .stage = TENON_STAGE_STRUCTURE, .code = tenon_schema_mismatch, .keyword = keyword});
}

void note_unmet(struct auditor *auditor, const struct trail *at, enum tenon_constraint constraint,
                const void *cause)
{
    const struct tenon_constraint_row *row = &tenon_constraints[constraint];

    note_violation(auditor, at, NO_KEY,
                   (struct violation){TENON_STAGE_SEMANTICS, NULL, row->code, row->keyword, cause});
}

static void audit_string(struct auditor *auditor, const struct string_facet *string, const struct trail *at)
{
    struct tenon_string text = at->node->text;
    size_t length = tenon_utf8_length(text.data, text.size);

    if (length < string->length.min)
        note_unmet(auditor, at, TENON_CONSTRAINT_MIN_LENGTH, NULL);
    if (length > string->length.max)
        note_unmet(auditor, at, TENON_CONSTRAINT_MAX_LENGTH, NULL);
    for (size_t i = 0; i < string->patterns.count; i++)
        if (!pattern_matches(string->patterns.items[i], text))
            note_unmet(auditor, at, TENON_CONSTRAINT_PATTERN, string->patterns.items[i]);
    for (size_t i = 0; i < string->formats.count; i++)
        if (!string->formats.items[i]->matches(text.data, text.size))
            note_unmet(auditor, at, TENON_CONSTRAINT_FORMAT, string->formats.items[i]);
}

/* Whether rounding to a double could move the number onto an exclusive bound. */
static bool rounds_onto(double value, const struct bound *bound)
{
    return bound->exclusive && value == tenon_number_to_double(bound->text, strlen(bound->text));
}

/* The parser judges such a number twice: as it is written, and as its double would be. */
static bool changes_when_stored(struct tenon_string text, double value)
{
    char stored[TENON_NUMBER_TEXT_MAX];

    return tenon_number_compare(text.data, text.size, stored, tenon_double_to_text(value, stored)) != 0;
}

static void audit_number(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    const struct number_facet *number = &type->number;
    struct tenon_string text = at->node->text;
    double value = tenon_number_to_double(text.data, text.size);
    bool is_checked = auditor->watchers || (type->constraints & ~TENON_HAS_BOUNDS);

    if (!meets_bound(text.data, &number->minimum, 1))
        note_unmet(auditor, at, TENON_CONSTRAINT_MINIMUM, NULL);
    else if (!meets_bound(text.data, &number->maximum, -1))
        note_unmet(auditor, at, TENON_CONSTRAINT_MAXIMUM, NULL);
    else if (type->kind == TYPE_NUMBER)
        auditor->gave_up |= isinf(value) || rounds_onto(value, &number->minimum) ||
                            rounds_onto(value, &number->maximum) ||
                            (is_checked && changes_when_stored(text, value));
    for (size_t i = 0; i < number->predicates.count; i++)
        if (!meets_predicate(text.data, &number->predicates.items[i]))
            note_unmet(auditor, at, number->predicates.items[i].constraint,
                       number->predicates.items[i].argument);
}

static void audit_array(struct auditor *auditor, const struct array_facet *array, const struct trail *at)
{
    size_t count = at->node->children.count;
    struct table seen = {0};
    bool repeats = false;

    take_steps(auditor, array->unique && is_rereading(auditor) ? count : 0);
    for (size_t i = 0; i < count && !is_settled(auditor); i++) {
        struct trail item = trail_to_child(at, i);

        if (i < array->prefix.count)
            audit_at(auditor, array->prefix.items[i].type, &item);
        else if (array->items)
            audit_at(auditor, array->items, &item);
        else if (i < array->count.max)
            note_mismatch(auditor, &item, NO_KEY, "items");
        repeats |=
            array->unique && !is_settled(auditor) && !add_to_set(auditor->entry->arena, &seen, item.node);
    }
    if (count < array->count.min)
        note_unmet(auditor, at, TENON_CONSTRAINT_MIN_ITEMS, NULL);
    if (count > array->count.max)
        note_unmet(auditor, at, TENON_CONSTRAINT_MAX_ITEMS, NULL);
    if (repeats)
        note_unmet(auditor, at, TENON_CONSTRAINT_UNIQUE_ITEMS, NULL);
}

const struct member *member_named(struct auditor *auditor, const struct type *type, struct tenon_string key)
{
    return table_get(&index_of(auditor, type)->members, key.data, key.size);
}

const struct key_class *class_of_key(const struct type *type, struct tenon_string key)
{
    for (size_t i = 0; i < type->object.classes.count; i++) {
        const struct key_class *class = &type->object.classes.items[i];

        if (!class->pattern || pattern_matches(class->pattern, key))
            return class;
    }
    return NULL;
}

static void audit_property(struct auditor *auditor, const struct type *type, const struct member *member,
                           const struct trail *at)
{
    struct tenon_string key = at->parent->node->children.items[at->position].key;
    const struct key_class *class = member && member->type ? NULL : class_of_key(type, key);
    struct node name = {.kind = NODE_STRING, .text = key};

    auditor->gave_up |= !member && key.size > TENON_MAX_KEY_BYTES;
    if (type->object.names &&
        try_at(auditor, type->object.names, &(struct trail){.node = &name}) != TRIAL_PASSED) {
        note_mismatch(auditor, at, NO_KEY, "propertyNames");
        return;
    }
    if (member && member->type)
        audit_at(auditor, member->type, at);
    else if (!class)
        note_mismatch(auditor, at, NO_KEY, "additionalProperties");
    else if (class->implicit && type->kind == TYPE_CHECK)
        look_at(auditor, 1); /* any value will do */
    else if (!class->pattern)
        audit_at(auditor, class->type, at);
    for (size_t i = 0; i < type->object.classes.count; i++)
        if (type->object.classes.items[i].pattern &&
            pattern_matches(type->object.classes.items[i].pattern, key))
            audit_at(auditor, type->object.classes.items[i].type, at);
}

static void blame_missing(struct auditor *auditor, const struct type_index *index, size_t missing,
                          const struct trail *at)
{
    size_t count = at->node->children.count;

    for (size_t i = 0; missing && auditor->audit.count != VIOLATIONS_SEVERAL && !is_settled(auditor); i++) {
        struct tenon_string key = index->required.items[i]->key;

        /* Members mostly stand in order, with at most this one missing. */
        if (i < count && string_equal(at->node->children.items[i].key, key))
            continue;
        glance_at(auditor, count);
        if (!node_find(at->node, key)) {
            note_mismatch(auditor, at, key, "required");
            missing--;
        }
    }
    auditor->audit.has_mismatch = true;
}

/* Most branches that do not fit show it here, before any value is looked into. */
static bool lacks_first_required(struct auditor *auditor, const struct type_index *index,
                                 const struct node *object)
{
    if (index->required.count == 0)
        return false;
    glance_at(auditor, object->children.count);
    return !node_find(object, index->required.items[0]->key);
}

static void audit_object(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    const struct object_facet *object = &type->object;
    const struct type_index *index = index_of(auditor, type);
    size_t count = at->node->children.count, missing = index->required.count;

    if (auditor->is_trial && lacks_first_required(auditor, index, at->node))
        note_mismatch(auditor, at, NO_KEY, "required");
    for (size_t i = 0; i < count && !is_settled(auditor); i++) {
        const struct member *member = member_named(auditor, type, at->node->children.items[i].key);
        struct trail value = trail_to_child(at, i);

        missing -= member && member->required;
        audit_property(auditor, type, member, &value);
    }
    if (missing && !is_settled(auditor))
        blame_missing(auditor, index, missing, at);
    if (count < object->count.min)
        note_unmet(auditor, at, TENON_CONSTRAINT_MIN_PROPERTIES, NULL);
    if (count > object->count.max)
        note_unmet(auditor, at, TENON_CONSTRAINT_MAX_PROPERTIES, NULL);
}

static bool is_listed(struct auditor *auditor, const struct type *type, const struct node *value)
{
    const struct type_index *index = index_of(auditor, type);

    if (value->kind == NODE_STRING)
        return table_get(&index->strings, value->text.data, value->text.size) != NULL;
    spend_work(auditor, WORK_PER_SPELLING + value->children.count);
    return is_in_set(auditor->entry->arena, &index->other_values, value);
}

static void audit_contents(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    if (at->node->kind == NODE_STRING)
        audit_string(auditor, &type->string, at);
    else if (at->node->kind == NODE_NUMBER)
        audit_number(auditor, type, at);
    else if (at->node->kind == NODE_ARRAY || at->node->kind == NODE_OBJECT) {
        auditor->gave_up |= ++auditor->depth > auditor->entry->definition->max_depth;
        if (type->kind != TYPE_RAW && at->node->kind == NODE_ARRAY)
            audit_array(auditor, &type->array, at);
        else if (type->kind != TYPE_RAW)
            audit_object(auditor, type, at);
        auditor->depth--;
    }
}

bool takes_kind(const struct type *type, const struct node *value)
{
    return type->json_types & (value->kind == NODE_NUMBER ? TENON_JSON_NUMBER : node_json_type(value));
}

static void audit_as(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    if (!(type->json_types & node_json_type(at->node))) {
        note_mismatch(auditor, at, NO_KEY, "type");
    } else if (type->kind == TYPE_NULLABLE) {
        if (at->node->kind != NODE_NULL)
            audit_at(auditor, type->inner, at);
    } else if (type->kind == TYPE_UNION) {
        audit_union(auditor, type, at);
    } else if (type->values && !is_listed(auditor, type, at->node)) {
        note_mismatch(auditor, at, NO_KEY, "enum");
    } else {
        audit_contents(auditor, type, at);
        audit_assertions(auditor, type, at);
    }
}

/* Arithmetic and patterns cost as much each time. */
static bool is_dear(const struct type *type, const struct node *value)
{
    return takes_kind(type, value) && (value->kind == NODE_NUMBER || value->text.size >= BYTES_PER_STEP ||
                                       type->string.patterns.count || type->string.formats.count);
}

void audit_at(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    bool watches = type->assertions.count || type->values || type->array.unique;

    if (is_settled(auditor))
        return;
    if (is_dear(type, at->node))
        take_steps(auditor, 1 + at->node->text.size / BYTES_PER_STEP);
    else
        look_at(auditor, 1);
    auditor->gave_up |= ++auditor->nesting > MAX_NESTING || type->constraints & ~AUDIT_HANDLES;
    auditor->watchers += watches;
    if (!auditor->gave_up)
        audit_as(auditor, type, at);
    auditor->watchers -= watches;
    auditor->nesting--;
}

enum trial_result try_at(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    struct audit outer = auditor->audit;
    bool was_trial = auditor->is_trial, was_in_branch = auditor->is_in_branch;

    auditor->audit = (struct audit){0};
    auditor->is_trial = auditor->is_in_branch = true;
    audit_at(auditor, type, at);

    struct audit trial = auditor->audit;

    auditor->audit = outer;
    auditor->is_trial = was_trial;
    auditor->is_in_branch = was_in_branch;
    return trial.count == VIOLATIONS_NONE ? TRIAL_PASSED
           : trial.has_mismatch           ? TRIAL_MISMATCHED
                                          : TRIAL_WELL_SHAPED;
}

static struct audit run_audit(struct auditor *auditor, const struct type *type, const struct node *value,
                              bool is_trial)
{
    size_t steps = auditor->work_left < MAX_STEPS_PER_VALUE ? auditor->work_left : MAX_STEPS_PER_VALUE;

    auditor->audit = (struct audit){0};
    auditor->steps_left = steps;
    auditor->rereads = 0;
    auditor->is_trial = is_trial;
    auditor->gave_up = false;
    audit_at(auditor, type, &(struct trail){.node = value});

    size_t cost = steps - auditor->steps_left;

    if (cost > CHEAP_STEPS_PER_VALUE)
        cost = CHEAP_STEPS_PER_VALUE + (cost - CHEAP_STEPS_PER_VALUE) * COST_OF_FURTHER_STEPS;
    spend_work(auditor, cost);
    if (auditor->gave_up)
        auditor->audit.count = VIOLATIONS_UNKNOWN;
    return auditor->audit;
}

struct audit audit_value(struct auditor *auditor, const struct type *type, const struct node *value)
{
    return run_audit(auditor, type, value, false);
}

bool fits(struct auditor *auditor, const struct type *type, const struct node *value)
{
    return value && run_audit(auditor, type, value, true).count == VIOLATIONS_NONE;
}
