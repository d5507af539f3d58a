/* What an attempt was asked under and answered by: one name along each dimension. */
#ifndef GENERATOR_ORIGIN_H
#define GENERATOR_ORIGIN_H

#include "support/table.h"
#include "tenon/tenon_log_line.h"
#include "view.h"

enum dimension {
    BY_CONTRACT,
    BY_VERSION,
    BY_PROMPT,
    BY_ROUTE,
    BY_MODEL,
    BY_RELEASE,
    DIMENSION_COUNT
};

extern const char *const dimension_names[DIMENSION_COUNT];

struct origin {
    const char *names[DIMENSION_COUNT]; /* empty where the log does not say */
    const char *instructions;           /* their digest stands in where the contract has none of the prompt */
    bool awaits_contract;               /* the contract's digest stands in for the prompt's */
};

/* Set arena and leave the rest zero. */
struct origins {
    struct arena *arena;
    struct table by_contract; /* their prompts: a line may leave its contract to another line */
    struct tenon_view view;
    struct tenon_bytes version, release;
};

/* The names live as long as the line, and until the next call. */
struct origin origin_of(struct origins *origins, const struct tenon_log_line *line);

/* Call it once every line has been read. */
void complete_origin(const struct origins *origins, struct origin *origin);
void free_origins(struct origins *origins);

#endif
