#include "model/merge/conjunction.h"

#include "model/values.h"

static void add_root(struct survey *survey, struct conjunction *conjunction, const struct schema *root)
{
    schema_list flat = {0};

    LIST_PUSH(survey->arena, conjunction->roots, root);
    conjunction->json_types &= possible_types(survey, root);
    flatten(survey, root, &flat);
    for (size_t i = 0; i < flat.count; i++)
        LIST_PUSH(survey->arena, conjunction->parts, (struct part){.schema = flat.items[i], .copies = 1});
}

/* A place that only conditionals declare holds what any of them describes. */
static unsigned conditional_types(struct survey *survey, const conditional_list *conditionals)
{
    unsigned types = conditionals->count ? 0 : TENON_JSON_ANY;

    for (size_t i = 0; i < conditionals->count; i++)
        types |= conditionals->items[i].is_test ? TENON_JSON_ANY
                                                : possible_types(survey, conditionals->items[i].schema);
    return types;
}

struct conjunction conjoin(struct survey *survey, const struct place *place)
{
    struct conjunction conjunction = {.conditionals = place->conditionals, .json_types = TENON_JSON_ANY};

    if (place->schemas.count == 0)
        conjunction.json_types = conditional_types(survey, &place->conditionals);
    start_walk(survey);
    for (size_t i = 0; i < place->schemas.count; i++)
        add_root(survey, &conjunction, place->schemas.items[i]);
    return conjunction;
}

struct conjunction take_branch(struct survey *survey, const struct conjunction *conjunction, size_t part,
                               const schema_list *branches, size_t branch)
{
    struct conjunction taken = {.conditionals = conjunction->conditionals,
                                .json_types = conjunction->json_types};

    for (size_t i = 0; i < conjunction->roots.count; i++)
        LIST_PUSH(survey->arena, taken.roots, conjunction->roots.items[i]);
    start_walk(survey);
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        struct part copy = conjunction->parts.items[i];

        visit(survey, copy.schema);
        if (__builtin_mul_overflow(copy.copies, branches->count, &copy.copies))
            copy.copies = SIZE_MAX;
        copy.any_of_settled |= i == part && branches == &copy.schema->any_of;
        copy.one_of_settled |= i == part && branches == &copy.schema->one_of;
        LIST_PUSH(survey->arena, taken.parts, copy);
    }
    add_root(survey, &taken, branches->items[branch]);
    return taken;
}

static void gather_each(struct survey *survey, const schema_list *schemas, bool is_test,
                        conditional_list *found)
{
    for (size_t i = 0; i < schemas->count; i++)
        gather_conditionals(survey, (struct conditional){schemas->items[i], is_test}, found);
}

static void gather_below(struct survey *survey, const struct part *part, bool is_test,
                         conditional_list *found)
{
    const struct schema *schema = part->schema;

    if (!part->any_of_settled)
        gather_each(survey, &schema->any_of, is_test, found);
    if (!part->one_of_settled)
        gather_each(survey, &schema->one_of, is_test, found);
    gather_conditionals(survey, (struct conditional){schema->condition, true}, found);
    gather_conditionals(survey, (struct conditional){schema->then_schema, is_test}, found);
    gather_conditionals(survey, (struct conditional){schema->else_schema, is_test}, found);
    for (size_t i = 0; i < schema->dependents.count; i++)
        gather_conditionals(survey, (struct conditional){schema->dependents.items[i].schema, is_test}, found);
}

void gather_conditionals(struct survey *survey, struct conditional from, conditional_list *found)
{
    if (!from.schema || !visit(survey, from.schema))
        return;
    LIST_PUSH(survey->arena, *found, from);
    gather_each(survey, &from.schema->all_of, from.is_test, found);
    gather_below(survey, &(struct part){.schema = from.schema}, from.is_test, found);
}

conditional_list find_conditionals(struct survey *survey, const struct conjunction *conjunction,
                                   unsigned json_types)
{
    conditional_list found = {0};
    size_t kept = 0;

    start_walk(survey);
    for (size_t i = 0; i < conjunction->parts.count; i++)
        visit(survey, conjunction->parts.items[i].schema);
    for (size_t i = 0; i < conjunction->parts.count; i++)
        gather_below(survey, &conjunction->parts.items[i], false, &found);
    for (size_t i = 0; i < conjunction->conditionals.count; i++)
        gather_conditionals(survey, conjunction->conditionals.items[i], &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct schema *schema = found.items[i].schema;

        if (!schema->values && (locally_constrained_types(schema) & json_types))
            found.items[kept++] = found.items[i];
    }
    found.count = kept;
    return found;
}

bool part_constrains(const struct part *part, unsigned json_types)
{
    const struct schema *schema = part->schema;

    return (locally_constrained_types(schema) & json_types) ||
           (schema->any_of.count && !part->any_of_settled) || (schema->one_of.count && !part->one_of_settled);
}

/* The one schema of the list that matters, or NULL. Constraints matter most, then a type. */
static const struct schema *only_one_that_matters(struct survey *survey, const schema_list *schemas,
                                                  unsigned json_types)
{
    const struct schema *constraining = NULL, *typed = NULL;

    for (size_t i = 0; i < schemas->count; i++) {
        const struct schema *schema = schemas->items[i];

        if (constrained_types(survey, schema) & json_types) {
            if (constraining)
                return NULL;
            constraining = schema;
        } else if (!typed && possible_types(survey, schema) != TENON_JSON_ANY) {
            typed = schema;
        }
    }
    return constraining ? constraining : typed || schemas->count != 1 ? typed : schemas->items[0];
}

static const struct schema *innermost(struct survey *survey, const struct schema *schema, unsigned json_types)
{
    while (!part_constrains(&(struct part){.schema = schema}, json_types)) {
        const struct schema *inner = only_one_that_matters(survey, &schema->all_of, json_types);

        /* An inline part has no better name than the schema around it. */
        if (!inner || (inner->parent == schema && inner->all_of.count == 0))
            break;
        schema = inner;
    }
    return schema;
}

const struct schema *find_origin(struct survey *survey, const struct conjunction *conjunction,
                                 unsigned json_types, const struct schema *otherwise)
{
    const schema_list *roots = &conjunction->roots;

    if (roots->count == 0)
        return conjunction->conditionals.count ? conjunction->conditionals.items[0].schema : otherwise;

    /* Later roots refine earlier ones: a derived schema its base, a branch its union. */
    const struct schema *last = roots->items[roots->count - 1];

    for (size_t i = roots->count; i-- > 0 && last->place != PLACE_BRANCH;)
        if (constrained_types(survey, roots->items[i]) & json_types)
            return innermost(survey, roots->items[i], json_types);
    return innermost(survey, last, json_types);
}

static size_t count_telling_parts(const struct conjunction *conjunction)
{
    size_t count = 0;

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        count += part->schema->json_types != TENON_JSON_ANY || part_constrains(part, TENON_JSON_ANY);
    }
    return count;
}

const struct schema *find_named_origin(struct survey *survey, const struct conjunction *conjunction,
                                       unsigned json_types)
{
    const schema_list *roots = &conjunction->roots;
    const struct schema *named =
        roots->count ? innermost(survey, roots->items[roots->count - 1], TENON_JSON_ANY) : NULL;

    if (!named || named->place != PLACE_DEFINITION || named == roots->items[0] ||
        conjunction->conditionals.count)
        return NULL;

    /* This only serves names, and must not count against the limit on work. */
    size_t visits = survey->visits;
    struct conjunction own = conjoin(survey, &(struct place){.schemas = {&named, 1, 1}});

    survey->visits = visits;
    return count_telling_parts(&own) == count_telling_parts(conjunction)
               ? find_origin(survey, &own, json_types, named)
               : NULL;
}

void add_conjunction_key(struct text *key, const struct conjunction *conjunction, unsigned json_types)
{
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        if (part_constrains(part, json_types) || part->schema->annotations.format)
            text_printf(key, " %zu%s%s", part->schema->index, part->any_of_settled ? "a" : "",
                        part->one_of_settled ? "o" : "");
    }
    for (size_t i = 0; i < conjunction->conditionals.count; i++) {
        const struct conditional *conditional = &conjunction->conditionals.items[i];

        text_printf(key, "%c%zu", conditional->is_test ? '?' : '+', conditional->schema->index);
    }
}

struct annotations place_annotations(struct survey *survey, const struct place *place)
{
    struct annotations annotations = {0};

    for (size_t i = place->schemas.count; i-- > 0;)
        fill_annotations(&annotations, annotations_of(survey, place->schemas.items[i]));
    if (place->schemas.count == 0 && place->conditionals.count > 0)
        annotations.description = annotations_of(survey, place->conditionals.items[0].schema)->description;
    return annotations;
}

static const struct node *intersect(struct arena *arena, const struct node *values, const struct node *others)
{
    struct node *common = node_array(arena);
    struct table set = {0};

    for (size_t i = 0; i < others->children.count; i++)
        add_to_set(arena, &set, others->children.items[i].value);
    for (size_t i = 0; i < values->children.count; i++)
        if (is_in_set(arena, &set, values->children.items[i].value))
            node_push(arena, common, values->children.items[i].value);
    common->at = values->at;
    return common;
}

static const struct node *distinct(struct arena *arena, const struct node *values, unsigned json_types)
{
    struct node *kept = node_array(arena);
    struct table seen = {0};

    for (size_t i = 0; i < values->children.count; i++) {
        const struct node *value = values->children.items[i].value;

        if ((node_json_type(value) & json_types) && add_to_set(arena, &seen, value))
            node_push(arena, kept, value);
    }
    kept->at = values->at;
    return kept;
}

const struct node *common_values(struct arena *arena, const struct conjunction *conjunction,
                                 unsigned json_types)
{
    const struct node *common = NULL;

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct node *values = conjunction->parts.items[i].schema->values;

        if (values)
            common = common ? intersect(arena, common, values) : distinct(arena, values, json_types);
    }
    return common;
}
