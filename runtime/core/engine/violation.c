#include "engine/violation.h"

/* Holds a byte more than a message may, so that tenon_report can cut between code points. */
struct violation_message {
    char bytes[TENON_MAX_MESSAGE_BYTES + 2];
    size_t size;
};

TENON_INLINE void add_to_message(struct violation_message *message, const char *text)
{
    size_t size = tenon_size_of_text(text), room = sizeof message->bytes - 1 - message->size;

    size = size < room ? size : room;
    tenon_copy_text(message->bytes + message->size, text, size);
    message->bytes[message->size += size] = '\0';
}

void tenon_violate(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_constraint_row *row,
                   const char *detail)
{
    struct violation_message message;

    walk->violations++;
    if (walk->quiet)
        return;
    message.size = 0;
    add_to_message(&message, "expected ");
    add_to_message(&message, row->expectation);
    add_to_message(&message, detail);
    tenon_report(walk->judgement, TENON_STAGE_SEMANTICS, spot.path, tenon_offset_of(walk, spot.at), row->code,
                 row->keyword, message.bytes);
}

void tenon_violate_count(struct tenon_walk *walk, struct tenon_spot spot,
                         const struct tenon_constraint_row *row, size_t bound)
{
    char buffer[TENON_COUNT_TEXT_MAX];

    tenon_violate(walk, spot, row, tenon_spell_count(bound, buffer));
}

bool tenon_mismatch(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword, const char *message)
{
    walk->violations++;
    if (walk->quiet) {
        if (walk->reader.reach < spot.at)
            walk->reader.reach = spot.at;
        return false;
    }
    walk->has_mismatch = true;
    tenon_report(walk->judgement, TENON_STAGE_STRUCTURE, spot.path, tenon_offset_of(walk, spot.at),
                 tenon_schema_mismatch, keyword, message);
    return true;
}

char *tenon_skip_mismatch(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword,
                          const char *message)
{
    return tenon_mismatch(walk, spot, keyword, message) ? tenon_skip_value(&walk->reader, spot.at) : NULL;
}

static void add_json_types(struct violation_message *message, uint32_t types)
{
    static const struct {
        uint8_t types;
        char name[sizeof "an integer"]; /* a pointer would keep every table's strings in a small program */
    } names[] = {{TENON_JSON_OBJECT, "an object"},   {TENON_JSON_ARRAY, "an array"},
                 {TENON_JSON_STRING, "a string"},    {TENON_JSON_NUMBER, "a number"},
                 {TENON_JSON_INTEGER, "an integer"}, {TENON_JSON_FRACTION, "a fraction"},
                 {TENON_JSON_BOOLEAN, "a boolean"},  {TENON_JSON_NULL, "null"}};
    const char *separator = "expected ";

    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if ((types & names[i].types) != names[i].types)
            continue;
        types &= ~(uint32_t)names[i].types;
        add_to_message(message, separator);
        add_to_message(message, names[i].name);
        separator = " or ";
    }
}

bool tenon_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                      uint32_t further_types)
{
    struct violation_message message;

    if (walk->quiet || !(type->json_types | further_types))
        return tenon_mismatch(walk, spot, "false", "expected no value here, since the schema allows none");
    message.size = 0;
    add_json_types(&message, type->json_types | further_types);
    return tenon_mismatch(walk, spot, type->storage == TENON_STORE_UNION ? type->choice->keyword : "type",
                          message.bytes);
}

char *tenon_skip_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            uint32_t further_types)
{
    return tenon_wrong_type(walk, spot, type, further_types) ? tenon_skip_value(&walk->reader, spot.at)
                                                             : NULL;
}
