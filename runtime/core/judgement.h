/* What comes before a payload is read, whether by the lane or by the engine. */
#ifndef TENON_JUDGEMENT_H
#define TENON_JUDGEMENT_H

#include "rules/rules.h"
#include "tenon/gen/read.h"

TENON_INLINE const char *tenon_find_misuse(const struct tenon_definition *definition,
                                           const struct tenon_parser *parser, const char *json, size_t size,
                                           const void *out)
{
    if (!out)
        return "the output is NULL";
    if (!json && size)
        return "the payload is NULL, but its size is not 0";
    if ((unsigned)parser->route >= TENON_ROUTE_COUNT)
        return "the parser's route is none of enum tenon_route";
    if (definition->rules)
        return definition->rule_runner->find_misuse(definition, parser);
    return parser->settings && parser->settings->count ? TENON_UNNAMED_SETTING : NULL;
}

/* A payload that lies in the parser's free memory is stepped over. */
TENON_INLINE struct tenon_memory tenon_free_memory(const struct tenon_parser *parser, const char *json,
                                                   size_t size)
{
    struct tenon_memory memory = {parser->memory, parser->memory};
    uintptr_t start = (uintptr_t)parser->memory, place = (uintptr_t)json - start;
    size_t low = parser->used, high = parser->capacity;

    if (place < high && place + size > low) {
        if (place > low && place - low + place + size > high)
            high = place;
        else
            low = place + size;
    }
    low += (0 - (start + low)) % TENON_ALIGNMENT;
    if (low < high) {
        memory.low += low;
        memory.high = memory.low + (high - low) / TENON_ALIGNMENT * TENON_ALIGNMENT;
    }
    return memory;
}

static inline bool tenon_is_too_large(const struct tenon_definition *definition,
                                      const struct tenon_parser *parser, size_t size)
{
    return size > definition->max_output_bytes ||
           (parser->max_output_bytes && size > parser->max_output_bytes);
}

TENON_INLINE struct tenon_judgement tenon_begin_judgement(const struct tenon_definition *definition,
                                                          struct tenon_parser *parser, const char *json,
                                                          size_t size, const void *out)
{
    struct tenon_work work = {0, TENON_LEAST_WORK, {json, size}, NULL, 0, 0, 0, 0};
    struct tenon_judgement judgement = {definition, parser, tenon_free_memory(parser, json, size),
                                        out,        false,  false,
                                        false,      true,   false,
                                        work,       NULL,   false};

    if (tenon_is_edition_1(&judgement)) {
        judgement.sees_defaults = false;
        judgement.work.budget = tenon_work_budget(size);
        judgement.work.uncounted.data = NULL;
    }
    return judgement;
}

#endif
