/* A definition that is ready to judge payloads in this process, with the user's hooks if there are any. */
#ifndef GENERATOR_JUDGE_H
#define GENERATOR_JUDGE_H

#include "driver/compile.h"

struct judge_options {
    const char *hooks;          /* a C file, or NULL for the one that the definition names */
    bool schema_only;           /* leaves out rules, hooks and evidence */
    bool compiled;              /* runs the generated source, fast lane included, even without hooks */
    bool replays_without_hooks; /* as a receipt says that it was made */
};

struct judge {
    const struct entry *entry;
    const struct tenon_definition *definition; /* for tenon_parse, which fills definition->size bytes */
    void *library;                             /* what $CC built, or NULL */
    bool schema_only;
    bool skips_hooks; /* there are some, but the replay leaves them out */
};

/* False after an error, such as hooks that exist but whose file is not named. Nothing is then open. */
bool open_judge(struct diagnostics *diagnostics, const struct entry *entry,
                const struct judge_options *options, struct judge *judge);

/* The same for each entry of a model. They share one library, so close only the first. NULL after an error.
 */
struct judge *open_judges(struct diagnostics *diagnostics, const struct model *model,
                          const struct judge_options *options);

/* compile_protocol, around the judge's definition. */
const struct tenon_protocol *judge_protocol(struct diagnostics *diagnostics, const struct judge *judge,
                                            enum tenon_route wanted);

/* Ends the life of the definition, and of any violation's text. */
void close_judge(struct judge *judge);

#endif
