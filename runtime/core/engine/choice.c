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

/* *tag is NULL if the discriminator is absent, or is none of the union's tags. */
static bool find_tag(struct tenon_walk *walk, char *object, const struct tenon_choice *choice,
                     bool *is_present, const struct tenon_tag **tag)
{
    struct tenon_string text;
    uint32_t index;
    char *at;

    if (!tenon_find_value(walk, object, choice->discriminator, &at))
        return false;
    *is_present = at != NULL;
    *tag = NULL;
    if (!at || *at != '"')
        return true;
    if (!tenon_read_string(&walk->reader, at, &text))
        return false;
    index = tenon_search_strings(choice->tags, NULL, choice->tag_count, sizeof *choice->tags, text);
    if (index < choice->tag_count)
        *tag = &choice->tags[index];
    return tenon_rewind(walk, at);
}

char *tenon_walk_union(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                       void *place)
{
    const struct tenon_choice *choice = type->choice;
    struct union_walk u = {type, spot, place, tenon_json_types_of(*spot.at), false};
    uint32_t candidate = 0, candidate_count = 0;

    if (choice->tag_count && *spot.at == '{') {
        const struct tenon_tag *tag;
        bool is_present;

        if (!find_tag(walk, spot.at, choice, &is_present, &tag))
            return NULL;
        if (is_present)
            return tag ? walk_branch(walk, &u, tag->branch) : skip_for_tag(walk, &u, choice->keyword);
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
