/* Unions: the branch is chosen by JSON type or by tag where that is enough, and else by trial. */
#include "engine/fault.h"
#include "engine/trial.h"
#include "sort.h"
#include "stored.h"

struct union_walk {
    const struct tenon_type *type;
    struct tenon_spot spot;
    void *place;
    uint32_t json_types; /* that the value can have */
    bool lacks_tag;
};

static bool requires_key(const struct tenon_type *type, struct tenon_string key)
{
    const struct tenon_member *member = type->object ? tenon_find_member(type->object, key) : NULL;

    return member && !(member->flags & TENON_MEMBER_OPTIONAL);
}

static bool is_candidate(const struct union_walk *u, const struct tenon_member *branch)
{
    uint32_t null = branch->flags & TENON_MEMBER_NULLABLE ? TENON_JSON_NULL : 0;

    return (branch->type->json_types | null) & u->json_types &&
           !(u->lacks_tag && requires_key(branch->type, u->type->choice->discriminator));
}

static void store_tag(const struct union_walk *u, uint32_t branch)
{
    if (u->place)
        tenon_store_integer(u->place, u->type->choice->tag_size, branch + 1);
}

static char *walk_branch(struct tenon_walk *walk, const struct union_walk *u, uint32_t branch)
{
    store_tag(u, branch);
    return tenon_walk_member(walk, u->spot, &u->type->choice->branches[branch], u->place);
}

static char *walk_by_trial(struct tenon_walk *walk, const struct union_walk *u)
{
    const struct tenon_choice *choice = u->type->choice;
    uint32_t shaped = 0, shaped_count = 0;
    char *end, *shaped_end = NULL;

    for (uint32_t i = 0; i < choice->branch_count; i++) {
        if (!is_candidate(u, &choice->branches[i]))
            continue;
        store_tag(u, i);

        enum tenon_fit fit = tenon_try_branch(walk, u->spot.at, &choice->branches[i], u->place, &end);

        if (fit == TENON_FIT_WHOLE || fit == TENON_FIT_UNKNOWN)
            return fit == TENON_FIT_WHOLE ? end : NULL;
        if (u->place)
            memset(u->place, 0, u->type->size);
        if (fit == TENON_FIT_SHAPE) {
            shaped = i;
            shaped_end = end;
            shaped_count++;
        }
    }
    if (shaped_count != 1)
        return tenon_skip_misfit(walk, u->spot, choice->keyword, TENON_NO_BRANCH_MESSAGE);
    if (!walk->quiet)
        return walk_branch(walk, u, shaped);
    walk->faults++;
    return shaped_end;
}

static char *skip_for_tag(struct tenon_walk *walk, const struct union_walk *u, const char *keyword)
{
    const struct tenon_choice *choice = u->type->choice;
    struct tenon_path path = {u->spot.path, choice->discriminator.data, choice->discriminator.size, false};

    return tenon_skip_misfit(walk, tenon_spot_at(u->spot.at, &path), keyword, choice->expected_tags);
}

static char *walk_by_tag(struct tenon_walk *walk, const struct union_walk *u, char *tag_at)
{
    const struct tenon_choice *choice = u->type->choice;
    uint32_t index = choice->tag_count;
    struct tenon_string tag;

    if (*tag_at == '"') {
        if (!tenon_read_string(&walk->reader, tag_at, &tag))
            return NULL;
        index = tenon_search_strings(choice->tags, NULL, choice->tag_count, sizeof *choice->tags, tag);
        if (!tenon_rewind(walk, tag_at))
            return NULL;
        walk->reader.reach = u->spot.at;
    }
    if (index == choice->tag_count)
        return skip_for_tag(walk, u, choice->keyword);
    return walk_branch(walk, u, choice->tags[index].branch);
}

char *tenon_walk_union(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                       void *place)
{
    const struct tenon_choice *choice = type->choice;
    struct union_walk u = {type, spot, place, tenon_json_types_of(*spot.at), false};
    uint32_t candidate = 0, candidate_count = 0;

    if (choice->tag_count && *spot.at == '{') {
        char *tag_at;

        if (!tenon_find_value(walk, spot.at, choice->discriminator, &tag_at))
            return NULL;
        if (tag_at)
            return walk_by_tag(walk, &u, tag_at);
        u.lacks_tag = true;
    }
    for (uint32_t i = 0; i < choice->branch_count && candidate_count < 2; i++) {
        if (is_candidate(&u, &choice->branches[i])) {
            candidate = i;
            candidate_count++;
        }
    }
    if (candidate_count == 1)
        return walk_branch(walk, &u, candidate);
    return u.lacks_tag && !candidate_count ? skip_for_tag(walk, &u, "required") : walk_by_trial(walk, &u);
}
