/*
 * The normal form is JSON without white space or separators between tokens, in which a string is decoded, a
 * number is in its normal form, a byte that UTF-8 never uses ends each of the two, and members are sorted.
 */
#include "tenon/gen/number.h"
#include "json/sort.h"
#include "json/text.h"

#define END_OF_TOKEN '\xff'

struct normalizer {
    const struct tenon_number_reader *numbers;
    struct tenon_memory *memory;
    const char *at, *end;
    char *out; /* runs ahead of the memory's low end */
};

size_t tenon_normal_memory(size_t size)
{
    return size > (SIZE_MAX - TENON_NORMAL_FIXED) / TENON_NORMAL_PER_BYTE
               ? SIZE_MAX
               : TENON_NORMAL_FIXED + TENON_NORMAL_PER_BYTE * size;
}

static bool normal_has_room(const struct normalizer *n, size_t size)
{
    return size <= (size_t)((char *)n->memory->high - n->out);
}

static size_t normalize_number(const struct normalizer *n, const char *token, size_t size)
{
    struct tenon_string number = {token, size};
    char buffer[TENON_NUMBER_TEXT_MAX];

    if (n->numbers)
        number = n->numbers->read(n->numbers->context, number, buffer);
    return tenon_number_normalize(number.data, number.size, n->out);
}

static bool normalize_scalar(struct normalizer *n)
{
    const char *token = n->at;
    size_t size = (size_t)((n->at = tenon_end_of_value(token, n->end)) - token);

    if (!normal_has_room(n, TENON_NUMBER_NORMAL_MAX(size) + 1))
        return false;
    if (*token >= 'a') {
        *n->out++ = *token;
        return true;
    }
    if (*token == '"') {
        *n->out++ = '"';
        n->out += tenon_decode_string(token, n->out);
    } else {
        n->out += normalize_number(n, token, size);
    }
    *n->out++ = END_OF_TOKEN;
    return true;
}

/* Steps over the bracket, comma or colon before a token, or the last bracket. False for that one. */
static bool normal_has_more(struct normalizer *n)
{
    n->at = tenon_end_of_space(n->at, n->end);
    if (*n->at != ']' && *n->at != '}')
        n->at = tenon_end_of_space(n->at + 1, n->end);
    if (*n->at != ']' && *n->at != '}')
        return true;
    n->at++;
    return false;
}

static bool normal_put(struct normalizer *n, char byte)
{
    if (!normal_has_room(n, 1))
        return false;
    *n->out++ = byte;
    return true;
}

static bool normalize_value(struct normalizer *n);

static bool normalize_items(struct normalizer *n)
{
    while (normal_has_more(n))
        if (!normalize_value(n))
            return false;
    return true;
}

/* The members' texts lie on the scratch, and cover all from first on. */
static bool sort_normal_members(struct normalizer *n, char *first, size_t count)
{
    struct tenon_string *members = (struct tenon_string *)(void *)n->memory->high;
    size_t size = (size_t)(n->out - first);
    char *sorted = n->out;

    if (!normal_has_room(n, size))
        return false;
    tenon_sort_strings(members, count, sizeof *members);
    for (size_t i = 0; i < count; sorted += members[i++].size)
        memcpy(sorted, members[i].data, members[i].size);
    memcpy(first, n->out, size);
    n->memory->high += count * sizeof *members;
    return true;
}

static bool normalize_members(struct normalizer *n)
{
    char *first = n->out;
    size_t count = 0;

    for (; normal_has_more(n); count++) {
        struct tenon_string member = {n->out, 0};

        if (!normalize_scalar(n) || !normal_has_more(n) || !normalize_value(n) ||
            !normal_has_room(n, sizeof member))
            return false;
        member.size = (size_t)(n->out - member.data);
        memcpy(n->memory->high -= sizeof member, &member, sizeof member);
    }
    return sort_normal_members(n, first, count);
}

static bool normalize_value(struct normalizer *n)
{
    if (*n->at == '[')
        return normal_put(n, '[') && normalize_items(n) && normal_put(n, ']');
    if (*n->at == '{')
        return normal_put(n, '{') && normalize_members(n) && normal_put(n, '}');
    return normalize_scalar(n);
}

bool tenon_normalize_with(const struct tenon_number_reader *numbers, struct tenon_memory *memory,
                          const char *json, size_t size, struct tenon_string *normal)
{
    struct normalizer n = {numbers, memory, tenon_end_of_space(json, json + size), json + size,
                           (char *)memory->low};
    unsigned char *high = memory->high;
    bool fits = normalize_value(&n) && normal_put(&n, '\0');

    memory->high = high;
    if (!fits)
        return false;
    normal->size = (size_t)(n.out - (char *)memory->low) - 1;
    normal->data = (const char *)tenon_keep(memory, normal->size + 1);
    return true;
}

bool tenon_normalize(struct tenon_memory *memory, const char *json, size_t size, struct tenon_string *normal)
{
    return tenon_normalize_with(NULL, memory, json, size, normal);
}
