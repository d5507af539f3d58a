#include "tools/corpus/sampler.h"

#include "model/merge/survey.h"
#include "model/values.h"
#include "support/random.h"
#include "tools/corpus/scalars.h"

enum {
    MAX_COUNT = 20 * 1000,
    MAX_ROOM = 1000,
    WORK_PER_VALUE = 16, /* to draw it, and to audit it within each value that holds it */
    FULL_DEPTH = 8,
    RANDOM_DEPTH = 3,
    TRIES = 24,
    MAX_NESTING = 512, /* bounds the stack */
    WORK_PER_DRAW = 8
};

/* Below the last level of a draw, every value is its type's smallest. */
struct draw {
    enum sample_size size;
    unsigned levels;
    bool is_key; /* only a string will do */
};

static const struct node *draw_value(struct sampler *sampler, const struct type *type, struct draw draw);

static size_t below(struct sampler *sampler, size_t limit)
{
    return random_below(&sampler->random, limit);
}

static size_t full_room(const struct sampler *sampler)
{
    size_t affordable = sampler->auditor->share / WORK_PER_VALUE;

    return affordable < MAX_ROOM ? affordable + 1 : MAX_ROOM;
}

static bool wants_more(struct sampler *sampler, struct draw draw)
{
    return draw.size == SAMPLE_FULLEST || (draw.size == SAMPLE_RANDOM && below(sampler, 2));
}

const struct node *example_of_type(struct arena *arena, unsigned json_type)
{
    switch (json_type) {
    case TENON_JSON_NULL:
        return node_null(arena);
    case TENON_JSON_BOOLEAN:
        return node_boolean(arena, true);
    case TENON_JSON_INTEGER:
        return node_number(arena, "1");
    case TENON_JSON_FRACTION:
        return node_number(arena, "1.5");
    case TENON_JSON_STRING:
        return node_text(arena, "1");
    default:
        return json_type == TENON_JSON_ARRAY ? node_array(arena) : node_object(arena);
    }
}

static const struct node *draw_child(struct sampler *sampler, const struct type *type, struct draw draw)
{
    if (!type)
        return example_of_type(sampler->arena, TENON_JSON_STRING);
    if (draw.size == SAMPLE_SMALLEST || draw.levels == 0 || sampler->room == 0)
        return sampler->smallest[type->index];
    sampler->room--;
    draw.levels -= type->is_recursive && draw.levels > 3 ? 3 : 1;
    return draw_value(sampler, type, draw);
}

/* The first that fits, looking from the start or from anywhere. */
static const struct node *pick(struct sampler *sampler, const struct type *type, node_list candidates,
                               struct draw draw)
{
    size_t start = draw.size == SAMPLE_SMALLEST || !candidates.count ? 0 : below(sampler, candidates.count);

    for (size_t i = 0; i < candidates.count; i++)
        if (fits(sampler->auditor, type, candidates.items[(start + i) % candidates.count]))
            return candidates.items[(start + i) % candidates.count];
    return candidates.count ? candidates.items[start] : NULL;
}

static const struct node *compose_string(struct sampler *sampler, const struct type *type, struct draw draw)
{
    struct text_wish wish = {.length = type->string.length, .draws = type->string.formats.count ? 4 : 1};
    uint64_t extra = draw.size == SAMPLE_SMALLEST ? 0 : 1 + below(sampler, 8);

    if (wish.length.min <= wish.length.max && extra <= wish.length.max - wish.length.min)
        wish.length.min += extra;

    node_list candidates = string_candidates(sampler->arena, &type->string, wish, &sampler->random);

    wish.length = type->string.length;
    if (candidates.count == 0)
        candidates = string_candidates(sampler->arena, &type->string, wish, &sampler->random);
    return pick(sampler, type, candidates, draw);
}

static const struct node *compose_number(struct sampler *sampler, const struct type *type, struct draw draw)
{
    const struct node *number =
        draw.size == SAMPLE_SMALLEST ? NULL : random_number(sampler->arena, type, &sampler->random);

    return fits(sampler->auditor, type, number)
               ? number
               : pick(sampler, type, number_candidates(sampler->arena, type), draw);
}

/* Items differ from each other where they can, as rules and uniqueItems often want. */
static bool add_item(struct sampler *sampler, const struct type *type, struct node *array, struct table *seen,
                     struct draw draw)
{
    size_t index = array->children.count;
    const struct type *item_type =
        index < type->array.prefix.count ? type->array.prefix.items[index].type : type->array.items;
    const struct node *item = item_type ? draw_child(sampler, item_type, draw) : NULL;
    bool wants_distinct = type->array.unique || sampler->entry->rules;
    bool is_last_level = draw.levels == 0 && draw.size != SAMPLE_SMALLEST;
    struct draw other = {.size = SAMPLE_RANDOM,
                         .levels = draw.levels > 1 ? draw.levels - 1 : draw.size == SAMPLE_SMALLEST};

    for (unsigned tries = 0; item && wants_distinct && !add_to_set(sampler->arena, seen, item); tries++) {
        /* Such an item could hold a list that draws again, without end. */
        if (tries == TRIES || (is_last_level && item_type->is_recursive)) {
            item = type->array.unique ? NULL : item;
            break;
        }
        item = draw_value(sampler, item_type, other);
    }
    if (item)
        node_push(sampler->arena, array, item);
    return item != NULL;
}

static const struct node *grow_array(struct sampler *sampler, const struct type *type,
                                     const struct node *start, uint64_t count, struct draw draw)
{
    struct node *array = node_array(sampler->arena);
    struct table seen = {0};

    for (size_t i = 0; start && i < start->children.count && i < count; i++) {
        node_push(sampler->arena, array, start->children.items[i].value);
        add_to_set(sampler->arena, &seen, start->children.items[i].value);
    }
    while (array->children.count < count && count <= MAX_COUNT && add_item(sampler, type, array, &seen, draw))
        continue;
    return array;
}

static const struct node *compose_array(struct sampler *sampler, const struct type *type, struct draw draw)
{
    const struct array_facet *array = &type->array;
    uint64_t count = array->count.min;

    if (type->kind == TYPE_RAW)
        return node_array(sampler->arena);
    while (count < array->count.max && count < array->prefix.count + 2 && wants_more(sampler, draw))
        count++;
    return grow_array(sampler, type, NULL, count, draw);
}

struct tenon_string sample_key(struct sampler *sampler, const struct type *type,
                               const struct key_class *class, const struct node *object)
{
    const struct pattern *pattern = class->pattern;
    const struct string_facet matching = {.length.max = UNBOUNDED,
                                          .patterns = {&pattern, pattern != NULL, 1}};

    for (unsigned tries = 0; tries < TRIES; tries++) {
        struct text_wish wish = {.length = {.min = tries % 6 + !pattern, .max = UNBOUNDED}, .draws = 1};
        node_list keys = string_candidates(sampler->arena, &matching, wish, &sampler->random);
        const struct node *key = keys.count ? keys.items[0] : NULL;

        if (type->object.names && !fits(sampler->auditor, type->object.names, key))
            key = draw_value(sampler, type->object.names,
                             (struct draw){.size = SAMPLE_RANDOM, .levels = 1, .is_key = true});
        if (key && key->kind == NODE_STRING && !member_named(sampler->auditor, type, key->text) &&
            !node_find(object, key->text) && class_of_key(type, key->text) == class)
            return key->text;
    }
    return (struct tenon_string){0};
}

static bool add_entry(struct sampler *sampler, const struct type *type, struct node *object, struct draw draw)
{
    size_t count = type->object.classes.count, start = count ? below(sampler, count) : 0;

    for (size_t i = 0; i < count; i++) {
        const struct key_class *class = &type->object.classes.items[(start + i) % count];
        struct tenon_string key = sample_key(sampler, type, class, object);
        const struct node *value = key.data ? draw_child(sampler, class->type, draw) : NULL;

        if (value) {
            node_add_key(sampler->arena, object, key, value);
            return true;
        }
    }
    return false;
}

static void grow_object(struct sampler *sampler, const struct type *type, struct node *object, uint64_t count)
{
    const struct draw draw = {.size = SAMPLE_SMALLEST, .levels = 0};

    for (size_t i = 0; i < type->object.members.count && object->children.count < count; i++) {
        const struct member *member = &type->object.members.items[i];
        const struct node *value =
            node_find(object, member->key) ? NULL : draw_child(sampler, member->type, draw);

        if (value)
            node_add_key(sampler->arena, object, member->key, value);
    }
    while (object->children.count < count && count <= MAX_COUNT / 10 &&
           add_entry(sampler, type, object, draw))
        continue;
}

static const struct node *compose_object(struct sampler *sampler, const struct type *type, struct draw draw)
{
    const struct object_facet *facet = &type->object;
    struct node *object = node_object(sampler->arena);

    /* Members take room even where each is its smallest, or a wide type that holds itself would multiply. */
    sampler->room -= facet->members.count < sampler->room ? facet->members.count : sampler->room;
    for (size_t i = 0; i < facet->members.count; i++) {
        const struct member *member = &facet->members.items[i];
        const struct node *value =
            member->required || wants_more(sampler, draw) ? draw_child(sampler, member->type, draw) : NULL;

        if (value)
            node_add_key(sampler->arena, object, member->key, value);
    }
    if (facet->classes.count && !facet->classes.items[0].implicit && wants_more(sampler, draw))
        add_entry(sampler, type, object, draw);
    grow_object(sampler, type, object, facet->count.min);
    return object;
}

const struct node *resized(struct sampler *sampler, const struct type *type, const struct node *holder,
                           uint64_t count)
{
    if (holder->kind == NODE_ARRAY) {
        sampler->room = MAX_COUNT;
        holder =
            grow_array(sampler, type, holder, count, (struct draw){.size = SAMPLE_SMALLEST, .levels = 3});
        return holder->children.count == count ? holder : NULL;
    }

    struct node *object = node_object(sampler->arena);

    for (size_t i = 0, left = holder->children.count; i < holder->children.count; i++) {
        const struct node_child *child = &holder->children.items[i];
        const struct member *member = member_named(sampler->auditor, type, child->key);

        if (left > count && !(member && member->required))
            left--;
        else
            node_add_key(sampler->arena, object, child->key, child->value);
    }
    grow_object(sampler, type, object, count);
    return object->children.count == count ? object : NULL;
}

/* A check or raw JSON may take several kinds of value: those that it says most about come first. */
static unsigned choose_json_type(struct sampler *sampler, const struct type *type, struct draw draw)
{
    unsigned described =
        type->kind == TYPE_CHECK ? type->json_types & locally_constrained_types(type->origin) : 0;
    unsigned types =
        described && (draw.size == SAMPLE_SMALLEST || below(sampler, 8)) ? described : type->json_types;
    unsigned json_type = draw.size == SAMPLE_SMALLEST ? TENON_JSON_STRING : 1u << below(sampler, 7);

    while (!(json_type & types))
        json_type = json_type == TENON_JSON_OBJECT ? TENON_JSON_NULL : json_type << 1;
    return json_type;
}

static const struct node *compose_branch(struct sampler *sampler, const struct type *type, struct draw draw)
{
    const member_list *branches = &type->choice.branches;
    size_t start = draw.size == SAMPLE_RANDOM ? below(sampler, branches->count) : 0;

    if (type->kind == TYPE_NULLABLE && !type->is_typeless && !wants_more(sampler, draw))
        return node_null(sampler->arena);
    for (size_t i = 0; i < branches->count; i++) {
        const struct type *branch = branches->items[(start + i) % branches->count].type;
        const struct node *value = draw.size == SAMPLE_SMALLEST ? sampler->smallest[branch->index]
                                                                : draw_value(sampler, branch, draw);

        if (value)
            return value;
    }
    return type->kind == TYPE_NULLABLE ? node_null(sampler->arena) : NULL;
}

static const struct node *compose(struct sampler *sampler, const struct type *type, struct draw draw)
{
    size_t listed = type->values ? type->values->children.count : 0;

    if (type->json_types == 0 || (type->values && listed == 0))
        return NULL;
    if (type->values)
        return type->values->children.items[draw.size == SAMPLE_SMALLEST ? 0 : below(sampler, listed)].value;
    if (type->choice.branches.count)
        return compose_branch(sampler, type, draw);
    switch (draw.is_key ? TENON_JSON_STRING : choose_json_type(sampler, type, draw)) {
    case TENON_JSON_NULL:
        return node_null(sampler->arena);
    case TENON_JSON_BOOLEAN:
        return node_boolean(sampler->arena, wants_more(sampler, draw));
    case TENON_JSON_STRING:
        return compose_string(sampler, type, draw);
    case TENON_JSON_ARRAY:
        return compose_array(sampler, type, draw);
    case TENON_JSON_OBJECT:
        return compose_object(sampler, type, draw);
    default:
        return compose_number(sampler, type, draw);
    }
}

const struct node *overlay(struct sampler *sampler, const struct type *type, const struct node *own,
                           const struct node *wanted)
{
    if (!wanted || !(type->json_types & node_json_type(wanted)))
        return own;
    if (!own || own->kind != NODE_OBJECT || wanted->kind != NODE_OBJECT)
        return wanted;
    for (size_t i = 0; i < wanted->children.count; i++) {
        const struct node_child *child = &wanted->children.items[i];
        const struct member *member = member_named(sampler->auditor, type, child->key);
        const struct node *value = child->value;

        if (member && member->type && !fits(sampler->auditor, member->type, value))
            value = node_find(own, child->key) ? NULL : sampler->smallest[member->type->index];
        if (value)
            own = with_key(sampler->arena, own, child->key, value);
    }
    return own;
}

static const struct node *steer(struct sampler *sampler, const struct type *type, const struct node *value,
                                const struct assertion *assertion, struct draw draw)
{
    struct type *const *operands = assertion->operands.items;

    if (below(sampler, 2))
        draw.size = SAMPLE_SMALLEST;
    switch (assertion->kind) {
    case TENON_ASSERT_ALL_OF:
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_ONE_OF:
        return overlay(sampler, type, value,
                       draw_child(sampler, operands[below(sampler, assertion->operands.count)], draw));
    case TENON_ASSERT_IF:
        if (below(sampler, 2))
            value = overlay(sampler, type, value, draw_child(sampler, operands[0], draw));
        if (!value || fits(sampler->auditor, type, value))
            return value;
        return overlay(
            sampler, type, value,
            draw_child(sampler, operands[fits(sampler->auditor, operands[0], value) ? 1 : 2], draw));
    case TENON_ASSERT_DEPENDENT:
        return node_find(value, assertion->key)
                   ? overlay(sampler, type, value, draw_child(sampler, operands[0], draw))
                   : value;
    case TENON_ASSERT_CONTAINS:
        for (uint64_t i = 0; value && value->kind == NODE_ARRAY && i < assertion->count.min && i < TRIES;
             i++) {
            const struct node *item = draw_child(sampler, operands[0], draw);

            value = item ? with_child(sampler->arena, value,
                                      below(sampler, 2) ? value->children.count : (size_t)i, item)
                         : NULL;
        }
        return value;
    default:
        return value;
    }
}

/* NULL if no try fits. */
static const struct node *try_draws(struct sampler *sampler, const struct type *type, struct draw draw)
{
    /* Only the search for a type's first value tries hard. Tries within tries would multiply. */
    unsigned tries = draw.size == SAMPLE_SMALLEST ? TRIES : 2;

    for (unsigned i = 0; i < tries && !type->is_empty && sampler->auditor->work_left; i++) {
        spend_work(sampler->auditor, WORK_PER_DRAW);

        const struct node *value = compose(sampler, type, draw);
        bool is_fit = fits(sampler->auditor, type, value);

        for (size_t j = 0; j < type->assertions.count && !is_fit; j++) {
            const struct node *steered = steer(sampler, type, value, &type->assertions.items[j], draw);

            is_fit = steered != value && fits(sampler->auditor, type, steered);
            value = steered;
        }
        if (is_fit)
            return value;
        if (value && sampler->auditor->steps_left == 0)
            break; /* it was too large to judge, as the next would be */
        if (draw.size == SAMPLE_SMALLEST && i >= TRIES / 4)
            draw = (struct draw){.size = SAMPLE_RANDOM, .levels = i >= TRIES / 2};
    }
    return NULL;
}

static const struct node *draw_value(struct sampler *sampler, const struct type *type, struct draw draw)
{
    const struct node *value = ++sampler->nesting <= MAX_NESTING ? try_draws(sampler, type, draw) : NULL;

    sampler->nesting--;
    return value ? value : sampler->smallest[type->index];
}

const struct node *sample(struct sampler *sampler, const struct type *type, enum sample_size size)
{
    if (size == SAMPLE_SMALLEST || !sampler->smallest[type->index])
        return sampler->smallest[type->index];
    sampler->room = full_room(sampler);
    return draw_value(
        sampler, type,
        (struct draw){.size = size, .levels = size == SAMPLE_FULLEST ? FULL_DEPTH : RANDOM_DEPTH});
}

const struct node *sample_unchecked(struct sampler *sampler, const struct type *type)
{
    sampler->room = full_room(sampler);
    return compose(sampler, type, (struct draw){.size = SAMPLE_RANDOM, .levels = 1});
}

struct sampler *sampler_new(const struct entry *entry, uint64_t seed)
{
    struct sampler *sampler = NEW(entry->arena, struct sampler);
    bool found = true;

    *sampler =
        (struct sampler){.arena = entry->arena,
                         .entry = entry,
                         .auditor = auditor_new(entry),
                         .random = seed,
                         .smallest = NEW_ARRAY(entry->arena, const struct node *, entry->model->types.count)};
    /* Each type's smallest value is made of those found before, so no draw can recurse without end. */
    while (found) {
        found = false;
        for (size_t i = 0; i < entry->reached.count; i++) {
            const struct type *type = entry->reached.items[i];

            sampler->room = MAX_ROOM;
            if (!sampler->smallest[type->index] &&
                (sampler->smallest[type->index] =
                     draw_value(sampler, type, (struct draw){.size = SAMPLE_SMALLEST, .levels = 0})))
                found = true;
        }
    }
    return sampler;
}
