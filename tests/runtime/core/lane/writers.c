#include "writers.h"

#include <stdlib.h>

#include "support/random.h"
#include "value/value.h"

static bool agree_within(const struct tenon_definition *definition, own_writer *write, const void *value,
                         size_t capacity)
{
    char *general = malloc(capacity), *own = malloc(capacity);
    size_t general_size, own_size;
    bool agree = tenon_write_checked(definition, value, 0, general, capacity, &general_size) ==
                     write(value, own, capacity, &own_size) &&
                 general_size == own_size && strcmp(general, own) == 0;

    free(general);
    free(own);
    return agree;
}

bool writers_agree(const struct tenon_definition *definition, own_writer *write, const void *value,
                   uint64_t *random)
{
    size_t size;

    (void)write(value, NULL, 0, &size);
    return agree_within(definition, write, value, size + 1) &&
           agree_within(definition, write, value, 1 + random_below(random, 2 * size + 600));
}

static void spoil_text(unsigned char *bytes, uint64_t *random)
{
    static const struct tenon_string texts[] = {{NULL, 0},   {NULL, 3},      {"a\0b", 3},
                                                {"\xc3", 1}, {"\x1b[0m", 4}, {"longer than most bounds", 23}};

    memcpy(bytes, &texts[random_below(random, sizeof texts / sizeof *texts)], sizeof *texts);
}

static void spoil_container(struct tenon_value value, uint64_t *random)
{
    struct tenon_children children;
    struct tenon_path step;

    if (!tenon_children_of(value, &children) || !children.count)
        return;

    size_t index = random_below(random, children.count);
    unsigned char *items = (unsigned char *)children.items;

    if (index >= children.member_count && !items)
        return;

    struct tenon_value child = tenon_child(&children, index, &step);

    if (child.presence != TENON_IS_HELD)
        ((unsigned char *)value.bytes)[children.members[index].has_offset] = true;
    else if (index > children.member_count && random_below(random, 4) == 0)
        memcpy(items, items + (index - children.member_count) * children.item_size, children.item_size);
    else if (child.type)
        spoil_value(child.type, (void *)child.bytes, random);
}

void spoil_value(const struct tenon_type *type, void *value, uint64_t *random)
{
    struct tenon_value held = tenon_resolve(tenon_held(type, value));
    unsigned char *bytes = (unsigned char *)held.bytes;

    if (type->storage == TENON_STORE_UNION && random_below(random, 4) == 0)
        memset(value, 0, type->choice->tag_size);
    else if (held.presence != TENON_IS_HELD || held.type->storage == TENON_STORE_NOTHING)
        return;
    else if (held.type->storage == TENON_STORE_BOOL)
        *bytes = !*bytes;
    else if (held.type->storage == TENON_STORE_STRING)
        spoil_text(bytes, random);
    else if (held.type->storage < TENON_STORE_RAW)
        tenon_store_integer(bytes, held.type->size, random_next(random) >> random_below(random, 64));
    else
        spoil_container(held, random);
}
