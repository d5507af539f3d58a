#include "runtime/core/guide/likeness.h"

static bool is_text(struct tenon_value value)
{
    return value.type->storage == TENON_STORE_STRING || value.type->storage == TENON_STORE_RAW;
}

static bool steps_are_equal(const struct tenon_path *a, const struct tenon_path *b)
{
    return a->size == b->size && (!a->key || !b->key || memcmp(a->key, b->key, a->size) == 0);
}

static bool begins_text(struct tenon_value part, struct tenon_value whole)
{
    struct tenon_string a, b = tenon_text_of(whole);

    memcpy(&a, part.bytes, sizeof a);
    return a.data && strlen(a.data) == a.size && a.size <= b.size && memcmp(a.data, b.data, a.size) == 0 &&
           (b.data[a.size] & 0xc0) != 0x80;
}

static struct tenon_value branch_value(struct tenon_value value)
{
    return tenon_member_value(tenon_branch_of(value), value.bytes);
}

bool values_are_equal(struct tenon_value a, struct tenon_value b)
{
    struct tenon_children these, those;

    if (a.presence != TENON_IS_HELD || b.presence != TENON_IS_HELD)
        return a.presence == b.presence;
    if (a.type->choice)
        return tenon_branch_of(a) == tenon_branch_of(b) && values_are_equal(branch_value(a), branch_value(b));
    if (is_text(a))
        return begins_text(a, b) && begins_text(b, a);
    if (!tenon_children_of(a, &these) || !tenon_children_of(b, &those))
        return memcmp(a.bytes, b.bytes, a.type->size) == 0;
    for (size_t i = 0; i < these.count && these.count == those.count; i++) {
        struct tenon_path this_step, that_step;

        if (!values_are_equal(tenon_child(&these, i, &this_step), tenon_child(&those, i, &that_step)) ||
            !steps_are_equal(&this_step, &that_step))
            return false;
    }
    return these.count == those.count;
}

static bool is_zero(struct tenon_value value)
{
    for (size_t i = 0; i < value.type->size; i++)
        if (value.bytes[i])
            return false;
    return true;
}

struct comparison {
    struct arena *arena;
    const struct tenon_stream *stream;
    size_t *finished_count;
};

static const char *pointer_to(struct arena *arena, const struct tenon_path *path)
{
    char pointer[TENON_MAX_PATH_BYTES + 1];

    tenon_spell_path(path, pointer);
    return arena_printf(arena, "%s", pointer);
}

static bool begins_value(const struct comparison *c, struct tenon_value part, struct tenon_value whole,
                         const struct tenon_path *path)
{
    struct tenon_children these, those;

    if (tenon_stream_is_finished(c->stream, pointer_to(c->arena, path))) {
        ++*c->finished_count;
        return values_are_equal(part, whole);
    }
    if (part.presence != TENON_IS_HELD || whole.presence != TENON_IS_HELD)
        return part.presence != TENON_IS_HELD;
    if (part.type->choice)
        return !tenon_branch_of(part) || (tenon_branch_of(part) == tenon_branch_of(whole) &&
                                          begins_value(c, branch_value(part), branch_value(whole), path));
    if (is_text(part))
        return begins_text(part, whole);
    if (!tenon_children_of(part, &these) || !tenon_children_of(whole, &those))
        return is_zero(part) || values_are_equal(part, whole);
    if (!these.keyed &&
        tenon_stream_is_finished(c->stream,
                                 pointer_to(c->arena, &(struct tenon_path){path, NULL, these.count, false})))
        return false;
    for (size_t i = 0; i < these.count && these.count <= those.count; i++) {
        struct tenon_path step = {.parent = path}, final_step;
        struct tenon_value child = tenon_child(&these, i, &step), final = tenon_child(&those, i, &final_step);

        step.chosen = false;
        if (!steps_are_equal(&step, &final_step) || !begins_value(c, child, final, &step))
            return false;
    }
    return these.count <= those.count;
}

bool peek_agrees(struct arena *arena, const struct tenon_stream *stream, struct tenon_value so_far,
                 struct tenon_value final, size_t *finished_count)
{
    return begins_value(&(struct comparison){arena, stream, finished_count}, so_far, final, NULL);
}

static bool piece_agrees_below(struct arena *arena, const char *wanted, struct tenon_value piece,
                               struct tenon_value final, const struct tenon_path *path)
{
    const char *here = pointer_to(arena, path);
    struct tenon_children these, those;

    if (strcmp(here, wanted) == 0)
        return values_are_equal(piece, final);
    if (strncmp(here, wanted, strlen(here)) != 0 || wanted[strlen(here)] != '/' ||
        !tenon_children_of(tenon_resolve(piece), &these) ||
        !tenon_children_of(tenon_resolve(final), &those) || these.count > these.member_count + 1)
        return false;
    for (size_t i = 0; i < those.count; i++) {
        struct tenon_path step = {.parent = path}, unused;
        struct tenon_value child = tenon_child(&those, i, &step);
        size_t index = i < these.member_count ? i : these.member_count;

        if (index < these.count &&
            piece_agrees_below(arena, wanted, tenon_child(&these, index, &unused), child, &step))
            return true;
    }
    return false;
}

bool piece_agrees(struct arena *arena, const char *path, struct tenon_value piece, struct tenon_value final)
{
    /* A path that was cut short names no value. */
    return strstr(path, "/~*") || piece_agrees_below(arena, path, piece, final, NULL);
}
