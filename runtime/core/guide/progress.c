#include "guide/progress.h"

#include "engine/walk.h"
#include "guide/level.h"
#include "guide/show.h"
#include "json/sort.h"

/* Decodes the step that follows a slash, and moves on to the next. Its data is NULL without memory. */
static struct tenon_string take_pointer_step(const char **pointer, struct tenon_memory *memory)
{
    const char *at = *pointer + 1, *end = at + strcspn(at, "/");
    char *decoded = (char *)tenon_keep(memory, (size_t)(end - at) + 1);
    struct tenon_string step = {decoded, 0};

    for (*pointer = end; decoded && at < end; at++) {
        bool is_escape = *at == '~' && (at[1] == '0' || at[1] == '1');

        decoded[step.size++] = (char)(is_escape && at[1] == '1' ? '/' : *at);
        at += is_escape;
    }
    if (decoded)
        decoded[step.size] = '\0';
    return step;
}

static bool names_child(struct tenon_string step, const struct tenon_path *child)
{
    struct tenon_string key = {child->key, child->size};

    return child->key ? tenon_compare_strings(step, key) == 0 : tenon_step_index(step.data) == child->size;
}

/* For a child that is not the latest. */
static bool child_has_closed(const struct tenon_guide *guide, const struct tenon_open_value *value,
                             struct tenon_string step, struct tenon_memory memory)
{
    const struct tenon_object_rules *rules = value->reading->type->object;
    const struct tenon_member *member;

    if (value->reading->role == TENON_ROLE_LIST)
        return tenon_step_index(step.data) < value->level->count;
    if ((member = tenon_find_member(rules, step)))
        return tenon_member_has_closed(value, (uint32_t)(member - rules->members));
    return tenon_shows_entry(guide, value, memory, step.data);
}

bool tenon_has_finished(const struct tenon_guide *guide, const char *pointer)
{
    struct tenon_memory memory = tenon_spare_memory(guide);
    const struct tenon_open_value *value = tenon_trace(guide, &memory);
    struct tenon_latest_child child;

    if (!value || !tenon_find_latest_child(guide, value, &child))
        return false;
    while ((value = child.open)) {
        struct tenon_string step;

        if (*pointer != '/' || !tenon_shows_children(value) ||
            !(step = take_pointer_step(&pointer, &memory)).data)
            return false;
        if (!tenon_find_latest_child(guide, value, &child) || child.is_spilt ||
            !names_child(step, child.holder->child_path))
            return child_has_closed(guide, value, step, memory);
    }
    return true;
}

static bool pointer_matches(const char *wanted, const char *pointer)
{
    while (*wanted == '/' && *pointer == '/') {
        size_t wanted_size = 1 + strcspn(wanted + 1, "/"), size = 1 + strcspn(pointer + 1, "/");

        if (!(wanted_size == 2 && wanted[1] == '*') &&
            (wanted_size != size || memcmp(wanted, pointer, size) != 0))
            return false;
        wanted += wanted_size;
        pointer += size;
    }
    return !*wanted && !*pointer;
}

/* NULL unless the value that closed is a member, an item or an entry, and it is decided of what. */
static const struct tenon_path *path_of_closed(const struct tenon_guide *guide,
                                               const struct tenon_open_value *value)
{
    const struct tenon_holding *holder;

    while (value->reading && value->inner)
        value = value->inner;
    if (!value->reading || value->child_path == value->path)
        return NULL;
    holder = &value->reading->as.holder;
    /* A dialect's null for a member that is absent is no value. */
    if (guide->course->text[value->level->last.start] == 'n' && holder->member &&
        !(holder->member->flags & TENON_MEMBER_NULLABLE) &&
        !(holder->member->type->json_types & TENON_JSON_NULL))
        return NULL;
    return value->child_path;
}

bool tenon_announce(const struct tenon_guide *guide, const struct tenon_listener *listener)
{
    struct tenon_memory memory = tenon_spare_memory(guide);
    const struct tenon_open_value *document = tenon_trace(guide, &memory);
    const struct tenon_path *path = document ? path_of_closed(guide, document) : NULL;
    char pointer[TENON_MAX_PATH_BYTES + 1];
    enum tenon_showing showing;
    void *piece;

    if (!path)
        return document != NULL;
    tenon_spell_path(path, pointer);
    if (listener->at && !pointer_matches(listener->at, pointer))
        return true;
    if (!(piece = tenon_keep(&memory, guide->course->definition->size)))
        return false;
    showing = tenon_show(guide, document, TENON_SHOW_LATEST, &memory, piece);
    if (showing == TENON_SHOWN)
        listener->hear(listener, pointer, piece);
    return showing != TENON_SHOWING_LACKS_MEMORY;
}
