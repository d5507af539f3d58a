/* Unions: the branch is chosen by JSON type or by tag where that is enough, and else by trial. */
#include "engine/plain.h"
#include "engine/trial.h"
#include "engine/violation.h"
#include "value/stored.h"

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

static void store_tag(const struct tenon_choice *choice, uint32_t branch, void *place)
{
    if (place)
        tenon_store_integer(place, choice->tag_size, branch + 1);
}

TENON_INLINE char *take_branch(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                               const struct tenon_choice *choice, uint32_t index, void *place)
{
    const struct tenon_member *branch = &choice->branches[index];

    store_tag(choice, index, place);
    if (!TENON_FOR_SPEED || branch->flags || branch->type->shortcut < TENON_SHORTCUT_OBJECT)
        return tenon_walk_member_at(walk, at, path, branch, place);
    return tenon_take_other(walk, at, path, branch->type,
                            place ? (unsigned char *)place + branch->offset : NULL);
}

char *tenon_walk_branch(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_choice *choice,
                        uint32_t branch, void *place)
{
    return take_branch(walk, spot.at, spot.path, choice, branch, place);
}

static char *walk_branch(struct tenon_walk *walk, const struct union_walk *u, uint32_t branch)
{
    return tenon_walk_branch(walk, u->spot, u->type->choice, branch, u->place);
}

/* Returns the branch that fits, or that alone has the right structure; else the count of branches. */
static uint32_t try_branches(struct tenon_walk *walk, const struct union_walk *u, enum tenon_fit *fit,
                             char **end)
{
    const struct tenon_choice *choice = u->type->choice;
    uint32_t formed = 0, formed_count = 0;
    uint64_t keys = u->type->assertion_count ? tenon_key_bits(walk, u->spot.at) : TENON_UNKNOWN_KEYS;
    char *formed_end = NULL;

    for (uint32_t i = 0; i < choice->branch_count; i++) {
        if (!is_candidate(u, &choice->branches[i]) || tenon_has_wrong_keys(keys, choice->branches[i].type) ||
            tenon_has_wrong_first_key(walk, u->spot.at, choice->branches[i].type))
            continue;
        store_tag(choice, i, u->place);
        *fit = tenon_try_branch(walk, u->spot.at, &choice->branches[i], u->place, end);
        if (*fit == TENON_FIT_WHOLE || *fit == TENON_FIT_UNKNOWN)
            return i;
        if (u->place)
            memset(u->place, 0, u->type->size);
        if (*fit == TENON_FIT_STRUCTURE) {
            formed = i;
            formed_end = *end;
            formed_count++;
        }
    }
    *fit = formed_count == 1 ? TENON_FIT_STRUCTURE : TENON_FIT_NONE;
    *end = formed_end;
    return formed_count == 1 ? formed : choice->branch_count;
}

static char *walk_chosen(struct tenon_walk *walk, const struct union_walk *u, uint32_t branch)
{
    if (branch == u->type->choice->branch_count)
        return tenon_skip_mismatch(walk, u->spot, u->type->choice->keyword, TENON_NO_BRANCH_MESSAGE);
    return walk_branch(walk, u, branch);
}

static bool recall_choice(const struct tenon_walk *walk, const struct union_walk *u, uint32_t *branch)
{
    const struct tenon_judgement *judgement = walk->judgement;
    size_t slot = walk->reader.depth_left % TENON_CHOICES_KEPT;
    const struct tenon_kept_choice *kept = &walk->choices[slot];

    if (walk->has_choice >> slot & 1 && kept->at == u->spot.at && kept->type == u->type) {
        *branch = kept->branch;
        return true;
    }
    return judgement->work.memo && tenon_recall(&judgement->work, tenon_position_of(walk, u->spot.at),
                                                tenon_type_number(judgement, u->type), branch);
}

static void keep_choice(struct tenon_walk *walk, const struct union_walk *u, uint32_t branch, uint64_t cost)
{
    const struct tenon_judgement *judgement = walk->judgement;
    size_t slot = walk->reader.depth_left % TENON_CHOICES_KEPT;
    struct tenon_kept_choice kept = {u->spot.at, u->type, branch};

    walk->choices[slot] = kept;
    walk->has_choice |= UINT64_C(1) << slot;
    if (judgement->work.memo)
        tenon_remember(&judgement->work, tenon_position_of(walk, u->spot.at),
                       tenon_type_number(judgement, u->type), branch, cost);
}

static char *walk_by_trial(struct tenon_walk *walk, const struct union_walk *u)
{
    uint64_t spent = walk->judgement->work.spent;
    enum tenon_fit fit;
    uint32_t branch;
    char *end;

    if (recall_choice(walk, u, &branch))
        return walk_chosen(walk, u, branch);
    branch = try_branches(walk, u, &fit, &end);
    if (fit == TENON_FIT_UNKNOWN)
        return NULL;
    if (walk->judgement->work.spent - spent > TENON_CHEAP_WORK)
        keep_choice(walk, u, branch, walk->judgement->work.spent - spent);
    if (fit == TENON_FIT_NONE || (fit == TENON_FIT_STRUCTURE && !walk->quiet))
        return walk_chosen(walk, u, branch);
    walk->violations += fit == TENON_FIT_STRUCTURE;
    return end;
}

static char *skip_for_tag(struct tenon_walk *walk, const struct union_walk *u, const char *keyword)
{
    const struct tenon_choice *choice = u->type->choice;
    struct tenon_path path = {u->spot.path, choice->discriminator.data, choice->discriminator.size, false};

    return tenon_skip_mismatch(walk, tenon_spot_at(u->spot.at, &path), keyword, choice->expected_tags);
}

/* The shortcut for a listed tag under the first key, both without escapes. NULL for anything else. */
TENON_INLINE const struct tenon_tag *take_first_tag(struct tenon_walk *walk, char *object,
                                                    const struct tenon_type *type)
{
    struct tenon_string key = type->choice->discriminator, text;
    char *at = tenon_skip_space(object + 1);
    uint32_t found;

    if (!type->table || !walk->reader.depth_left || *at != '"' || at[1 + key.size] != '"' ||
        !tenon_same_bytes(at + 1, key.data, key.size) || *(at += key.size + 2) != ':')
        return NULL;
    text = tenon_plain_text_at(&walk->reader, at = tenon_skip_space(at + 1));
    if (!text.data || !(found = tenon_which_word(type, text)))
        return NULL;
    walk->reader.reach = object;
    tenon_spend_work(walk->judgement, (size_t)(at - object) + text.size + 2 + (size_t)2 * TENON_REWIND_COST);
    return &type->choice->tags[found - 1];
}

bool tenon_read_tag(struct tenon_walk *walk, char *object, const struct tenon_type *type, bool *is_present,
                    const struct tenon_tag **tag)
{
    const struct tenon_choice *choice = type->choice;
    struct tenon_string text;
    char *at;

    if (TENON_FOR_SPEED && (*tag = take_first_tag(walk, object, type))) {
        *is_present = true;
        return !walk->judgement->too_complex;
    }
    if (!tenon_find_value(walk, object, choice->discriminator, &at))
        return false;
    *is_present = at != NULL;
    *tag = NULL;
    if (!at || *at != '"')
        return true;
    if (!tenon_read_string(&walk->reader, at, &text))
        return false;
    *tag = tenon_find_tag(choice, text);
    return tenon_rewind(walk, at);
}

TENON_OUT_OF_LINE static char *walk_any_union(struct tenon_walk *walk, char *at,
                                              const struct tenon_path *path, const struct tenon_type *type,
                                              void *place)
{
    struct tenon_spot spot = {at, path};
    const struct tenon_choice *choice = type->choice;
    struct union_walk u = {type, spot, place, tenon_json_types_of(*spot.at), false};
    uint32_t candidate = 0, candidate_count = 0;

    if (choice->tag_count && *spot.at == '{') {
        const struct tenon_tag *tag;
        bool is_present;

        if (!tenon_read_tag(walk, spot.at, type, &is_present, &tag))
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

char *tenon_walk_union(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                       const struct tenon_type *type, void *place)
{
    const struct tenon_tag *tag = TENON_FOR_SPEED && *at == '{' ? take_first_tag(walk, at, type) : NULL;

    if (!tag)
        return walk_any_union(walk, at, path, type, place);
    return walk->judgement->too_complex ? NULL
                                        : take_branch(walk, at, path, type->choice, tag->branch, place);
}
