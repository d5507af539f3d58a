/* Judges a value that the program built, by writing it into the parser's memory and parsing that. */
#include "tenon/gen/scan.h"
#include "value/value.h"

static void report_broken(struct tenon_judgement *judgement, const struct tenon_path *path,
                          const char *message)
{
    tenon_report(judgement, TENON_STAGE_STRUCTURE, path, TENON_NO_OFFSET, tenon_schema_mismatch, "type",
                 message);
}

static bool is_writable(const struct tenon_type *type, const void *bytes)
{
    return tenon_write(type, bytes, NULL, 0, NULL) != TENON_WRITE_INVALID;
}

static bool is_writable_key(struct tenon_string key)
{
    return key.size == 0 || (key.data && !memchr(key.data, '\0', key.size) &&
                             tenon_utf8_valid_size(key.data, key.size) == key.size);
}

static const char *what_a_leaf_needs(enum tenon_storage storage)
{
    switch (storage) {
    case TENON_STORE_DOUBLE:
        return "expected a finite number";
    case TENON_STORE_ENUM:
        return "expected one of the enum's constants";
    case TENON_STORE_STRING:
        return "expected UTF-8 without NUL";
    case TENON_STORE_RAW:
        return "expected one JSON value, and a NUL after it";
    default:
        return "expected the items that its count promises";
    }
}

/* Reports what has no JSON text. False at a value that nests without end, where the search is given up. */
static bool find_broken(struct tenon_judgement *judgement, struct tenon_value value,
                        const struct tenon_path *path, uint32_t depth_left)
{
    struct tenon_path step = {path, NULL, 0, false};
    struct tenon_children children;
    bool has_gap = false;

    value = tenon_resolve(value);
    if (value.presence == TENON_IS_BROKEN)
        report_broken(judgement, path, "expected a tag that names a branch, or a pointer that is not NULL");
    if (value.presence != TENON_IS_HELD)
        return true;
    if (!tenon_children_of(value, &children)) {
        if (!is_writable(value.type, value.bytes))
            report_broken(judgement, path, what_a_leaf_needs(value.type->storage));
        return true;
    }
    if (depth_left == 0) {
        tenon_report(judgement, TENON_STAGE_SYNTAX, NULL, TENON_NO_OFFSET, "too_deep", "max_depth",
                     "expected a value that nests less deeply, and does not hold itself");
        return false;
    }
    for (size_t i = 0; i < children.count; i++) {
        struct tenon_value child = tenon_child(&children, i, &step);
        struct tenon_string key = {step.key, step.size};

        if (step.chosen && !is_writable_key(key))
            report_broken(judgement, path, "expected keys in UTF-8 without NUL");
        else if (has_gap && child.presence != TENON_IS_ABSENT)
            report_broken(judgement, &step, "expected no item after one that is absent");
        else if (!find_broken(judgement, child, &step, depth_left - 1))
            return false;
        has_gap |= !children.keyed && child.presence == TENON_IS_ABSENT;
    }
    return true;
}

static enum tenon_status reject_broken(const struct tenon_definition *definition, struct tenon_parser *parser,
                                       struct tenon_memory memory, const void *value)
{
    struct tenon_judgement judgement;

    memset(&judgement, 0, sizeof judgement);
    judgement.definition = definition;
    judgement.parser = parser;
    judgement.memory = memory;
    (void)find_broken(&judgement, tenon_held(definition->root, value), NULL, definition->max_depth);
    if (!parser->violation_count)
        report_broken(&judgement, NULL, "expected a value that JSON can say");
    parser->used = (size_t)(judgement.memory.low - parser->memory);
    return parser->violation_count ? TENON_REJECTED : TENON_OUT_OF_MEMORY;
}

/* The caller never sees the text, so no violation has a place in it. */
static enum tenon_status parse_own_text(const struct tenon_definition *definition,
                                        struct tenon_parser *parser, const char *text, size_t size, void *out)
{
    enum tenon_route route = parser->route;
    enum tenon_status status;

    parser->route = TENON_ROUTE_NONE;
    status = tenon_parse(definition, parser, text, size, out);
    parser->route = route;
    for (size_t i = 0; i < parser->violation_count; i++) {
        struct tenon_violation *violation = (struct tenon_violation *)&parser->violations[i];

        violation->offset = TENON_NO_OFFSET;
        violation->line = violation->column = 0;
    }
    return status;
}

enum tenon_status tenon_validate(const struct tenon_definition *definition, struct tenon_parser *parser,
                                 const void *value)
{
    if (!parser)
        return TENON_MISUSE;
    tenon_forget_violations(parser);
    parser->hooks_release = NULL;
    parser->misuse = value ? NULL : "the value is NULL";
    if (!value)
        return TENON_MISUSE;

    struct tenon_memory memory = tenon_memory_between(parser->memory, parser->used, parser->capacity);
    size_t used = parser->used, size = 0;
    void *out = tenon_keep(&memory, definition->size);

    if (!out)
        return TENON_OUT_OF_MEMORY;

    enum tenon_write_status written =
        tenon_write(definition->root, value, (char *)memory.low, (size_t)(memory.high - memory.low), &size);

    if (written != TENON_WRITTEN)
        return written == TENON_WRITE_INVALID ? reject_broken(definition, parser, memory, value)
                                              : TENON_OUT_OF_MEMORY;
    parser->used = (size_t)(memory.low - parser->memory) + size;

    enum tenon_status status = parse_own_text(definition, parser, (char *)memory.low, size, out);

    if (status != TENON_REJECTED)
        parser->used = used;
    return status;
}
