#include "engine/violation.h"
#include "tenon/gen/format.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/scan.h"
#include "value/constraints.h"
#include "value/stored.h"
#include "json/sort.h"

bool tenon_refuse_nul(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_string text)
{
    return !memchr(text.data, '\0', text.size) ||
           tenon_mismatch(walk, spot, "nul", "expected text without \\u0000");
}

bool tenon_vet_text(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_string text)
{
    if (walk->reader.has_nul && !tenon_refuse_nul(walk, spot, text))
        return false;
    if (text.size > walk->max_text_bytes)
        tenon_violate_count(walk, spot, TENON_ROW_OF(MAX_TEXT_BYTES), walk->max_text_bytes);
    if (walk->judgement->definition->rejects_control_characters && tenon_has_control_character(text))
        tenon_violate(walk, spot, TENON_ROW_OF(CONTROL_CHARACTERS), "");
    return true;
}

TENON_INLINE void check_string_rules(struct tenon_walk *walk, struct tenon_spot spot,
                                     const struct tenon_string_rules *rules, struct tenon_string text)
{
    enum tenon_edition edition = walk->judgement->definition->edition;
    tenon_constraint_set lengths = tenon_broken_lengths(rules, text);

    if (lengths & TENON_HAS(MIN_LENGTH))
        tenon_violate_count(walk, spot, TENON_ROW_OF(MIN_LENGTH), rules->min_length);
    if (lengths & TENON_HAS(MAX_LENGTH))
        tenon_violate_count(walk, spot, TENON_ROW_OF(MAX_LENGTH), rules->max_length);
    for (uint32_t i = 0; (i = tenon_next_broken_pattern(rules, i, text)) < rules->pattern_count; i++)
        tenon_violate(walk, spot, TENON_ROW_OF(PATTERN), rules->patterns[i]->source);
    for (uint32_t i = 0; (i = tenon_next_broken_format(rules, i, text, edition)) < rules->format_count; i++)
        tenon_violate(walk, spot, TENON_ROW_OF(FORMAT), rules->formats[i]->explanation);
}

char *tenon_walk_string(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    struct tenon_spot spot = {at, path};
    const struct tenon_allowed *allowed = type->allowed;
    struct tenon_string text;
    char *end = tenon_read_string(&walk->reader, spot.at, &text);
    bool is_plain = end && text.size == (size_t)(end - at) - 2 && text.size <= walk->plain_text_bytes;

    if (!end || (!tenon_is_check(type) && !is_plain && !tenon_vet_text(walk, spot, text)))
        return NULL;
    if (allowed) {
        uint32_t index = tenon_index_of_string(allowed, text);

        if (index == allowed->string_count)
            return tenon_mismatch(walk, spot, allowed->keyword, allowed->expected) ? end : NULL;
        if (place && type->storage == TENON_STORE_ENUM)
            tenon_store_integer(place, type->size, index + 1);
    }
    if (type->string)
        check_string_rules(walk, spot, type->string, text);
    if (place && type->storage == TENON_STORE_STRING)
        *(struct tenon_string *)place = text;
    return end;
}
