#include "engine/fault.h"

#include "tenon/gen/number.h"

static const struct flaw_text {
    const char *code, *keyword, *message;
} flaw_texts[] = {
    {"out_of_range", "minimum", "expected at least "},
    {"out_of_range", "exclusiveMinimum", "expected more than "},
    {"out_of_range", "maximum", "expected at most "},
    {"out_of_range", "exclusiveMaximum", "expected less than "},
    {"not_multiple", "multipleOf", "expected a multiple of "},
    {"out_of_range", "each", "expected a number with no more digits than a double keeps"},
    {"too_short", "minLength", "expected a length of at least "},
    {"too_long", "maxLength", "expected a length of at most "},
    {"pattern_mismatch", "pattern", "expected a match for "},
    {"invalid_format", "format", "expected the format "},
    {"too_few_items", "minItems", "expected an item count of at least "},
    {"too_many_items", "maxItems", "expected an item count of at most "},
    {"duplicate_items", "uniqueItems", "expected no two items to be equal"},
    {"too_few_properties", "minProperties", "expected a member count of at least "},
    {"too_many_properties", "maxProperties", "expected a member count of at most "},
    {"too_few_matches", "contains", "expected an item that fits \"contains\""},
    {"too_few_matches", "minContains", "expected the items that fit \"contains\" to number at least "},
    {"too_many_matches", "maxContains", "expected the items that fit \"contains\" to number at most "},
    {"text_too_large", "max_text_bytes", "expected a size in bytes of at most "},
    {"control_character", "control_characters", "expected no control characters but tabs and line ends"},
};

/* Holds a byte more than a message may, so that tenon_report can cut between code points. */
struct fault_message {
    char bytes[TENON_MAX_MESSAGE_BYTES + 2];
    size_t size;
};

static void add_to_message(struct fault_message *message, const char *text)
{
    size_t size = strlen(text), room = sizeof message->bytes - 1 - message->size;

    size = size < room ? size : room;
    memcpy(message->bytes + message->size, text, size);
    message->bytes[message->size += size] = '\0';
}

void tenon_flaw(struct tenon_walk *walk, struct tenon_spot spot, enum tenon_flaw flaw, const char *detail)
{
    const struct flaw_text *text = &flaw_texts[flaw];
    struct fault_message message;

    walk->faults++;
    if (walk->quiet)
        return;
    message.size = 0;
    add_to_message(&message, text->message);
    add_to_message(&message, detail);
    tenon_report(walk->judgement, TENON_STAGE_SEMANTICS, spot.path, (size_t)(spot.at - walk->reader.text),
                 text->code, text->keyword, message.bytes);
}

void tenon_flaw_count(struct tenon_walk *walk, struct tenon_spot spot, enum tenon_flaw flaw, size_t bound)
{
    char digits[TENON_NUMBER_TEXT_MAX];

    digits[tenon_integer_to_text(bound, false, digits)] = '\0';
    tenon_flaw(walk, spot, flaw, digits);
}

bool tenon_misfit(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword, const char *message)
{
    walk->faults++;
    if (walk->quiet) {
        if (walk->reader.reach < spot.at)
            walk->reader.reach = spot.at;
        return false;
    }
    walk->has_misfit = true;
    tenon_report(walk->judgement, TENON_STAGE_STRUCTURE, spot.path, (size_t)(spot.at - walk->reader.text),
                 "schema_mismatch", keyword, message);
    return true;
}

char *tenon_skip_misfit(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword,
                        const char *message)
{
    return tenon_misfit(walk, spot, keyword, message) ? tenon_skip_value(&walk->reader, spot.at) : NULL;
}

static void add_json_types(struct fault_message *message, uint32_t types)
{
    static const struct {
        uint32_t types;
        const char *name;
    } names[] = {{TENON_JSON_OBJECT, "an object"},   {TENON_JSON_ARRAY, "an array"},
                 {TENON_JSON_STRING, "a string"},    {TENON_JSON_NUMBER, "a number"},
                 {TENON_JSON_INTEGER, "an integer"}, {TENON_JSON_FRACTION, "a fraction"},
                 {TENON_JSON_BOOLEAN, "a boolean"},  {TENON_JSON_NULL, "null"}};
    const char *separator = "expected ";

    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if ((types & names[i].types) != names[i].types)
            continue;
        types &= ~names[i].types;
        add_to_message(message, separator);
        add_to_message(message, names[i].name);
        separator = " or ";
    }
}

char *tenon_skip_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            uint32_t further_types)
{
    struct fault_message message;

    if (walk->quiet || !(type->json_types | further_types))
        return tenon_skip_misfit(walk, spot, "false", "expected no value here, since the schema allows none");
    message.size = 0;
    add_json_types(&message, type->json_types | further_types);
    return tenon_skip_misfit(walk, spot, type->storage == TENON_STORE_UNION ? type->choice->keyword : "type",
                             message.bytes);
}
