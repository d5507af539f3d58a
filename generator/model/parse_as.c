#include "model/model.h"

enum tenon_status parse_growing(struct arena *arena, const struct tenon_definition *definition,
                                struct tenon_parser *parser, struct tenon_string json, void *value)
{
    /* The bound on memory is for the worst payload, and far above what most need. */
    for (;;) {
        tenon_parser_reset(parser);

        enum tenon_status status = tenon_parse(definition, parser, json.data, json.size, value);

        if (status != TENON_OUT_OF_MEMORY)
            return status;
        parser->capacity = 512 + 2 * (parser->capacity > json.size ? parser->capacity : json.size);
        parser->memory = arena_alloc(arena, parser->capacity, 1);
    }
}

enum tenon_status parse_as(struct arena *arena, const struct model *model, const struct type *type,
                           struct tenon_string json, struct tenon_parser *parser, void **value)
{
    struct tenon_definition definition = *model->parser;

    definition.root = descriptor_of(model, type);
    definition.size = type->size;
    definition.rules = NULL;
    *value = arena_alloc(arena, 1, type->size);
    tenon_parser_init(parser, NULL, 0);
    return parse_growing(arena, &definition, parser, json, *value);
}
