/* C names. Each comes from its own spelling or place in the source, and no edit passes it to another. */
#ifndef GENERATOR_NAMES_H
#define GENERATOR_NAMES_H

#include "names/c_types.h"

/*
 * Sets every C name of the model, its entries and their hooks, and its types. A name that C cannot take is
 * adjusted. Lists and entries of the same C type may share one tag.
 *
 * Some tags follow from others: TAG_tag is a union's enum, TAG_rest a tuple's list, and ENTRY_list the list
 * of entries beside an object's members. A map with no members is its own list: its c_entries is "items".
 */
void name_model(struct diagnostics *diagnostics, struct model *model, const char *name);

enum {
    KEY_WORD_COUNT = 3
};

/* What can follow NAME_ in the name of the entry that has the key, depending on its company. */
void list_key_words(struct arena *arena, const char *key, const char *words[KEY_WORD_COUNT]);

/* The name as an identifier, which may still be one that C, libc or the runtime has taken. */
const char *name_as_identifier(struct arena *arena, const char *name);

/* NAME.h or struct NAME would clash with C, libc or the runtime. */
bool is_reserved_model_name(struct arena *arena, const char *identifier);

/* The prefix of C names and files, for a definition of that name. */
const char *model_name_from(struct arena *arena, const char *wanted);

#endif
