#include "tools/corpus/site.h"

enum {
    NEAR_SURROUNDINGS = 6
};

/* Values above that depth are the smallest. */
struct variation {
    enum sample_size size;
    size_t depth;
};

static const struct site *new_site(struct sampler *sampler, struct site site)
{
    struct site *copy = NEW(sampler->arena, struct site);

    *copy = site;
    copy->depth = site.parent ? site.parent->depth + (site.step != SITE_BRANCH) : 0;
    return copy;
}

const struct site *root_site(struct sampler *sampler)
{
    return new_site(sampler, (struct site){.type = sampler->entry->root, .step = SITE_ROOT, .path = ""});
}

static const struct site *key_site(struct sampler *sampler, const struct site *object,
                                   const struct type *type, struct tenon_string key, const char *path)
{
    return new_site(
        sampler, (struct site){.parent = object, .type = type, .step = SITE_KEY, .key = key, .path = path});
}

const struct site *member_site(struct sampler *sampler, const struct site *object,
                               const struct member *member)
{
    return key_site(sampler, object, member->type, member->key,
                    pointer_to_key(sampler->arena, object->path, member->key));
}

const struct site *class_site(struct sampler *sampler, const struct site *object,
                              const struct key_class *class)
{
    struct tenon_string key = sample_key(sampler, object->type, class, NULL);

    return key_site(sampler, object, class->type, key, arena_printf(sampler->arena, "%s/*", object->path));
}

const struct site *item_site(struct sampler *sampler, const struct site *array, size_t index)
{
    const struct array_facet *facet = &array->type->array;
    struct site site = {.parent = array, .type = facet->items, .step = SITE_ITEM, .index = index};

    if (index < facet->prefix.count) {
        site.type = facet->prefix.items[index].type;
        site.path = arena_printf(sampler->arena, "%s/%zu", array->path, index);
    } else {
        site.path = arena_printf(sampler->arena, "%s/*", array->path);
    }
    return site.type ? new_site(sampler, site) : NULL;
}

const struct site *branch_site(struct sampler *sampler, const struct site *choice, size_t index)
{
    return new_site(sampler, (struct site){.parent = choice,
                                           .type = choice->type->choice.branches.items[index].type,
                                           .step = SITE_BRANCH,
                                           .path = choice->path});
}

site_list child_sites(struct sampler *sampler, const struct site *site)
{
    const struct type *type = site->type;
    site_list sites = {0};

    for (size_t i = 0; i < type->object.members.count; i++)
        LIST_PUSH(sampler->arena, sites, member_site(sampler, site, &type->object.members.items[i]));
    for (size_t i = 0; i < type->object.classes.count; i++)
        LIST_PUSH(sampler->arena, sites, class_site(sampler, site, &type->object.classes.items[i]));
    for (size_t i = 0; i < type->array.prefix.count + (type->array.items != NULL); i++)
        LIST_PUSH(sampler->arena, sites, item_site(sampler, site, i));
    for (size_t i = 0; i < type->choice.branches.count; i++)
        LIST_PUSH(sampler->arena, sites, branch_site(sampler, site, i));
    return sites;
}

/* Gives the holder the child if it lacks one. NULL if it cannot have it. */
static struct trail *step_down(struct sampler *sampler, const struct site *site, struct trail *holder)
{
    if (!holder || site->step == SITE_BRANCH)
        return holder;
    if (site->step == SITE_KEY && !site->key.data)
        return NULL;
    if (site->step == SITE_KEY && !node_find(holder->node, site->key))
        holder->node = with_key(sampler->arena, holder->node, site->key, NULL);
    if (site->step == SITE_ITEM && site->index >= holder->node->children.count) {
        const struct node *before = resized(sampler, site->parent->type, holder->node, site->index);

        if (!before)
            return NULL;
        holder->node = with_child(sampler->arena, before, site->index, NULL);
    }

    struct trail *child = NEW(sampler->arena, struct trail);

    *child = trail_to_child(holder,
                            site->step == SITE_KEY ? position_of_key(holder->node, site->key) : site->index);
    return child;
}

static struct trail *find_way(struct sampler *sampler, const struct site *site, struct variation variation,
                              bool is_end)
{
    enum sample_size size = site->depth < variation.depth ? SAMPLE_SMALLEST : variation.size;
    struct trail *trail = site->parent
                              ? step_down(sampler, site, find_way(sampler, site->parent, variation, false))
                              : NEW(sampler->arena, struct trail);

    if (is_end || !trail)
        return trail;
    if (!trail->node || size == SAMPLE_RANDOM ||
        (site->step == SITE_BRANCH && !fits(sampler->auditor, site->type, trail->node)))
        trail->node = sample(sampler, site->type, size);
    return trail->node ? trail : NULL;
}

const struct node *embed(struct sampler *sampler, const struct site *site, const struct node *value,
                         unsigned surroundings)
{
    struct variation variation = {SAMPLE_RANDOM, 0};

    if (surroundings == 0)
        variation.size = SAMPLE_SMALLEST;
    else if (surroundings <= NEAR_SURROUNDINGS)
        variation.depth = site->depth ? site->depth - 1 : 0;
    else if (surroundings == NEAR_SURROUNDINGS + 1)
        variation.size = SAMPLE_FULLEST;

    const struct trail *trail = find_way(sampler, site, variation, true);

    return trail ? replace_at(sampler->arena, trail, value) : NULL;
}
