#include "engine/trial.h"

#include "engine/rounding.h"
#include "json/sort.h"

bool tenon_spend_work(struct tenon_judgement *judgement, size_t bytes)
{
    judgement->too_complex |= !tenon_pay(&judgement->work, bytes);
    return !judgement->too_complex;
}

bool tenon_rewind(struct tenon_walk *walk, char *from)
{
    size_t size = walk->reader.reach > from ? (size_t)(walk->reader.reach - from) : 0;

    memcpy(from, tenon_input_at(walk, from), size);
    walk->reader.reach = from;
    return tenon_spend_work(walk->judgement, size + TENON_REWIND_COST);
}

bool tenon_recheck(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type)
{
    return tenon_walk_value(walk, spot, type, NULL) && tenon_rewind(walk, spot.at);
}

enum tenon_fit tenon_try_branch(struct tenon_walk *walk, char *at, const struct tenon_member *branch,
                                void *holder, char **end)
{
    struct tenon_memory memory = walk->judgement->memory;
    size_t violations = walk->violations, depth_left = walk->reader.depth_left;
    bool quiet = walk->quiet;

    *end = NULL;
    if (tenon_has_wrong_tag(walk, at, branch->type))
        return TENON_FIT_NONE;
    if (tenon_is_halted(walk))
        return TENON_FIT_UNKNOWN;
    walk->quiet = true;
    *end = tenon_walk_member(walk, tenon_spot_at(at, NULL), branch, holder);
    walk->quiet = quiet;
    if (tenon_is_halted(walk))
        return TENON_FIT_UNKNOWN;
    if (walk->violations == violations)
        return TENON_FIT_WHOLE;
    walk->judgement->memory = memory;
    walk->violations = violations;
    walk->reader.depth_left = depth_left;
    tenon_unmark_rounded(walk, at);
    if (!tenon_rewind(walk, at))
        return TENON_FIT_UNKNOWN;
    return *end ? TENON_FIT_STRUCTURE : TENON_FIT_NONE;
}

enum tenon_fit tenon_try(struct tenon_walk *walk, char *at, const struct tenon_type *type)
{
    struct tenon_member branch = {{NULL, 0}, type, NULL, 0, 0, 0, 0};
    char *end;
    enum tenon_fit fit = tenon_try_branch(walk, at, &branch, NULL, &end);

    return fit == TENON_FIT_WHOLE && !tenon_rewind(walk, at) ? TENON_FIT_UNKNOWN : fit;
}

bool tenon_find_value(struct tenon_walk *walk, char *object, struct tenon_string key, char **value)
{
    struct tenon_reader *reader = &walk->reader;
    char *at = tenon_enter(reader, object);

    *value = NULL;
    for (; at && *at != '}'; at = tenon_advance(reader, tenon_skip_value(reader, at), '}')) {
        struct tenon_string found;

        if (!(at = tenon_read_key(reader, at, &found)))
            return false;
        if (tenon_compare_strings(found, key) == 0) {
            *value = at;
            break;
        }
    }
    if (!at)
        return false;
    reader->depth_left++;
    reader->reach = at;
    return tenon_rewind(walk, object);
}
