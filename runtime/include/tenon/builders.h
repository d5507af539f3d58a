/* For a program that builds or keeps a value. Programs get this through tenon.h. */
#ifndef TENON_BUILDERS_H
#define TENON_BUILDERS_H

#include <string.h>

#include "tenon/parser.h"

/* Of a string literal. For any other text, call tenon_string_of. */
#ifdef __cplusplus
#define TENON_STRING(literal) (tenon_string{"" literal, sizeof(literal) - 1})
#define TENON_JSON(literal) (tenon_json{"" literal, sizeof(literal) - 1})
#else
#define TENON_STRING(literal) ((struct tenon_string){"" literal, sizeof(literal) - 1})
#define TENON_JSON(literal) ((struct tenon_json){"" literal, sizeof(literal) - 1})
#endif

/* Initialises a list from a whole array, which must not be a pointer: .tags = TENON_LIST(tags) */
#define TENON_LIST(array)                        \
    {                                            \
        (array), sizeof(array) / sizeof *(array) \
    }

/* An optional or nullable member, now marked as there and not null: TENON_SET(ticket, due_days) = 7; */
#define TENON_SET(holder, member) \
    (*(tenon_set_flags(&(holder), &(holder).member + 1, &(holder).has_##member), &(holder).member))

/*
 * A macro cannot ask whether a member has an _is_null flag after its has_ flag. So generated structs leave
 * this byte between such a member and its flags. It has no name, and initialisers pass over it.
 */
#define TENON_TWO_FLAGS bool : 1

/* The same within a C initialiser: {TENON_WITH(due_days) = 7} */
#define TENON_WITH(member) .has_##member = true, .member

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_definition;

/* What NAME_validate, NAME_copy and NAME_write_indented forward to. */
TENON_NODISCARD enum tenon_status tenon_validate(const struct tenon_definition *definition,
                                                 struct tenon_parser *parser, const void *value);
size_t tenon_copy(const struct tenon_definition *definition, const void *value, void *buffer,
                  size_t capacity);
TENON_NODISCARD enum tenon_write_status tenon_write_checked(const struct tenon_definition *definition,
                                                            const void *value, unsigned indent, char *buffer,
                                                            size_t capacity, size_t *size);

#ifdef __cplusplus
}
#endif

/* For TENON_SET. */
static inline void tenon_set_flags(void *holder, const void *member_end, bool *has_flag)
{
    char *bytes = (char *)holder;
    ptrdiff_t flag_offset = (char *)has_flag - bytes;

    *has_flag = true;
    if (flag_offset == (const char *)member_end - bytes + 1)
        memset(bytes + flag_offset + 1, 0, sizeof(bool));
}

/* Points at the text, and does not copy it. */
static inline struct tenon_string tenon_string_of(const char *text)
{
    struct tenon_string string = {text, strlen(text)};

    return string;
}

#endif
