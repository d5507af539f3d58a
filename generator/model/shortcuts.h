/* Works out which shortcuts the engine may take through a type. */
#ifndef GENERATOR_MODEL_SHORTCUTS_H
#define GENERATOR_MODEL_SHORTCUTS_H

#include "model/words.h"
#include "tenon/gen/shortcut.h"

/* What a descriptor's table points at in the generator: the runtime's part, and the sizes of its arrays. */
struct shortcut_table {
    struct tenon_shortcut_table runtime;
    struct word_table hashed;
};

/* Sets the shortcut and the table. The descriptors of its members are complete but for those. */
void plan_shortcuts(struct arena *arena, struct tenon_type *descriptor);

/* For a member that has been given a fallback since. */
void note_fallback(const struct tenon_type *record, size_t member);

static inline const struct shortcut_table *shortcut_table_of(const struct tenon_type *descriptor)
{
    return (const struct shortcut_table *)descriptor->table;
}

#endif
