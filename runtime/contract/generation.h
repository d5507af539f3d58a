/* What making a generation and reading one share. */
#ifndef TENON_GENERATION_H
#define TENON_GENERATION_H

#include "record.h"
#include "tenon/tenon_generation_record.h"

#define TENON_TEXT_COUNT 16

struct tenon_stored_generation {
    struct tenon_generation generation;
    struct tenon_block *blocks;
};

struct tenon_stored_generation *tenon_begin_generation(struct tenon_error *error);

/* Digests one that is complete, and frees any other. */
struct tenon_generation *tenon_end_generation(struct tenon_stored_generation *stored, bool complete,
                                              struct tenon_error *error);

/* Gives the generation its text. */
bool tenon_write_generation(struct tenon_stored_generation *stored,
                            const struct tenon_generation_record *record, struct tenon_error *error);

/* Where an envelope has its texts, those of the calls apart. */
struct tenon_texts {
    const char **at[TENON_TEXT_COUNT];
};

struct tenon_texts tenon_texts_of(struct tenon_envelope *envelope);

/* names.c: 0 for a word that is not known. The first two take NULL. */
enum tenon_decoding_mode tenon_decoding_mode_named(const char *name);
enum tenon_finish_reason tenon_finish_reason_named(const char *name);
unsigned tenon_capability_named(const char *name);

#endif
