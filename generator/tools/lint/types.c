/* What is unbounded or vague in the stored types. */
#include <string.h>

#include "tools/lint/passages.h"
#include "tools/lint/visits.h"

enum {
    MANY_BRANCHES = 4
};

/* In its plain spelling, a pattern repeats without end only by *, + or {n,}. */
static bool pattern_limits_length(struct arena *arena, const struct pattern *pattern)
{
    const char *cursor = plain_pattern(arena, pattern);
    bool is_in_class = false;

    for (; cursor && *cursor; cursor++)
        if (*cursor == '\\')
            cursor++;
        else if (*cursor == '[' || *cursor == ']')
            is_in_class = *cursor == '[';
        else if (!is_in_class && (*cursor == '*' || *cursor == '+' || strncmp(cursor, ",}", 2) == 0))
            return false;
    return cursor != NULL;
}

static bool format_limits_length(const struct tenon_format *format)
{
    return strncmp(format->name, "uri", strlen("uri")) != 0 && !strstr(format->name, "email") &&
           format != &tenon_format_regex;
}

static void lint_string(struct linter *linter, struct visit visit)
{
    const struct string_facet *string = &visit.type->string;
    bool is_bounded =
        string->length.max != UNBOUNDED || visit.type->values || linter->entry->definition->max_text_bytes;

    for (size_t i = 0; i < string->formats.count && !is_bounded; i++)
        is_bounded = format_limits_length(string->formats.items[i]);
    for (size_t i = 0; i < string->patterns.count && !is_bounded; i++)
        is_bounded = pattern_limits_length(linter->entry->arena, string->patterns.items[i]);
    if (!is_bounded)
        warn_here(linter, visit, "unbounded-string", "is a string of any length; add maxLength");
}

static void lint_array(struct linter *linter, struct visit visit)
{
    const struct array_facet *array = &visit.type->array;

    if (!array->items || array->items->kind == TYPE_NEVER)
        return;
    if (array->count.max == UNBOUNDED && !visit.type->values)
        warn_here(linter, visit, "unbounded-array", "is an array of any length; add maxItems");
    if (array->implicit_items && array->count.max > array->prefix.count)
        warn_here(linter, visit, "any-value",
                  "may hold items of any kind, which are kept as raw JSON; add items");
}

static void lint_object(struct linter *linter, struct visit visit)
{
    const struct object_facet *object = &visit.type->object;

    for (size_t i = 0; i < object->members.count; i++) {
        const struct member *member = &object->members.items[i];

        if (member->undeclared)
            warn_once(
                linter, "undeclared-required", path_below(linter->entry->arena, visit.path, member->key),
                member->at,
                "is required or depended on, but nothing declares it; add it to properties, or mend its "
                "spelling");
    }
    for (size_t i = 0; i < object->classes.count; i++)
        if (is_written_class(&object->classes.items[i]) && object->count.max == UNBOUNDED)
            warn_here(linter, visit, "open-map",
                      "takes any number of keys that the model chooses; list them in properties, or add "
                      "maxProperties");
}

static void lint_raw(struct linter *linter, struct visit visit)
{
    if (visit.type->values)
        return;
    if (visit.type->json_types == TENON_JSON_OBJECT)
        warn_here(linter, visit, "open-map", "takes any object, which is kept as raw JSON; add properties");
    else
        warn_here(linter, visit, "any-value",
                  "takes a value of any kind, which is kept as raw JSON; add type");
}

static void lint_union(struct linter *linter, struct visit visit)
{
    const struct union_facet *choice = &visit.type->choice;
    unsigned seen = 0, shared = 0;

    for (size_t i = 0; i < choice->branches.count; i++) {
        const struct type *branch = choice->branches.items[i].type;

        if (is_leftover_branch(branch)) {
            warn_here(linter, visit, "missing-type",
                      "has constraints but no type, so values of every other kind pass; add type");
            continue;
        }
        shared |= seen & branch->json_types;
        seen |= branch->json_types;
    }
    if (shared & (choice->discriminator.data ? ~(unsigned)TENON_JSON_OBJECT : ~0u) &
        (TENON_JSON_OBJECT | TENON_JSON_ARRAY))
        warn_here(
            linter, visit, "broad-union",
            "has branches that only trial tells apart; give each an object with a const tag under one key");
    else if (!choice->discriminator.data && choice->branches.count >= MANY_BRANCHES)
        warn_here(linter, visit, "broad-union",
                  "takes many kinds of value; narrow it to those that the program handles");
}

static void lint_type(struct linter *linter, struct visit visit)
{
    const struct type *type = visit.type;

    /* A cycle is entered at a type that is used both from outside and from within. */
    if (type->is_recursive && linter->entry->is_reused[type->index])
        warn_here(
            linter, visit, "recursion",
            "can contain itself, so only max_depth bounds it; a flat list with parent ids suits more routes");
    if (type->kind == TYPE_STRING)
        lint_string(linter, visit);
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE)
        lint_array(linter, visit);
    else if (type->kind == TYPE_OBJECT)
        lint_object(linter, visit);
    else if (type->kind == TYPE_RAW)
        lint_raw(linter, visit);
    else if (type->kind == TYPE_UNION)
        lint_union(linter, visit);
}

static void lint_bounds(struct linter *linter, const struct passage *passage)
{
    const struct schema *schema = passage->schema;
    const struct {
        unsigned json_types;
        bool is_bounded;
        const char *message;
    } kinds[] = {
        {TENON_JSON_NUMBER,
         schema->minimum.text || schema->maximum.text || schema->predicates[TENON_CONSTRAINT_MULTIPLE_OF],
         "is never a number, so minimum, maximum and multipleOf check nothing; use the bounds of its type"},
        {TENON_JSON_STRING, is_limited(schema->length) || schema->pattern,
         "is never a string, so minLength, maxLength and pattern check nothing; use the bounds of its type"},
        {TENON_JSON_ARRAY, is_limited(schema->item_count) || schema->unique_items,
         "is never an array, so minItems, maxItems and uniqueItems check nothing; use the bounds of its "
         "type"},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].is_bounded && schema->json_types && !(schema->json_types & kinds[i].json_types))
            warn_once(linter, "idle-bound", passage->path, schema->at, kinds[i].message);
}

void lint_types(const struct entry *entry, lint_findings *findings)
{
    struct linter linter = {.entry = entry, .findings = findings};
    visit_list visits = find_visits(entry);
    passage_list passages = find_passages(entry->arena, entry->definition);

    for (size_t i = 0; i < visits.count; i++)
        lint_type(&linter, visits.items[i]);
    for (size_t i = 0; i < passages.count; i++)
        lint_bounds(&linter, &passages.items[i]);
}
