/* The places where token masks cannot look ahead, so that an answer can run into a dead end. */
#include <string.h>

#include "pattern/pattern.h"
#include "tools/lint/visits.h"

#define MASKS_FORESEE                                                                                        \
    (TENON_HAS_VALUES | TENON_HAS_BOUNDS | TENON_HAS(MULTIPLE_OF) | TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | \
     TENON_HAS(FORMAT) | TENON_HAS_ITEM_COUNTS | TENON_HAS(UNIQUE_ITEMS) | TENON_HAS_PROPERTY_COUNTS |       \
     TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES) | TENON_HAS(EACH))
#define HOLDERS (TENON_JSON_ARRAY | TENON_JSON_OBJECT)

#define MOST_ALTERNATIVES 64 /* that masks follow at once */
#define MOST_RULES 32

/* What masks judge only once the value closes, such as "not"; NULL if there is nothing. */
static const char *unforeseen_in_type(const struct type *type);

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
    if (format == &tenon_format_hostname || format == &tenon_format_email)
        return "the Punycode of a host name with xn--";
    return NULL;
}

static const char *unforeseen_in_keys(const struct object_facet *object)
{
    size_t patterns = 0, required = 0;

    for (size_t i = 0; i < object->members.count; i++)
        required += object->members.items[i].required;
    if (object->classes.count && object->count.min > required + 1)
        return "whether there are keys enough for minProperties";
    for (size_t i = 0; i < object->classes.count; i++) {
        const struct key_class *class = &object->classes.items[i];

        if (class->pattern && (class->type->kind == TYPE_NEVER || !is_one_automaton(class->pattern) ||
                               object->classes.count > 1))
            return "patternProperties";
        patterns |= class->pattern != NULL;
    }
    if (object->names &&
        (object->members.count || (patterns && object->names->values) || unforeseen_in_type(object->names) ||
         unforeseen_in_string(&object->names->string, patterns)))
        return "propertyNames";
    return NULL;
}

/* Masks search for a new item only among words, and take a number or a free string for plenty. They see no
 * default. */
static bool has_few_values(const struct type *type, size_t depth)
{
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_TUPLE) {
        const member_list *members = type->kind == TYPE_OBJECT ? &type->object.members : &type->array.prefix;

        for (size_t i = 0; i < members->count; i++)
            if (members->items[i].fallback || (depth && has_few_values(members->items[i].type, depth - 1)))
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

static const char *unforeseen_in_type(const struct type *type)
{
    const struct type *items = type->array.items;
    const member_list *branches = &type->choice.branches;

    for (enum tenon_constraint constraint = 0; constraint < TENON_CONSTRAINT_COUNT; constraint++)
        if (type->constraints & ~MASKS_FORESEE & TENON_SET_OF(constraint))
            return tenon_constraints[constraint].keyword;
    if (lists_holders(type->values))
        return "a list of arrays or objects to choose from";
    if (type->number.predicates.count > 1)
        return "several multipleOf together";
    if (type->array.unique && items && items->json_types & HOLDERS && has_few_values(items, 2))
        return "uniqueItems";
    if (type->array.unique && type->array.count.min > 1)
        return "whether there are distinct items enough for minItems";
    if (branches->count > MOST_ALTERNATIVES)
        return "a union of so many branches";
    for (size_t i = 0; i < branches->count; i++)
        if (is_leftover_branch(branches->items[i].type) && unforeseen_in_type(branches->items[i].type))
            return unforeseen_in_type(branches->items[i].type);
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

static bool step_names(const char *step, const struct member *member)
{
    return !strcmp(step, "*") || !strcmp(step, member->key.data);
}

/* Whether every value of the type holds one at the end of the steps, other than null. In doubt, it does. */
static bool always_reaches(const struct type *type, tenon_steps steps)
{
    const member_list *members = &type->object.members, *branches = &type->choice.branches;

    if (type->kind == TYPE_UNION) {
        for (size_t i = 0; i < branches->count; i++)
            if (!branches->items[i].type->is_empty && !always_reaches(branches->items[i].type, steps))
                return false;
        return true;
    }
    if (type->json_types & TENON_JSON_NULL || !*steps)
        return !(type->json_types & TENON_JSON_NULL);
    if (type->kind == TYPE_ARRAY)
        return type->array.count.min && always_reaches(type->array.items, steps + 1);
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].required && step_names(*steps, &members->items[i]) &&
            always_reaches(members->items[i].type, steps + 1))
            return true;
    return type->array.count.min || type->object.count.min;
}

static bool is_compared_whole(const struct type *type, tenon_steps steps)
{
    return !*steps && type->json_types & HOLDERS;
}

static bool needs_several(const struct type *type, tenon_steps steps)
{
    size_t required = 0;

    for (size_t i = 0; i < type->object.members.count; i++)
        required += type->object.members.items[i].required;
    return *steps && !strcmp(*steps, "*") &&
           (required > 1 || type->array.count.min > 1 || type->object.count.min > 1);
}

static bool has_default(const struct type *type, tenon_steps steps)
{
    for (size_t i = 0; *steps && i < type->object.members.count; i++)
        if (type->object.members.items[i].fallback && step_names(*steps, &type->object.members.items[i]))
            return true;
    return false;
}

/* Tests each type that lies along the steps, with those that are left. */
static bool any_along(const struct type *type, tenon_steps steps,
                      bool (*test)(const struct type *, tenon_steps))
{
    const member_list *members = &type->object.members, *branches = &type->choice.branches;

    if (test(type, steps))
        return true;
    if (type->kind == TYPE_NULLABLE)
        return any_along(type->inner, steps, test);
    for (size_t i = 0; i < branches->count; i++)
        if (any_along(branches->items[i].type, steps, test))
            return true;
    if (!*steps)
        return false;
    for (size_t i = 0; i < members->count; i++)
        if (step_names(*steps, &members->items[i]) && any_along(members->items[i].type, steps + 1, test))
            return true;
    for (size_t i = 0; i < type->array.prefix.count; i++)
        if (any_along(type->array.prefix.items[i].type, steps + 1, test))
            return true;
    return (type->array.items && any_along(type->array.items, steps + 1, test)) ||
           (type->object.entry_value && any_along(type->object.entry_value, steps + 1, test));
}

/* Whether a not_all_empty rule can ask for the root's member that the steps start with. */
static bool may_need_content(const struct tenon_rules *rules, tenon_steps steps)
{
    for (const struct tenon_rule *rule = rules->items; rule < rules->items + rules->count; rule++)
        for (size_t i = 0; rule->kind == TENON_RULE_NOT_ALL_EMPTY && i < rule->operand_count; i++)
            if (*rule->at ? !strcmp(*rule->at, *steps)
                          : *rule->operands[i] && !strcmp(*rule->operands[i], *steps))
                return true;
    return false;
}

static const char *unforeseen_in_reference(const struct entry *entry, const struct tenon_rule *rule)
{
    if (!comes_earlier(entry->root, **rule->operands, *rule->at))
        return "an each rule whose targets are not in an earlier member of the root";
    if (always_reaches(entry->root, rule->at) || may_need_content(&entry->rules->tables, rule->at))
        return "whether any target of an each rule suits a reference that is required";
    return NULL;
}

static bool is_one_key(tenon_steps steps)
{
    return steps[0] && !steps[1] && steps[0][strspn(*steps, "*0123456789")];
}

static const char *unforeseen_in_rule(const struct entry *entry, const struct tenon_rule *rule)
{
    if (rule - entry->rules->tables.items >= MOST_RULES)
        return "so many rules";
    if ((rule->kind == TENON_RULE_UNIQUE || rule->kind == TENON_RULE_EACH_IN) &&
        any_along(entry->root, rule->at, is_compared_whole))
        return "a rule that compares arrays or objects";
    if (rule->kind != TENON_RULE_HOOK && any_along(entry->root, rule->at, has_default))
        return "what a rule makes of a default";
    if (rule->kind == TENON_RULE_EACH_IN)
        return unforeseen_in_reference(entry, rule);
    if (rule->kind == TENON_RULE_UNIQUE && any_along(entry->root, rule->at, needs_several))
        return "whether there are distinct values enough for a unique rule";
    for (size_t i = 0; rule->kind == TENON_RULE_NOT_ALL_EMPTY && i < rule->operand_count; i++)
        if (!is_one_key(rule->operands[i]))
            return "a not_all_empty rule that does more than name members";
    return NULL;
}

static void warn_of_dead_end(struct linter *linter, struct visit visit, const char *unforeseen)
{
    if (unforeseen)
        warn_here(
            linter, visit, "mask-dead-end",
            arena_printf(linter->entry->arena,
                         "can run into a dead end under token masks, which judge %s only once the value "
                         "closes; state it with plainer keywords, or start such an answer again",
                         unforeseen));
}

static void lint_rule(struct linter *linter, struct visit root, const struct tenon_rule *rule)
{
    warn_of_dead_end(linter, root, unforeseen_in_rule(linter->entry, rule));
    if (rule->kind == TENON_RULE_EACH_IN)
        warn_here(linter, root, "mask-early-reference",
                  "has an each rule, so masks with any_order allow a reference before its target, which may "
                  "then not fit its schema or the limit on bytes; keep the schema's order");
}

void lint_masks(const struct entry *entry, lint_findings *findings)
{
    struct linter linter = {.entry = entry, .findings = findings};
    visit_list visits = find_visits(entry);

    for (size_t i = 0; i < visits.count; i++)
        warn_of_dead_end(&linter, visits.items[i], unforeseen_in_type(visits.items[i].type));
    for (size_t i = 0; entry->rules && i < entry->rules->tables.count; i++)
        lint_rule(&linter, *visits.items, &entry->rules->tables.items[i]);
}
