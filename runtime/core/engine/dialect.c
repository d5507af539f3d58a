/*
 * Reads an answer in a route's dialect where it stands. Nulls, aliases, the wrapper, pairs and fillers are
 * taken as they come, and a value is rewritten only if something will read its text again.
 *
 * Such a walk gives up, by stopping with nothing halted, on text that is not plainly in the dialect's shape.
 * The answer is then rewritten as a whole, which finds the first place where it is not.
 */
#include "engine/object.h"
#include "engine/reshape.h"
#include "engine/wrapper.h"
#include "tenon/gen/scan.h"
#include "tenon/gen/shape.h"

static char *walk_pair(struct tenon_walk *walk, struct tenon_object_walk *map, char *at,
                       const struct tenon_path *parent)
{
    struct tenon_reader *reader = &walk->reader;
    char *quote = tenon_value_of_next(reader, at, '{', TENON_HOLDER_KEY(TENON_PAIR_KEY));
    struct tenon_string key;

    if (!quote || *quote != '"' || !(at = tenon_read_string(reader, quote, &key)) ||
        !(at = tenon_value_of_next(reader, at, ',', TENON_HOLDER_KEY(TENON_PAIR_VALUE))))
        return NULL;

    struct tenon_path path = {parent, key.data, key.size, true};

    map->count++;
    return tenon_past_brace(tenon_walk_other_key(walk, map, tenon_spot_at(quote, &path), at));
}

static char *walk_pairs(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                        void *place)
{
    struct tenon_reader *reader = &walk->reader;
    struct tenon_object_walk map;
    char *at;

    if (*spot.at != '[' || !tenon_begin_object(walk, &map, type, place))
        return NULL;
    for (at = tenon_enter(reader, spot.at); at && *at != ']';)
        at = tenon_advance(reader, walk_pair(walk, &map, at, spot.path), ']');
    at = tenon_leave(reader, at);
    return at && tenon_finish_object(walk, &map, spot) ? at : NULL;
}

/* What follows a record that holds its filler and nothing else, or NULL. */
static char *past_filled(struct tenon_reader *reader, char *at)
{
    at = reader->depth_left ? tenon_value_of_next(reader, at, '{', TENON_HOLDER_KEY(TENON_FILLER_KEY)) : NULL;
    return at && (*at == 't' || *at == 'f') ? tenon_past_brace(tenon_skip_value(reader, at)) : NULL;
}

static char *walk_without_shapes(struct tenon_walk *walk, struct tenon_spot spot,
                                 const struct tenon_type *type, void *place)
{
    unsigned shapes = walk->shapes;
    char *end;

    walk->shapes = 0;
    end = tenon_walk_value(walk, spot, type, place);
    walk->shapes = shapes;
    return end;
}

/* Narrows the reader to a part of the copy that was rewritten, which so needs its own input and bitmap. */
static bool narrow_reader(struct tenon_walk *walk, char *at, size_t size)
{
    struct tenon_judgement *judgement = walk->judgement;
    char *input =
        (char *)tenon_scratch(&judgement->memory, TENON_SCAN_COPY_SIZE(size) + TENON_SCAN_BITMAP_SIZE(size));
    unsigned char *bitmap = input ? (unsigned char *)input + TENON_SCAN_COPY_SIZE(size) : NULL;

    walk->reader.text = walk->reader.reach = at;
    walk->reader.size = size;
    walk->reader.input = input;
    walk->reader.bitmap = bitmap;
    return input && tenon_scan(judgement->parser->kernel, at, size, input, bitmap);
}

TENON_OUT_OF_LINE static char *walk_rewritten(struct tenon_walk *walk, struct tenon_spot spot,
                                              const struct tenon_type *type, void *place)
{
    struct tenon_reader whole = walk->reader, skipper = whole;
    unsigned char *high = walk->judgement->memory.high;
    char *end;
    size_t size;
    bool goes_on;

    skipper.depth_left *= 2;
    if (!(end = tenon_skip_value(&skipper, spot.at)))
        return NULL;
    size = (size_t)(end - spot.at);
    goes_on =
        tenon_reshape_part(walk->judgement, tenon_input_at(walk, spot.at), size, spot.at, type, spot.path) &&
        narrow_reader(walk, spot.at, size) && walk_without_shapes(walk, spot, type, place);
    walk->reader = whole;
    walk->judgement->memory.high = high;
    return goes_on ? walk->reader.reach = end : NULL;
}

static char *walk_dialect_record(struct tenon_walk *walk, struct tenon_spot spot,
                                 const struct tenon_type *type, void *place)
{
    struct tenon_object_walk empty;
    char *end;

    if (!tenon_added_key(walk->shapes, type))
        return tenon_walk_object(walk, spot.at, spot.path, type, place);
    if (tenon_spills(type) || !(end = past_filled(&walk->reader, spot.at)))
        return tenon_is_halted(walk) ? NULL : walk_rewritten(walk, spot, type, place);
    return tenon_begin_object(walk, &empty, type, place) && tenon_finish_object(walk, &empty, spot) ? end
                                                                                                    : NULL;
}

/* Where neither a tag nor the bracket picks the branch, each branch would undo other shapes. */
static char *walk_dialect_union(struct tenon_walk *walk, struct tenon_spot spot,
                                const struct tenon_type *type, void *place)
{
    const struct tenon_choice *choice = type->choice;
    const struct tenon_tag *tag;
    uint32_t branch;
    bool is_present;

    if (choice->tag_count && *spot.at == '{') {
        if (!tenon_read_tag(walk, spot.at, type, &is_present, &tag))
            return NULL;
        if (tag)
            return tenon_walk_branch(walk, spot, choice, tag->branch, place);
    } else if (tenon_branches_behind(walk->shapes, type, *spot.at, &branch) == 1 &&
               !(choice->tag_count && choice->branches[branch].type->json_types & TENON_JSON_OBJECT)) {
        return tenon_walk_branch(walk, spot, choice, branch, place);
    }
    return walk_rewritten(walk, spot, type, place);
}

/* Whether the engine reads the value's text again. A constraint that is not listed here is taken to. */
static bool is_read_again(const struct tenon_type *type)
{
    const struct tenon_array_rules *array = type->array;
    tenon_constraint_set read_once = TENON_HAS_ITEM_COUNTS | TENON_HAS_PROPERTY_COUNTS;

    if (type->storage == TENON_STORE_ARRAY && array->items &&
        !(array->items->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY)))
        read_once |= TENON_HAS(UNIQUE_ITEMS);
    return (type->constraints & ~read_once) != 0;
}

static char *walk_in_dialect(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                             const struct tenon_type *type, void *place)
{
    struct tenon_spot spot = {at, path};
    bool has_pairs = tenon_comes_as_pairs(walk->shapes, type);

    if (type->storage == TENON_STORE_RAW && !has_pairs)
        return walk_without_shapes(walk, spot, type, place);
    if (is_read_again(type) || !type->json_types)
        return walk_rewritten(walk, spot, type, place);
    if (type->storage == TENON_STORE_OBJECT && has_pairs)
        return walk_pairs(walk, spot, type, place);
    if (type->storage == TENON_STORE_OBJECT && *spot.at == '{')
        return walk_dialect_record(walk, spot, type, place);
    if ((type->storage == TENON_STORE_ARRAY || type->storage == TENON_STORE_TUPLE) && *spot.at == '[')
        return tenon_walk_array(walk, spot.at, spot.path, type, place);
    if (type->storage == TENON_STORE_UNION)
        return walk_dialect_union(walk, spot, type, place);
    if (type->storage == TENON_STORE_NULLABLE && tenon_types_behind(walk->shapes, type, *spot.at))
        return tenon_walk_member(walk, spot, type->choice->branches, place);
    return walk_rewritten(walk, spot, type, place);
}

const struct tenon_reshaper tenon_full_reshaper = {
    tenon_read_answer_by_engine, tenon_reshape, 0, walk_in_dialect, tenon_types_behind, tenon_alias_named};
