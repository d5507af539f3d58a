#include "load/subschemas.h"

#include <string.h>

#include "tenon/gen/descriptor.h"

static void add_slot(struct arena *arena, slot_list *slots, const struct schema **slot)
{
    if (*slot)
        LIST_PUSH(arena, *slots, slot);
}

static void add_slots(struct arena *arena, slot_list *slots, schema_list list)
{
    for (size_t i = 0; i < list.count; i++)
        add_slot(arena, slots, &list.items[i]);
}

void list_same_value_subschemas(struct arena *arena, struct schema *schema, slot_list *slots)
{
    add_slots(arena, slots, schema->all_of);
    add_slots(arena, slots, schema->any_of);
    add_slots(arena, slots, schema->one_of);
    add_slot(arena, slots, &schema->then_schema);
    add_slot(arena, slots, &schema->else_schema);
    for (size_t i = 0; i < schema->dependents.count; i++)
        add_slot(arena, slots, &schema->dependents.items[i].schema);
    add_slot(arena, slots, &schema->negated);
    add_slot(arena, slots, &schema->condition);
}

void list_subschemas(struct arena *arena, struct schema *schema, slot_list *slots)
{
    list_same_value_subschemas(arena, schema, slots);
    for (size_t i = 0; i < schema->properties.count; i++)
        add_slot(arena, slots, &schema->properties.items[i].schema);
    for (size_t i = 0; i < schema->pattern_properties.count; i++)
        add_slot(arena, slots, &schema->pattern_properties.items[i].schema);
    add_slot(arena, slots, &schema->additional_properties);
    add_slot(arena, slots, &schema->unevaluated_properties);
    add_slot(arena, slots, &schema->property_names);
    add_slots(arena, slots, schema->prefix_items);
    add_slot(arena, slots, &schema->items);
    add_slot(arena, slots, &schema->unevaluated_items);
    add_slot(arena, slots, &schema->contains);
}

void clear_schema(struct schema *schema)
{
    memset(schema, 0, sizeof *schema);
    schema->step = string_of("");
    schema->json_types = TENON_JSON_ANY;
    schema->length.max = schema->property_count.max = schema->item_count.max = UNBOUNDED;
    schema->contains_count.min = 1;
    schema->contains_count.max = UNBOUNDED;
}

void copy_identity(struct schema *to, const struct schema *from)
{
    to->index = from->index;
    to->node = from->node;
    to->at = from->at;
    to->parent = from->parent;
    to->place = from->place;
    to->step = from->step;
}
