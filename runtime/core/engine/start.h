/* The two halves of tenon_start_walk, between which the copy is scanned. The lane may need only the first. */
#ifndef TENON_ENGINE_START_H
#define TENON_ENGINE_START_H

#include "engine/walk.h"
#include "tenon/gen/scan.h"

/* Gives the walk's reader room for a copy of the input, and for its bitmap. False without memory. */
TENON_INLINE bool tenon_place_copy(struct tenon_walk *walk, struct tenon_judgement *judgement,
                                   const char *input, size_t size)
{
    struct tenon_memory *memory = &judgement->memory;
    size_t room = (size_t)(memory->high - memory->low);

    if (size >= SIZE_MAX / 2 || room < TENON_SCAN_COPY_SIZE(size) + TENON_SCAN_BITMAP_SIZE(size))
        return false;
    walk->judgement = judgement;
    walk->reader.input = input;
    walk->reader.size = size;
    walk->reader.text = (char *)memory->low;
    memory->low += TENON_SCAN_COPY_SIZE(size);
    walk->reader.bitmap = memory->high -= TENON_SCAN_BITMAP_SIZE(size);
    return true;
}

/* Makes the copy, and returns whether it is UTF-8. */
TENON_INLINE bool tenon_make_copy(const struct tenon_walk *walk)
{
    const struct tenon_reader *reader = &walk->reader;

    return tenon_scan(walk->judgement->parser->kernel, reader->input, reader->size, reader->text,
                      (unsigned char *)reader->bitmap);
}

/* Sets the rest of the walk, and leaves the copy as it is. */
void tenon_ready_walk(struct tenon_walk *walk);

/* Notes what is malformed in a text that is not UTF-8: the first violation, whichever kind it is. */
void tenon_blame_encoding(struct tenon_reader *reader);

TENON_INLINE bool tenon_start_walk_inline(struct tenon_walk *walk, struct tenon_judgement *judgement,
                                          const char *input, size_t size)
{
    bool is_utf8;

    if (!tenon_place_copy(walk, judgement, input, size)) {
        judgement->out_of_memory = true;
        return false;
    }
    is_utf8 = tenon_make_copy(walk);
    tenon_ready_walk(walk);
    if (!is_utf8)
        tenon_blame_encoding(&walk->reader);
    return true;
}

#endif
