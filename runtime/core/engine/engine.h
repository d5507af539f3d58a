/* What the rest of the core asks of the engine. */
#ifndef TENON_ENGINE_H
#define TENON_ENGINE_H

#include "report/report.h"
#include "tenon/gen/shortcut.h"

#define TENON_REPEAT_MESSAGE "expected each key only once"
#define TENON_KEY_NAME_MESSAGE "expected a key that fits \"propertyNames\""
#define TENON_NO_ITEM_MESSAGE "expected no item at this place"
#define TENON_PAIRS_MESSAGE "expected a list of {\"key\": a string, \"value\": its value}"
#define TENON_WRAPPER_MESSAGE "expected the answer inside {\"value\": ...}, with no other key"

/* How well a value fits a type, from worst to best. */
enum tenon_fit {
    TENON_FIT_UNKNOWN,   /* memory or the work budget ran out, as the judgement says: give up */
    TENON_FIT_NONE,      /* a violation of syntax or structure */
    TENON_FIT_STRUCTURE, /* semantic violations alone */
    TENON_FIT_WHOLE
};

/*
 * Tries canonical text, which needs no padding, against a type. It reports and stores nothing, gives back the
 * memory that it took, and is paid for from the judgement's work budget.
 */
enum tenon_fit tenon_fit_text(struct tenon_judgement *judgement, const struct tenon_type *type,
                              const char *text, size_t size);

/* tag.c. The generator works these out for a type's table. */
struct tenon_key_demands tenon_demands_of(const struct tenon_object_rules *rules);

/* The most bytes that a string may have, or SIZE_MAX. */
size_t tenon_text_limit(const struct tenon_definition *definition, const struct tenon_parser *parser);

/* Pays for reading so many bytes again. False, with too_complex set, once the budget is spent. */
bool tenon_spend_work(struct tenon_judgement *judgement, size_t bytes);

/* What cost no more than this is worked out again, so that it pushes nothing costly out of a cache. */
#define TENON_CHEAP_WORK 128

/* Names a type to the memo. */
static inline uint32_t tenon_type_number(const struct tenon_judgement *judgement,
                                         const struct tenon_type *type)
{
    return type->serial - judgement->definition->root->serial;
}

/* What the memo keeps of a trial: the fit, and a number below 2^30. */
static inline uint32_t tenon_finding(enum tenon_fit fit, size_t number)
{
    return (uint32_t)number << 2 | (uint32_t)fit;
}

static inline enum tenon_fit tenon_fit_found(uint32_t finding)
{
    return (enum tenon_fit)(finding & 3);
}

static inline size_t tenon_number_found(uint32_t finding)
{
    return finding >> 2;
}

#endif
