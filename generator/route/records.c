/* Object schemas that are put together from members whose schemas are ready. */
#include "route/lowering.h"
#include "tenon/gen/shape.h"

struct record open_record(struct arena *arena)
{
    return (struct record){node_object(arena), node_array(arena), node_array(arena)};
}

void add_member(struct draft *draft, struct record *record, struct tenon_string key,
                const struct node *schema, bool required)
{
    draft->lowering->size += key.size + 4;
    if (required)
        node_push(draft->arena, record->required, node_string(draft->arena, key));
    if (schema) {
        node_add_key(draft->arena, record->properties, key, schema);
        node_push(draft->arena, record->ordering, node_string(draft->arena, key));
    }
}

static void add_filler(struct draft *draft, struct record *record)
{
    struct draft filler = open_draft(draft->lowering, draft->type, same_value(draft));

    add_finding(
        draft, FINDING_RESHAPED, "filled-object", "properties", draft->type->origin->at,
        "the route refuses an object with no properties, so it is sent an optional one that means nothing");
    put_types(&filler, TENON_JSON_BOOLEAN);
    add_sentence(&filler, "Leave this out: the object is empty.");
    add_member(draft, record, string_of(TENON_FILLER_KEY), close_draft(&filler), false);
}

void put_record(struct draft *draft, struct record *record)
{
    if (record->properties->children.count == 0 && (draft->lowering->shapes & TENON_SHAPE_FILLER))
        add_filler(draft, record);

    bool has_properties = record->properties->children.count > 0;

    if (has_properties || !can(draft, CAN_ANY_VALUE))
        put(draft, "properties", record->properties);
    if (record->required->children.count > 0 || (draft->lowering->shapes & TENON_SHAPE_NULLS))
        put(draft, "required", record->required);
    if (has_properties && draft->lowering->capabilities->needs_ordering)
        put(draft, "propertyOrdering", record->ordering);
}

void close_object(struct draft *draft)
{
    if (can(draft, CAN_CLOSE))
        put(draft, "additionalProperties", node_boolean(draft->arena, false));
}

void put_holder(struct draft *draft, const struct node *key, const struct node *value)
{
    struct record record = open_record(draft->arena);

    if (key)
        add_member(draft, &record, string_of("key"), key, true);
    add_member(draft, &record, string_of("value"), value, true);
    put_types(draft, TENON_JSON_OBJECT);
    put_record(draft, &record);
    close_object(draft);
}
