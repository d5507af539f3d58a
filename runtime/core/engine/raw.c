/* The shortcut through raw JSON, which has only to be well formed and within the limits, and repeat no key.
 */
#include "engine/plain.h"
#include "json/text.h"

/* Takes a stop that is no quote, and returns the quote that closes the string. Decoding cannot lengthen it.
 */
TENON_OUT_OF_LINE static char *pass_escapes(const struct tenon_walk *walk, char *stop)
{
    if (walk->judgement->definition->rejects_control_characters)
        return NULL;
    while (*stop == '\\') {
        const char *after = stop;
        char bytes[4];

        if (!tenon_decode_escape(&after, bytes) || !*bytes)
            return NULL;
        stop = tenon_next_stop(walk->reader.text, walk->reader.bitmap, stop + (after - stop));
    }
    return *stop == '"' ? stop : NULL;
}

static char *pass_members(struct tenon_walk *walk, char *at);
static char *pass_items(struct tenon_walk *walk, char *at);

TENON_INLINE char *pass_value(struct tenon_walk *walk, char *at)
{
    char *stop;

    if (*at == '{')
        return pass_members(walk, at);
    if (*at != '"')
        return *at == '[' ? pass_items(walk, at) : tenon_skip_value(&walk->reader, at);
    stop = tenon_next_stop(walk->reader.text, walk->reader.bitmap, at + 1);
    if (!TENON_LIKELY(*stop == '"') && !(stop = pass_escapes(walk, stop)))
        return NULL;
    return TENON_LIKELY((size_t)(stop - at - 1) <= walk->plain_text_bytes) ? stop + 1 : NULL;
}

static char *pass_items(struct tenon_walk *walk, char *at)
{
    for (at = tenon_enter(&walk->reader, at); at && *at != ']';)
        at = tenon_advance(&walk->reader, pass_value(walk, at), ']');
    return tenon_leave(&walk->reader, at);
}

static char *pass_members(struct tenon_walk *walk, char *at)
{
    struct tenon_reader *reader = &walk->reader;
    struct tenon_memory *memory = &walk->judgement->memory;
    uint64_t bits = 0, shared_bits = 0;
    size_t count = 0;

    for (at = tenon_enter(reader, at); at && *at != '}'; count++) {
        struct tenon_string key = tenon_plain_text_at(reader, at);
        struct tenon_string *slot = (struct tenon_string *)tenon_scratch(memory, sizeof key);

        if (!TENON_LIKELY(key.data && key.size <= walk->plain_text_bytes && slot))
            return NULL;
        *slot = key;
        shared_bits |= bits & tenon_bit_of(key);
        bits |= tenon_bit_of(key);
        at = tenon_skip_colon(reader, at + key.size + 2);
        at = at ? tenon_advance(reader, pass_value(walk, at), '}') : NULL;
    }
    if (!at || (shared_bits && tenon_find_repeat(memory->high, count, sizeof(struct tenon_string))))
        return NULL;
    memory->high += count * tenon_aligned(sizeof(struct tenon_string));
    return tenon_leave(reader, at);
}

char *tenon_pass_plain_json(struct tenon_walk *walk, char *at)
{
    unsigned char *high = walk->judgement->memory.high;
    size_t depth_left = walk->reader.depth_left;
    char *end = pass_value(walk, at);

    walk->judgement->memory.high = high;
    walk->reader.depth_left = depth_left;
    walk->reader.reach = end ? end : at;
    return end;
}
