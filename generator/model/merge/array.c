/* Merges what several schemas say of an array's items. */
#include "model/merge/builder.h"

static const struct schema *schema_of_item(const struct schema *array, size_t index)
{
    return index < array->prefix_items.count ? array->prefix_items.items[index] : array->items;
}

/* SIZE_MAX stands for the items after the prefix. */
static struct place place_of_item(struct builder *builder, const struct conjunction *conjunction,
                                  const conditional_list *conditionals, size_t index)
{
    struct place place = {0};

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct schema *item = schema_of_item(conjunction->parts.items[i].schema, index);

        if (item)
            LIST_PUSH(builder->arena, place.schemas, item);
    }
    builder->work += conjunction->parts.count + conditionals->count;
    /* An array's items stay open to any value unless something says otherwise at all times. */
    if (builder->open || (place.schemas.count == 0 && conjunction->roots.count))
        return place;
    for (size_t i = 0; i < conjunction->parts.count; i++)
        if (conjunction->parts.items[i].schema->contains)
            LIST_PUSH(builder->arena, place.conditionals,
                      (struct conditional){conjunction->parts.items[i].schema->contains, true});
    for (size_t i = 0; i < conditionals->count; i++) {
        const struct schema *array = conditionals->items[i].schema, *item = schema_of_item(array, index);
        bool is_test = conditionals->items[i].is_test || (index == SIZE_MAX && array->prefix_items.count);

        if (item || is_test)
            LIST_PUSH(builder->arena, place.conditionals, (struct conditional){item ? item : array, is_test});
    }
    return place;
}

void fill_array(struct builder *builder, struct type *type, const struct conjunction *conjunction)
{
    conditional_list conditionals = find_conditionals(builder->survey, conjunction, TENON_JSON_ARRAY);
    struct array_facet *array = &type->array;
    size_t prefix_count = 0;

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct schema *schema = conjunction->parts.items[i].schema;

        prefix_count = schema->prefix_items.count > prefix_count ? schema->prefix_items.count : prefix_count;
        if (schema->unevaluated_items && !admits_anything(builder->survey, schema->unevaluated_items))
            assert_schema(builder, type, schema);
    }
    for (size_t i = 0; i < prefix_count && !is_exhausted(builder, type->origin); i++) {
        struct place place = place_of_item(builder, conjunction, &conditionals, i);
        struct member item = {.type = type_for(builder, &place, type->origin),
                              .required = i < array->count.min};

        item.at = place.schemas.count ? place.schemas.items[0]->at : type->origin->at;
        item.annotations = place_annotations(builder->survey, &place);
        item.annotations.fallback = NULL;
        LIST_PUSH(builder->arena, array->prefix, item);
    }
    if (prefix_count > 0 && array->count.max <= prefix_count)
        return;

    struct place rest = place_of_item(builder, conjunction, &conditionals, SIZE_MAX);
    struct type *items = type_for(builder, &rest, type->origin);

    array->implicit_items = rest.schemas.count == 0 && rest.conditionals.count == 0;
    if (array->implicit_items)
        items->named_origin = type->named_origin;
    array->items = prefix_count > 0 && items->kind == TYPE_NEVER ? NULL : items;
}
