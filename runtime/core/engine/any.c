/* The reader of any type at all: checks, raw JSON, and types with assertions or listed values. */
#include "engine/plain.h"
#include "engine/rounding.h"
#include "engine/trial.h"
#include "engine/violation.h"
#include "tenon/gen/tables.h"
#include "json/sort.h"
#include "json/text.h"

TENON_BEGIN_TABLES
static const struct tenon_key_class any_key = {.type = &tenon_any_value};
static const struct tenon_object_rules any_object = {.classes = &any_key,
                                                     .class_count = 1,
                                                     .max_count = SIZE_MAX,
                                                     .has_plain_keys = true,
                                                     .entry_reader = &tenon_entry_reader};
static const struct tenon_array_rules any_array = {.items = &tenon_any_value, .max_count = SIZE_MAX};
const struct tenon_type tenon_any_value = {.storage = TENON_STORE_RAW,
                                           .json_types = TENON_JSON_ANY,
                                           .object = &any_object,
                                           .array = &any_array,
                                           .walk = tenon_walk_any};
static const struct tenon_type check_of_values = {
    .json_types = TENON_JSON_ANY, .constraints = TENON_HAS_VALUES, .walk = tenon_walk_any};
TENON_END_TABLES

/* enum and const for all but strings, once the value has been read. */
static char *check_other_values(struct tenon_walk *walk, struct tenon_spot spot,
                                const struct tenon_allowed *allowed, char *end)
{
    struct tenon_memory memory = walk->judgement->memory;
    struct tenon_string normal;

    if (allowed->other_count) {
        if (!tenon_normalize_as_read(walk, &memory, tenon_input_at(walk, spot.at), (size_t)(end - spot.at),
                                     &normal))
            return tenon_exhausted(walk);
        if (tenon_lists_other(allowed, normal))
            return end;
    }
    return tenon_mismatch(walk, spot, allowed->keyword, allowed->expected) ? end : NULL;
}

/* Takes what follows the value, and passes on a NULL. The reader of strings has looked those up already. */
TENON_INLINE char *check_listed(struct tenon_walk *walk, struct tenon_spot spot,
                                const struct tenon_type *type, char *end)
{
    return end && type->allowed && *spot.at != '"' ? check_other_values(walk, spot, type->allowed, end) : end;
}

static char *store_raw(struct tenon_walk *walk, const char *at, char *end, struct tenon_json *raw)
{
    char *compact = (char *)tenon_keep(&walk->judgement->memory, (size_t)(end - at) + 1);

    if (!compact)
        return tenon_exhausted(walk);
    raw->data = compact;
    raw->size = tenon_compact(tenon_input_at(walk, at), (size_t)(end - at), compact);
    compact[raw->size] = '\0';
    return end;
}

static char *walk_by_json_type(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                               const struct tenon_type *type, void *place)
{
    switch (tenon_json_types_of(*at)) {
    case TENON_JSON_STRING:
        return tenon_walk_string(walk, at, path, type, place);
    case TENON_JSON_NUMBER:
        return type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED
                   ? tenon_walk_integer(walk, at, path, type, place)
                   : tenon_walk_number(walk, at, path, type, place);
    case TENON_JSON_OBJECT:
        if (type->object || !tenon_is_check(type))
            return tenon_walk_object(walk, at, path, type->object ? type : &tenon_any_value, place);
        break;
    case TENON_JSON_ARRAY:
        if (type->array || !tenon_is_check(type))
            return tenon_walk_array(walk, at, path, type->array ? type : &tenon_any_value, place);
        break;
    default:
        return tenon_walk_literal(walk, at, path, type, place);
    }
    return tenon_skip_value(&walk->reader, at);
}

/* Whether every value that starts with this byte is of the type's JSON types. */
static inline bool takes_all_of(const struct tenon_type *type, char first)
{
    return !(tenon_json_types_of(first) & ~type->json_types);
}

/* What the shortcut refuses is read as tenon_any_value. That has rules, so its parts are not offered again.
 */
static char *pass_raw(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                      const struct tenon_type *type)
{
    bool has_rules =
        type->object || type->array || type->string || type->number || (type->allowed && *at == '"');
    char *end =
        TENON_FOR_SPEED && !has_rules && takes_all_of(type, *at) ? tenon_pass_plain_json(walk, at) : NULL;

    return end || walk->reader.expected ? end : walk_by_json_type(walk, at, path, type, NULL);
}

static bool recheck_values(struct tenon_walk *walk, struct tenon_spot spot,
                           const struct tenon_allowed *allowed)
{
    struct tenon_type check = check_of_values;

    check.allowed = allowed;
    return tenon_recheck(walk, spot, &check);
}

TENON_INLINE char *walk_raw(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                            const struct tenon_type *type, void *place)
{
    char *end = check_listed(walk, tenon_spot_at(at, path), type, pass_raw(walk, at, path, type));

    return end && place && !walk->has_mismatch ? store_raw(walk, at, end, (struct tenon_json *)place) : end;
}

static char *walk_by_storage(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                             const struct tenon_type *type, void *place)
{
    if (type->storage == TENON_STORE_UNION || type->storage == TENON_STORE_NULLABLE) {
        if (type->allowed && !recheck_values(walk, tenon_spot_at(at, path), type->allowed))
            return NULL;
        return type->storage == TENON_STORE_UNION ? tenon_walk_union(walk, at, path, type, place)
                                                  : tenon_walk_nullable(walk, at, path, type, place);
    }
    if (type->storage == TENON_STORE_RAW)
        return walk_raw(walk, at, path, type, place);
    return check_listed(walk, tenon_spot_at(at, path), type, walk_by_json_type(walk, at, path, type, place));
}

/* Assertions come first, since reading the value again would undo the strings that were stored. */
static char *walk_with_assertions(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                  const struct tenon_type *type, void *place)
{
    const char *unmet = NULL;
    size_t violations;
    char *end;

    if (!tenon_check_assertions(walk, tenon_spot_at(at, path), type, &unmet))
        return NULL;
    violations = walk->violations;
    end = walk_by_storage(walk, at, path, type, place);
    if (end && unmet && walk->violations == violations &&
        !tenon_mismatch(walk, tenon_spot_at(at, path), unmet, TENON_NO_BRANCH_MESSAGE))
        return NULL;
    return end;
}

TENON_OUT_OF_LINE static char *walk_afresh(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                           const struct tenon_type *type, void *place)
{
    bool watches = type->assertion_count || type->allowed;
    char *end;

    walk->watchers += watches;
    end = type->assertion_count ? walk_with_assertions(walk, at, path, type, place)
                                : walk_by_storage(walk, at, path, type, place);
    walk->watchers -= watches;
    return end;
}

/* A check's finding holds the size of the value, less one. */
static char *replay_finding(struct tenon_walk *walk, struct tenon_spot spot, uint32_t finding)
{
    walk->violations += tenon_fit_found(finding) != TENON_FIT_WHOLE;
    return tenon_fit_found(finding) == TENON_FIT_NONE ? NULL : spot.at + tenon_number_found(finding) + 1;
}

/* Outside a trial only a pass can be reused, since violations have to be reported. */
TENON_OUT_OF_LINE static char *check_with_memo(struct tenon_walk *walk, struct tenon_spot spot,
                                               const struct tenon_type *check)
{
    const struct tenon_work *work = &walk->judgement->work;
    uint64_t position = tenon_position_of(walk, spot.at), spent = work->spent;
    uint32_t number = tenon_type_number(walk->judgement, check), finding;
    size_t violations = walk->violations;
    char *end;

    if (tenon_recall(work, position, number, &finding) &&
        (walk->quiet || tenon_fit_found(finding) == TENON_FIT_WHOLE))
        return replay_finding(walk, spot, finding);
    end = walk_afresh(walk, spot.at, spot.path, check, NULL);
    finding = !end ? tenon_finding(TENON_FIT_NONE, 0)
                   : tenon_finding(walk->violations == violations ? TENON_FIT_WHOLE : TENON_FIT_STRUCTURE,
                                   (size_t)(end - spot.at) - 1);
    if (work->spent - spent > TENON_CHEAP_WORK && (walk->quiet || !walk->violations))
        tenon_remember(work, position, number, finding, work->spent - spent);
    return end;
}

/* A type with no assertions or listed values goes straight to the reader of its kind. */
TENON_INLINE char *walk_straight(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                 const struct tenon_type *type, void *place)
{
    if (type->storage == TENON_STORE_UNION)
        return tenon_walk_union(walk, at, path, type, place);
    if (*at == '{' && type->object)
        return tenon_walk_object(walk, at, path, type, place);
    if (*at == '[' && type->array)
        return tenon_walk_array(walk, at, path, type, place);
    if (type->storage == TENON_STORE_RAW && !type->constraints)
        return walk_raw(walk, at, path, type, place);
    if (tenon_is_check(type) && !type->constraints)
        return tenon_skip_value(&walk->reader, at);
    if (type->storage == TENON_STORE_STRING)
        return tenon_walk_string(walk, at, path, type, place);
    return walk_afresh(walk, at, path, type, place);
}

char *tenon_walk_any(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                     const struct tenon_type *type, void *place)
{
    uint32_t integer;
    char *end;

    if (walk->judgement->work.memo && tenon_is_check(type) &&
        (type->assertion_count || type->object || type->array))
        return check_with_memo(walk, tenon_spot_at(at, path), type);
    if (TENON_FOR_SPEED && tenon_is_check(type) && !type->constraints &&
        type->json_types & TENON_JSON_INTEGER && tenon_is_digit(*at) &&
        (end = tenon_read_short_integer(at, &integer)))
        return walk->reader.reach = end;
    if (TENON_FOR_SPEED && !type->assertion_count && !type->allowed && takes_all_of(type, *at) &&
        !(type->storage == TENON_STORE_RAW && (type->object || type->array)))
        return walk_straight(walk, at, path, type, place);
    return walk_afresh(walk, at, path, type, place);
}
