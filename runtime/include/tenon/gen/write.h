/*
 * The steps of the writers that gen emits beside the lane. Those know their keys and which writer each part
 * needs, and so save the general writer's looking at descriptors. What a value may be is not decided here.
 */
#ifndef TENON_GEN_WRITE_H
#define TENON_GEN_WRITE_H

#include "tenon/gen/member.h"
#include "tenon/gen/output.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_writer {
    unsigned indent;
    uint32_t max_depth;

    /*
     * NULL, or the judge of each value that is not plainly within its bounds, lengths and counts, or that has
     * any other constraint. A string is by then known to be UTF-8. A container is yet to be written, and its
     * judge may use the room from the cursor on.
     */
    bool (*suits)(struct tenon_writer *writer, const struct tenon_type *type, const unsigned char *bytes,
                  char *at);
    size_t plain_text_bytes; /* it is also asked about any longer string */

    struct tenon_output out;
};

/* Takes the cursor and returns where it goes on; NULL for a value that cannot be written. */
typedef char *tenon_part_writer(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                                const unsigned char *bytes, uint32_t depth);

/* The first takes any type. The others take one of their kind that has no enum or const of numbers. */
tenon_part_writer tenon_write_any;
tenon_part_writer tenon_write_string, tenon_write_enum, tenon_write_integer, tenon_write_double;
tenon_part_writer tenon_write_boolean;

/* An array or a map, with the writer of its values. */
char *tenon_write_items(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                        const unsigned char *bytes, uint32_t depth, tenon_part_writer *write_item);

/* A union or a nullable, with a writer for each branch. */
char *tenon_write_branch(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth, tenon_part_writer *const *writers);

/* What NAME_write forwards to if it has a writer of its own. */
TENON_NODISCARD enum tenon_write_status tenon_write_with(tenon_part_writer *write,
                                                         const struct tenon_definition *definition,
                                                         const void *value, char *buffer, size_t capacity,
                                                         size_t *size);

/* A build for size has the general writer alone. */
#define TENON_OWN_WRITER(name) (TENON_FOR_SPEED ? (name) : tenon_write_any)

#define TENON_WRITER(name)                                                                  \
    static char *name(struct tenon_writer *writer, char *at, const struct tenon_type *type, \
                      const unsigned char *bytes, uint32_t depth)

/* A record that is being written, in compact text. Its type is a constant, so that the steps fold. */
struct tenon_pen {
    struct tenon_writer *writer;
    char *at; /* NULL once a member could not be written */
    const struct tenon_type *type;
    const unsigned char *bytes;
    uint32_t depth;
    char mark; /* what comes before the next key */
};

/* Whether its members are all that there is to it. If not, the record is the general writer's. */
TENON_INLINE bool tenon_pen_suffices(const struct tenon_pen *pen)
{
    const struct tenon_object_rules *rules = pen->type->object;
    struct tenon_list entries = {NULL, 0};

    if (rules->entry_value)
        memcpy(&entries, pen->bytes + rules->entries_offset, sizeof entries);
    return TENON_LIKELY(pen->depth < pen->writer->max_depth && !pen->type->constraints && !entries.count);
}

TENON_INLINE char *tenon_write_word(struct tenon_writer *writer, char *at, const char *word, size_t size)
{
    return (char *)memcpy(tenon_make_room(&writer->out, at, size), word, size) + size;
}

/* What is not held is null, or cannot be written. */
TENON_INLINE char *tenon_write_unheld(struct tenon_writer *writer, char *at, enum tenon_presence presence)
{
    return presence == TENON_IS_NULL ? tenon_write_word(writer, at, "null", 4) : NULL;
}

/* The key is a TENON_KEY, whose padding lets it be copied in whole words. */
TENON_INLINE void tenon_put_member(struct tenon_pen *pen, uint32_t index, const char *key, size_t size,
                                   tenon_part_writer *write)
{
    struct tenon_value value = tenon_member_value(&pen->type->object->members[index], pen->bytes);
    size_t copied = (size + 6) / 8 * 8;

    if (!TENON_LIKELY(pen->at) || value.presence == TENON_IS_ABSENT)
        return;

    char *at = tenon_make_room(&pen->writer->out, pen->at, 1 + copied);

    *at = pen->mark;
    memcpy(at + 1, key, copied);
    pen->mark = ',';
    pen->at = value.presence == TENON_IS_HELD
                  ? write(pen->writer, at + size, value.type, value.bytes, pen->depth + 1)
                  : tenon_write_unheld(pen->writer, at + size, value.presence);
}

TENON_INLINE char *tenon_put_end(const struct tenon_pen *pen)
{
    if (!TENON_LIKELY(pen->at))
        return NULL;
    return pen->mark == ',' ? tenon_write_word(pen->writer, pen->at, "}", 1)
                            : tenon_write_word(pen->writer, pen->at, "{}", 2);
}

#ifdef __cplusplus
}
#endif

#endif
