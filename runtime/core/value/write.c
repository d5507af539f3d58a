#include "value/write.h"

#include "value/output.h"
#include "value/write_scalar.h"

TENON_OUT_OF_LINE static char *write_line(struct tenon_writer *writer, char *at, uint32_t depth)
{
    at = tenon_write_word(writer, at, "\n", 1);
    for (size_t spaces = (size_t)writer->indent * depth; spaces > 0; spaces--)
        at = tenon_write_word(writer, at, " ", 1);
    return at;
}

TENON_INLINE char *write_value(struct tenon_writer *writer, char *at, struct tenon_value value,
                               uint32_t depth, tenon_part_writer *write)
{
    if (!TENON_LIKELY(value.presence == TENON_IS_HELD))
        return tenon_write_unheld(writer, at, value.presence);
    return write(writer, at, value.type, value.bytes, depth);
}

/* Writes what comes before a child: the bracket or a comma, and its key if it has one. */
TENON_INLINE char *write_lead(struct tenon_writer *writer, char *at, char mark,
                              const struct tenon_string *key, uint32_t depth)
{
    at = tenon_write_word(writer, at, &mark, 1);
    if (!TENON_LIKELY(!writer->indent))
        at = write_line(writer, at, depth);
    if (!key)
        return at;
    if (!(at = tenon_output_string(&writer->out, at, *key)))
        return NULL;
    *at++ = ':';
    *at = ' ';
    return at + (writer->indent != 0);
}

/* The same in compact text, for a key that needs no escape. */
TENON_INLINE char *write_plain_lead(struct tenon_writer *writer, char *at, char mark, struct tenon_string key)
{
    at = tenon_make_room(&writer->out, at, TENON_LONGEST_PLAIN_KEY + 4);
    at[0] = mark;
    at[1] = '"';
    tenon_copy_key(at + 2, key.data, key.size);
    at[2 + key.size] = '"';
    at[3 + key.size] = ':';
    return at + 4 + key.size;
}

TENON_INLINE char *write_end(struct tenon_writer *writer, char *at, const char brackets[2], bool is_empty,
                             uint32_t depth)
{
    if (is_empty)
        return tenon_write_word(writer, at, brackets, 2);
    return tenon_write_word(writer, writer->indent ? write_line(writer, at, depth) : at, brackets + 1, 1);
}

TENON_INLINE bool is_plain_container(const struct tenon_type *type, bool keyed, size_t list_count)
{
    const struct tenon_array_rules *array = type->array;

    if (keyed)
        return list_count == 0 && tenon_has_only(type, 0);
    return tenon_has_only(type, TENON_HAS_ITEM_COUNTS) && !array->prefix_count &&
           list_count >= array->min_count && list_count <= array->max_count;
}

TENON_INLINE char *write_container(struct tenon_writer *writer, char *at, struct tenon_value value,
                                   bool keyed, uint32_t depth, tenon_part_writer *write_item)
{
    const char *brackets = keyed ? "{}" : "[]";
    struct tenon_children children;
    bool has_gap = false,
         has_plain_leads = TENON_FOR_SPEED && keyed && value.type->object->has_plain_keys && !writer->indent;
    char mark = brackets[0];

    if (depth++ == writer->max_depth || !tenon_children_of(value, &children) ||
        !tenon_may_write(writer, at, value,
                         is_plain_container(value.type, keyed, children.count - children.member_count)))
        return NULL;
    for (size_t i = 0; i < children.member_count; i++) {
        const struct tenon_member *member = &children.members[i];
        struct tenon_value child = tenon_member_value(member, value.bytes);

        if (child.presence == TENON_IS_ABSENT) {
            has_gap = !keyed;
            continue;
        }
        at = has_plain_leads ? write_plain_lead(writer, at, mark, member->key)
                             : write_lead(writer, at, mark, keyed ? &member->key : NULL, depth);
        if (has_gap || !at || !(at = write_value(writer, at, child, depth, tenon_write_any)))
            return NULL;
        mark = ',';
    }
    for (size_t i = 0; i < children.count - children.member_count; i++, mark = ',') {
        const unsigned char *item = children.items + i * children.item_size;

        if (has_gap ||
            !(at = write_lead(writer, at, mark,
                              keyed ? (const struct tenon_string *)(const void *)item : NULL, depth)) ||
            !(at = write_item(writer, at, children.item_type, item + children.value_offset, depth)))
            return NULL;
    }
    return write_end(writer, at, brackets, mark != ',', depth - 1);
}

TENON_OUT_OF_LINE char *tenon_write_items(struct tenon_writer *writer, char *at,
                                          const struct tenon_type *type, const unsigned char *bytes,
                                          uint32_t depth, tenon_part_writer *write_item)
{
    struct tenon_value value = tenon_held(type, bytes);

    if (!TENON_FOR_SPEED)
        return write_container(writer, at, value, type->storage == TENON_STORE_OBJECT, depth, write_item);
    return type->storage == TENON_STORE_OBJECT ? write_container(writer, at, value, true, depth, write_item)
                                               : write_container(writer, at, value, false, depth, write_item);
}

char *tenon_write_branch(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth, tenon_part_writer *const *writers)
{
    const struct tenon_member *branch = tenon_branch_of(tenon_held(type, bytes));

    if (!branch)
        return NULL;
    return write_value(writer, at, tenon_member_value(branch, bytes), depth,
                       writers ? writers[branch - type->choice->branches] : tenon_write_any);
}

char *tenon_write_any(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                      const unsigned char *bytes, uint32_t depth)
{
    switch (type->storage) {
    case TENON_STORE_STRING:
        return tenon_write_string(writer, at, type, bytes, depth);
    case TENON_STORE_ENUM:
        return tenon_write_enum(writer, at, type, bytes, depth);
    case TENON_STORE_OBJECT:
    case TENON_STORE_ARRAY:
    case TENON_STORE_TUPLE:
        return tenon_write_items(writer, at, type, bytes, depth, tenon_write_any);
    case TENON_STORE_NULLABLE:
    case TENON_STORE_UNION:
        return tenon_write_branch(writer, at, type, bytes, depth, NULL);
    default:
        return tenon_write_scalar(writer, at, type, bytes, depth);
    }
}

enum tenon_write_status tenon_run_writer(struct tenon_writer *writer, tenon_part_writer *write,
                                         const struct tenon_type *type, const void *value, char *buffer,
                                         size_t capacity, size_t *size)
{
    struct tenon_output *out = &writer->out;
    char *at = tenon_open_output(out, buffer, capacity);

    at = value ? write(writer, at, type, (const unsigned char *)value, 0) : NULL;
    if (at)
        (void)tenon_flush_output(out, at);

    bool is_whole = at && out->size <= out->capacity;

    if (size)
        *size = at ? out->size : 0;
    if (buffer && capacity)
        buffer[is_whole ? out->size : 0] = '\0'; /* half a text must not pass for a whole one */
    return is_whole ? TENON_WRITTEN : at ? TENON_WRITE_TOO_SMALL : TENON_WRITE_INVALID;
}

enum tenon_write_status tenon_write(const struct tenon_type *type, const void *value, char *buffer,
                                    size_t capacity, size_t *size)
{
    struct tenon_writer writer;

    writer.indent = 0;
    writer.max_depth = TENON_MOST_VALUE_DEPTH;
    writer.suits = NULL;
    writer.plain_text_bytes = SIZE_MAX;
    return tenon_run_writer(&writer, tenon_write_any, type, value, buffer, capacity, size);
}
