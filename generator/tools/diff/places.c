/* Walks two models' types together, place by place. */
#include "tools/diff/comparison.h"

enum {
    MAX_UNLIKE_PAIRS =
        100 * 1000 /* of branches; after that, each is compared with the next unpaired one alone */
};

struct walk {
    struct comparison *comparison;
    LIST(struct pair) queue;
    struct table queued; /* by the two types, so that a shared or recursive one is compared once */
    size_t unlike_pairs;
};

static struct sampler *sampler_of(const struct walk *walk, enum age age)
{
    return walk->comparison->sides[age].sampler;
}

static void enqueue(struct walk *walk, enum age age, const struct site *own, const struct site *other)
{
    if (!own || !other)
        return;

    struct pair pair = {{age == OLDER ? own : other, age == OLDER ? other : own}};
    const struct type *types[] = {pair.sites[OLDER]->type, pair.sites[NEWER]->type};

    if (table_add(walk->comparison->arena, &walk->queued, types, sizeof types))
        LIST_PUSH(walk->comparison->arena, walk->queue, pair);
}

/* A key is paired with its twin, or with the class that takes it on the other side. */
static void enqueue_members(struct walk *walk, const struct pair *objects, enum age age)
{
    const struct site *own = objects->sites[age], *other = objects->sites[other_age(age)];
    struct sampler *sampler = sampler_of(walk, age), *other_sampler = sampler_of(walk, other_age(age));

    for (size_t i = 0; i < own->type->object.members.count; i++) {
        const struct member *member = &own->type->object.members.items[i];
        const struct member *twin = member_named(other_sampler->auditor, other->type, member->key);
        const struct key_class *class = twin ? NULL : class_of_key(other->type, member->key);

        if (twin || class)
            enqueue(walk, age, member_site(sampler, own, member),
                    member_site(other_sampler, other,
                                twin ? twin : &(struct member){.key = member->key, .type = class->type}));
    }
}

static void enqueue_children(struct walk *walk, const struct pair *pair)
{
    const struct site *older = pair->sites[OLDER], *newer = pair->sites[NEWER];
    const struct array_facet *left = &older->type->array, *right = &newer->type->array;
    size_t prefix_count = left->prefix.count > right->prefix.count ? left->prefix.count : right->prefix.count;

    if (older->type->kind == TYPE_OBJECT && newer->type->kind == TYPE_OBJECT) {
        enqueue_members(walk, pair, OLDER);
        enqueue_members(walk, pair, NEWER);
    }
    for (size_t i = 0; i < older->type->object.classes.count; i++) {
        const struct key_class *class = &older->type->object.classes.items[i],
                               *twin = matching_class(newer->type, class);

        if (twin)
            enqueue(walk, OLDER, class_site(sampler_of(walk, OLDER), older, class),
                    class_site(sampler_of(walk, NEWER), newer, twin));
    }
    for (size_t i = 0; i <= prefix_count && i < left->count.max && i < right->count.max; i++)
        enqueue(walk, OLDER, item_site(sampler_of(walk, OLDER), older, i),
                item_site(sampler_of(walk, NEWER), newer, i));
}

/* The unions at a place, and the types that they choose between. */
struct alternatives {
    site_list leaves;
    struct type unions; /* holds their assertions alone */
};

static void gather_alternatives(struct sampler *sampler, const struct site *site, struct alternatives *found)
{
    const struct type *type = site->type;

    if (type->choice.branches.count == 0 && !type->is_empty && type->kind != TYPE_NULL)
        LIST_PUSH(sampler->arena, found->leaves, site);
    for (size_t i = 0; type->choice.branches.count && i < type->assertions.count; i++)
        LIST_PUSH(sampler->arena, found->unions.assertions, type->assertions.items[i]);
    for (size_t i = 0; i < type->choice.branches.count; i++)
        gather_alternatives(sampler, branch_site(sampler, site, i), found);
}

static const struct node *tag_of(struct sampler *sampler, const struct site *branch)
{
    struct tenon_string key =
        branch->step == SITE_BRANCH ? branch->parent->type->choice.discriminator : (struct tenon_string){0};
    const struct member *member = key.data ? member_named(sampler->auditor, branch->type, key) : NULL;

    return member ? member->type->values->children.items[0].value : NULL;
}

enum likeness {
    LIKE_BY_TAG,
    LIKE_THROUGHOUT,
    LIKE_BY_KIND,
    LIKE_BY_JSON_TYPE
};

static bool correspond(struct walk *walk, const struct site *older, const struct site *newer,
                       enum likeness likeness)
{
    const struct node *older_tag = tag_of(sampler_of(walk, OLDER), older),
                      *newer_tag = tag_of(sampler_of(walk, NEWER), newer);

    if (older_tag && newer_tag)
        return string_equal(older_tag->text, newer_tag->text);
    if (likeness == LIKE_BY_TAG || !(older->type->json_types & newer->type->json_types))
        return false;
    if (likeness == LIKE_THROUGHOUT)
        return are_alike(walk->comparison, older->type, newer->type);
    return likeness == LIKE_BY_JSON_TYPE || older->type->kind == newer->type->kind;
}

static void compare_leaves(struct walk *walk, const struct pair *place, const struct pair *leaves)
{
    const struct type *types[] = {leaves->sites[OLDER]->type, leaves->sites[NEWER]->type};
    difference_list differences = list_differences(walk->comparison, types);
    unsigned older_only = types[OLDER]->json_types & ~types[NEWER]->json_types,
             newer_only = types[NEWER]->json_types & ~types[OLDER]->json_types;
    struct difference retyped = {.message = "the type changed", .code = tenon_schema_mismatch};

    retyped.may_accept_more[OLDER] = !types[OLDER]->values && (older_only & ~(unsigned)TENON_JSON_NULL);
    retyped.may_accept_more[NEWER] = !types[NEWER]->values && (newer_only & ~(unsigned)TENON_JSON_NULL);
    LIST_PUSH(walk->comparison->arena, differences, retyped);
    report_differences(walk->comparison, place, types, differences);
    compare_surface(walk->comparison, place->sites[NEWER]->path, types[OLDER], types[NEWER]);
    compare_branch_names(walk->comparison, leaves);
    enqueue_children(walk, leaves);
}

/* Compares the alternatives that correspond, the surest first, and takes them off the lists. */
static void pair_up(struct walk *walk, const struct pair *place, site_list *older, site_list *newer)
{
    enum likeness first = older->count == 1 && newer->count == 1 ? LIKE_BY_JSON_TYPE : LIKE_BY_TAG;

    for (enum likeness likeness = first; likeness <= LIKE_BY_JSON_TYPE; likeness++) {
        for (size_t i = 0; i < older->count; i++) {
            for (size_t j = 0; older->items[i] && j < newer->count; j++) {
                if (newer->items[j] && correspond(walk, older->items[i], newer->items[j], likeness)) {
                    compare_leaves(walk, place, &(struct pair){{older->items[i], newer->items[j]}});
                    older->items[i] = newer->items[j] = NULL;
                } else if (newer->items[j] && likeness == LIKE_THROUGHOUT &&
                           ++walk->unlike_pairs > MAX_UNLIKE_PAIRS) {
                    break;
                }
            }
        }
    }
}

static void report_one_sided(struct walk *walk, const struct pair *place, enum age age,
                             const struct type *type, const struct node *value, const char *what)
{
    struct difference difference = {.value = value};
    const struct type *types[2] = {NULL, NULL};

    types[age] = type;
    difference.message =
        arena_printf(walk->comparison->arena, "%s is %s allowed", what, age == OLDER ? "no longer" : "now");
    difference.may_accept_more[age] = true;
    report_differences(walk->comparison, place, types, (difference_list){&difference, 1, 1});
}

static void report_unpaired(struct walk *walk, const struct pair *place, enum age age,
                            const site_list *leaves)
{
    struct arena *arena = walk->comparison->arena;
    const struct type *own = place->sites[age]->type, *other = place->sites[other_age(age)]->type;

    if (own->json_types & ~other->json_types & TENON_JSON_NULL)
        report_one_sided(walk, place, age, own, node_null(arena), "null");
    for (size_t i = 0; i < leaves->count; i++) {
        const struct site *leaf = leaves->items[i];

        if (!leaf || (takes_everything(other) && !(leaf->type->json_types & ~other->json_types)))
            continue;

        const struct node *tag = tag_of(sampler_of(walk, age), leaf),
                          *example = sample(sampler_of(walk, age), leaf->type, SAMPLE_SMALLEST);
        const char *what =
            tag ? arena_printf(arena, "the branch \"%s\"", tag->text.data)
                : arena_printf(arena, "a branch for %s", example ? node_kind_name(example->kind) : "a value");

        report_one_sided(walk, place, age, leaf->type, NULL, what);
    }
}

static void compare_place(struct walk *walk, const struct pair *place)
{
    const struct type *types[] = {place->sites[OLDER]->type, place->sites[NEWER]->type};
    struct alternatives found[2] = {0};
    const struct type *unions[] = {&found[OLDER].unions, &found[NEWER].unions};

    for (enum age age = OLDER; age <= NEWER; age++)
        gather_alternatives(sampler_of(walk, age), place->sites[age], &found[age]);
    pair_up(walk, place, &found[OLDER].leaves, &found[NEWER].leaves);
    for (enum age age = OLDER; age <= NEWER; age++)
        report_unpaired(walk, place, age, &found[age].leaves);
    report_differences(walk->comparison, place, types, list_assertion_differences(walk->comparison, unions));
}

void compare_places(struct comparison *comparison)
{
    struct walk walk = {.comparison = comparison};

    enqueue(&walk, OLDER, root_site(sampler_of(&walk, OLDER)), root_site(sampler_of(&walk, NEWER)));
    for (size_t i = 0; i < walk.queue.count; i++) {
        struct pair place = walk.queue.items[i];

        compare_place(&walk, &place);
    }
}
