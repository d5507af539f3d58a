#include "model/model.h"

enum tenon_status parse_as(struct arena *arena, const struct model *model, const struct type *type,
                           struct tenon_string json, struct tenon_parser *parser, void **value)
{
    struct tenon_definition definition = *model->parser;
    enum tenon_status status = TENON_OUT_OF_MEMORY;

    definition.root = &model->descriptors[type->index];
    definition.size = type->size;
    definition.rules = NULL;
    *value = arena_alloc(arena, 1, type->size);
    /* The bound on memory is for the worst payload, and far above what most need. */
    for (size_t size = 512 + 2 * json.size; status == TENON_OUT_OF_MEMORY; size *= 4) {
        tenon_parser_init(parser, arena_alloc(arena, size, 1), size);
        status = tenon_parse(&definition, parser, json.data, json.size, *value);
    }
    return status;
}
