#include "model/model.h"

#include "tenon/gen/readers.h"

const struct entry *find_entry(const struct model *model, const char *key)
{
    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];

        if (entry->key && key ? strcmp(entry->key, key) == 0 : entry->key == key)
            return entry;
    }
    return NULL;
}

struct tenon_definition parser_of_type(const struct entry *entry, const struct type *type)
{
    const struct definition *definition = entry->definition;

    return (struct tenon_definition){
        .root = descriptor_of(entry->model, type),
        .size = type->size,
        .max_output_bytes = (size_t)definition->max_output_bytes,
        .max_text_bytes = (size_t)definition->max_text_bytes,
        .max_depth = definition->max_depth,
        .rejects_control_characters = definition->rejects_control_characters,
        .edition = definition->options.edition,
        .reshaper = &tenon_full_reshaper,
        .second_attempt = &tenon_second_attempt,
        .vet_defaults = tenon_vet_defaults,
        .rule_runner = &tenon_rule_runner,
    };
}

enum tenon_status parse_growing(struct arena *arena, const struct tenon_definition *definition,
                                struct tenon_parser *parser, struct tenon_string json, void *value)
{
    /* The bound on memory is for the worst payload, and far above what most need. */
    parser->needs_all_violations = true;
    for (;;) {
        tenon_parser_reset(parser);

        enum tenon_status status = tenon_parse(definition, parser, json.data, json.size, value);

        if (status != TENON_OUT_OF_MEMORY)
            return status;
        parser->capacity = 512 + 2 * (parser->capacity > json.size ? parser->capacity : json.size);
        parser->memory = arena_alloc(arena, parser->capacity, 1);
    }
}

enum tenon_status parse_as(struct arena *arena, const struct entry *entry, const struct type *type,
                           struct tenon_string json, struct tenon_parser *parser, void **value)
{
    struct tenon_definition definition = parser_of_type(entry, type);

    *value = arena_alloc(arena, 1, type->size);
    tenon_parser_init(parser, NULL, 0);
    return parse_growing(arena, &definition, parser, json, *value);
}
