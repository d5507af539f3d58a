#include "model/merge/builder.h"

/* A unit is a schema taking part in a conjunction; a type costs as many as its memory is worth. */
enum {
    MAX_WORK = 8 * 1000 * 1000,
    WORK_PER_TYPE = 16
};

struct builder *builder_new(struct diagnostics *diagnostics, const struct definition *definition)
{
    struct arena *arena = diagnostics->arena;
    struct builder *builder = NEW(arena, struct builder);

    builder->arena = arena;
    builder->diagnostics = diagnostics;
    builder->survey = survey_new(arena, definition->schemas.count);
    builder->open = definition->options.open;
    builder->checks = NEW_ARRAY(arena, struct type *, definition->schemas.count);
    return builder;
}

struct type *new_type(struct builder *builder, enum type_kind kind, unsigned json_types,
                      const struct schema *origin)
{
    struct type *type = NEW(builder->arena, struct type);

    builder->work += WORK_PER_TYPE;
    type->kind = kind;
    type->json_types = json_types;
    type->origin = origin;
    if (kind != TYPE_CHECK)
        type->annotations = *annotations_of(builder->survey, origin);
    type->string.length.max = UNBOUNDED;
    type->object.count.max = UNBOUNDED;
    type->array.count.max = UNBOUNDED;
    return type;
}

bool is_exhausted(struct builder *builder, const struct schema *at)
{
    if (builder->work + builder->survey->visits <= MAX_WORK)
        return false;
    if (builder->diagnostics->error_count == 0) {
        report_error(builder->diagnostics, at->at, "too-many-types",
                     "merging these schemas gives too many different types");
        report_note(builder->diagnostics, (struct span){0},
                    "list the combinations that you need as the branches of one union");
    }
    return true;
}

struct slot {
    struct type *type;
    size_t circumstances;
};

struct type **type_slot(struct builder *builder, const struct text *key, size_t circumstances)
{
    struct slot *slot = table_get(&builder->types, key->data, key->size);

    if (!slot) {
        slot = arena_copy(builder->arena, &(struct slot){NULL, circumstances}, sizeof *slot);
        table_put(builder->arena, &builder->types, key->data, key->size, slot);
    }
    if (slot->type && slot->circumstances != circumstances)
        slot->type->is_unsettled = true;
    return &slot->type;
}
