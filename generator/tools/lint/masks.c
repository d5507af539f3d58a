#include "tools/lint/masks.h"

#include <string.h>

#include "pattern/pattern.h"

#define MASKS_FORESEE                                                                                        \
    (TENON_HAS_VALUES | TENON_HAS_BOUNDS | TENON_HAS(MULTIPLE_OF) | TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | \
     TENON_HAS(FORMAT) | TENON_HAS_ITEM_COUNTS | TENON_HAS(UNIQUE_ITEMS) | TENON_HAS_PROPERTY_COUNTS |       \
     TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES) | TENON_HAS(EACH))
#define HOLDERS (TENON_JSON_ARRAY | TENON_JSON_OBJECT)

static bool is_one_automaton(const struct pattern *pattern)
{
    return !pattern->automaton.places && !pattern->automaton.also;
}

static const char *unforeseen_in_string(const struct string_facet *string, size_t other_patterns)
{
    const struct tenon_format *format = string->formats.count ? *string->formats.items : NULL;

    if (string->patterns.count + string->formats.count + other_patterns > 1)
        return "several patterns or formats together";
    if (string->patterns.count && !is_one_automaton(*string->patterns.items))
        return "a pattern that is too large for one automaton";
    if (format == &tenon_format_regex || format == &tenon_format_idn_email ||
        format == &tenon_format_idn_hostname)
        return format->name;
    return NULL;
}

static const char *unforeseen_in_keys(const struct object_facet *object)
{
    size_t patterns = 0;

    for (size_t i = 0; i < object->classes.count; i++) {
        const struct key_class *class = &object->classes.items[i];

        if (class->pattern && (class->type->kind == TYPE_NEVER || !is_one_automaton(class->pattern)))
            return "patternProperties";
        patterns |= class->pattern != NULL;
    }
    if (object->names &&
        (unforeseen_in_type(object->names) || unforeseen_in_string(&object->names->string, patterns)))
        return "propertyNames";
    return NULL;
}

/* Masks search for a new item only among words, and take a number or a free string for plenty. */
static bool has_few_values(const struct type *type, size_t depth)
{
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_TUPLE) {
        const member_list *members = type->kind == TYPE_OBJECT ? &type->object.members : &type->array.prefix;

        for (size_t i = 0; i < members->count; i++)
            if (depth && has_few_values(members->items[i].type, depth - 1))
                return true;
    }
    if (type->kind == TYPE_ARRAY)
        return depth && type->array.items && has_few_values(type->array.items, depth - 1);
    return type->json_types & TENON_JSON_NUMBER || type->string.patterns.count;
}

static bool lists_holders(const struct node *values)
{
    for (size_t i = 0; values && i < values->children.count; i++)
        if (values->children.items[i].value->kind == NODE_ARRAY ||
            values->children.items[i].value->kind == NODE_OBJECT)
            return true;
    return false;
}

const char *unforeseen_in_type(const struct type *type)
{
    const struct type *items = type->array.items;

    for (enum tenon_constraint constraint = 0; constraint < TENON_CONSTRAINT_COUNT; constraint++)
        if (type->constraints & ~MASKS_FORESEE & TENON_SET_OF(constraint))
            return tenon_constraints[constraint].keyword;
    if (lists_holders(type->values))
        return "a list of arrays or objects to choose from";
    if (type->number.predicates.count > 1)
        return "several multipleOf together";
    if (type->array.unique && items && items->json_types & HOLDERS && has_few_values(items, 2))
        return "uniqueItems";
    if (type->kind == TYPE_RAW && (type->object.members.count || type->array.prefix.count))
        return "what it asks of raw JSON";
    return type->kind == TYPE_OBJECT ? unforeseen_in_keys(&type->object)
                                     : unforeseen_in_string(&type->string, 0);
}

static bool comes_earlier(const struct type *root, const char *first, const char *second)
{
    for (size_t i = 0; first && second && i < root->object.members.count; i++) {
        const char *key = root->object.members.items[i].key.data;

        if (!strcmp(key, second) || !strcmp(key, first))
            return strcmp(key, second) != 0;
    }
    return false;
}

const char *unforeseen_in_rule(const struct entry *entry, const struct tenon_rule *rule)
{
    if (rule->kind == TENON_RULE_EACH_IN && !comes_earlier(entry->root, **rule->operands, *rule->at))
        return "an each rule whose targets are not in an earlier member of the root";
    for (size_t i = 0; rule->kind == TENON_RULE_NOT_ALL_EMPTY && i < rule->operand_count; i++)
        if (!rule->operands[i][0] || rule->operands[i][1])
            return "a not_all_empty rule that reaches below its own members";
    return NULL;
}
