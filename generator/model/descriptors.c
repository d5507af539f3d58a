#include "model/descriptors.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "model/aliases.h"
#include "model/readers.h"
#include "model/shortcuts.h"
#include "model/values.h"
#include "model/words.h"
#include "tenon/gen/number.h"
#include "tenon/gen/readers.h"

struct describer {
    struct arena *arena;
    struct tenon_type *descriptors;
};

static const struct tenon_type *descriptor_or_null(const struct describer *describer, const struct type *type)
{
    return type ? &describer->descriptors[served_by(type)->index] : NULL;
}

/* No payload holds 2^32 of anything, so a larger count means the same on a 32-bit target. */
static size_t as_minimum(uint64_t count)
{
    return count < UINT32_MAX ? (size_t)count : UINT32_MAX - 1;
}

static size_t as_maximum(uint64_t count)
{
    return count < UINT32_MAX ? (size_t)count : SIZE_MAX;
}

/* Orders anything that starts with a string. */
static int compare_strings(const void *left, const void *right)
{
    const struct tenon_string *a = left, *b = right;

    return a->size != b->size ? (a->size < b->size ? -1 : 1) : memcmp(a->data, b->data, a->size);
}

/* The items start with a string and stand stride bytes apart. */
static const uint32_t *sorted_indexes(struct arena *arena, const void *items, size_t count, size_t stride)
{
    struct tenon_tag *sorted = NEW_ARRAY(arena, struct tenon_tag, count);
    uint32_t *order = NEW_ARRAY(arena, uint32_t, count);

    for (size_t i = 0; i < count; i++) {
        memcpy(&sorted[i].value, (const char *)items + i * stride, sizeof sorted[i].value);
        sorted[i].branch = (uint32_t)i;
    }
    qsort(sorted, count, sizeof *sorted, compare_strings);
    for (size_t i = 0; i < count; i++)
        order[i] = sorted[i].branch;
    return count ? order : NULL;
}

/* Lists as many of the values as fit in a message. */
static const char *expected_values(struct arena *arena, const struct node *values)
{
    size_t count = values->children.count, listed = 0;
    struct text text = text_new(arena);

    text_add(&text, count == 1 ? "expected " : "expected one of ");
    for (; listed < count; listed++) {
        struct tenon_string value = node_compact(arena, values->children.items[listed].value);

        if (text.size + value.size > TENON_MAX_MESSAGE_BYTES - sizeof ", , or 4294967295 more")
            break;
        text_printf(&text, "%s%s", listed ? ", " : "", value.data);
    }
    if (listed == 0)
        return count ? "expected a value that the schema lists" : "the schema lists no value";
    if (listed < count)
        text_printf(&text, ", or %zu more", count - listed);
    return text.data;
}

static const struct tenon_allowed *describe_values(struct arena *arena, const struct type *type)
{
    size_t count = type->values->children.count;
    struct tenon_allowed *allowed = NEW(arena, struct tenon_allowed);
    struct tenon_string *strings = NEW_ARRAY(arena, struct tenon_string, count),
                        *others = NEW_ARRAY(arena, struct tenon_string, count);

    for (size_t i = 0; i < count; i++) {
        const struct node *value = type->values->children.items[i].value;

        if (value->kind == NODE_STRING)
            strings[allowed->string_count++] = value->text;
        else
            others[allowed->other_count++] = normal_form(arena, value);
    }
    qsort(others, allowed->other_count, sizeof *others, compare_strings);
    allowed->strings = allowed->string_count ? strings : NULL;
    allowed->string_order = sorted_indexes(arena, strings, allowed->string_count, sizeof *strings);
    allowed->others = allowed->other_count ? others : NULL;
    allowed->keyword = type->is_const ? "const" : "enum";
    allowed->expected = expected_values(arena, type->values);
    return allowed;
}

static const struct tenon_string_rules *describe_string(struct arena *arena, const struct type *type)
{
    const struct string_facet *string = &type->string;

    if (type->kind != TYPE_STRING && !is_limited(string->length) && !string->patterns.count &&
        !string->formats.count)
        return NULL;

    struct tenon_string_rules *rules = NEW(arena, struct tenon_string_rules);
    const struct tenon_pattern **patterns =
        NEW_ARRAY(arena, const struct tenon_pattern *, string->patterns.count);

    for (size_t i = 0; i < string->patterns.count; i++)
        patterns[i] = &string->patterns.items[i]->automaton;
    *rules = (struct tenon_string_rules){
        .min_length = as_minimum(string->length.min),
        .max_length = as_maximum(string->length.max),
        .patterns = string->patterns.count ? patterns : NULL,
        .pattern_count = (uint32_t)string->patterns.count,
        .formats = string->formats.items,
        .format_count = (uint32_t)string->formats.count,
        .matches = string->patterns.count ? tenon_pattern_matches : NULL,
    };
    return rules;
}

static uint64_t twos_complement(const char *integer)
{
    uint64_t magnitude = 0;
    bool negative = false;

    tenon_number_to_integer(integer, strlen(integer), &magnitude, &negative);
    return negative ? 0 - magnitude : magnitude;
}

static double nearest_finite(const char *number, double otherwise)
{
    double value = number ? tenon_number_to_double(number, strlen(number)) : otherwise;

    return value > DBL_MAX ? DBL_MAX : value < -DBL_MAX ? -DBL_MAX : value;
}

static const struct tenon_number_rules *describe_number(struct arena *arena, const struct type *type)
{
    const struct number_facet *number = &type->number;
    bool is_integer = type->kind == TYPE_INTEGER;
    const struct bound *minimum = is_integer ? &number->stated_minimum : &number->minimum;
    const struct bound *maximum = is_integer ? &number->stated_maximum : &number->maximum;

    if (type->kind != TYPE_NUMBER && !minimum->text && !maximum->text && !number->predicates.count)
        return NULL;

    struct tenon_number_rules *rules = NEW(arena, struct tenon_number_rules);

    if (is_integer) {
        rules->lowest_integer = twos_complement(number->minimum.text);
        rules->highest_integer = twos_complement(number->maximum.text);
    } else if (type->kind == TYPE_NUMBER) {
        rules->lowest = nearest_finite(minimum->text, -DBL_MAX);
        rules->highest = nearest_finite(maximum->text, DBL_MAX);
    }
    rules->minimum = (struct tenon_bound){minimum->text, minimum->exclusive};
    rules->maximum = (struct tenon_bound){maximum->text, maximum->exclusive};
    rules->predicates = number->predicates.items;
    rules->predicate_count = (uint32_t)number->predicates.count;
    return rules;
}

/* A field keeps a nullable value's flags itself; a union's branch is stored whole. */
static struct tenon_member *describe_members(const struct describer *describer, const member_list *members,
                                             bool are_fields)
{
    struct tenon_member *described = NEW_ARRAY(describer->arena, struct tenon_member, members->count);

    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];
        const struct type *value = are_fields && member->type ? member_value_type(member) : member->type;

        described[i] = (struct tenon_member){
            .key = member->key,
            .type = descriptor_or_null(describer, value),
            .offset = member->offset,
            .has_offset = member->has_offset,
            .null_offset = member->null_offset,
        };
        described[i].flags |= member->required ? 0 : TENON_MEMBER_OPTIONAL;
        described[i].flags |= value != member->type ? TENON_MEMBER_NULLABLE : 0;
        described[i].flags |= member->by_pointer ? TENON_MEMBER_POINTER : 0;
    }
    return members->count ? described : NULL;
}

static bool leaves_keys_unevaluated(const struct type *type)
{
    const struct object_facet *object = &type->object;

    return type->kind == TYPE_CHECK && object->classes.count &&
           object->classes.items[object->classes.count - 1].implicit;
}

static void describe_aliases(struct arena *arena, const member_list *members,
                             struct tenon_object_rules *rules)
{
    alias_list aliases = choose_aliases(arena, members);

    if (aliases.count)
        qsort(aliases.items, aliases.count, sizeof *aliases.items, compare_strings);
    rules->aliases = aliases.items;
    rules->alias_count = (uint32_t)aliases.count;
}

static void summarise_members(struct tenon_object_rules *rules)
{
    rules->has_plain_keys = true;
    for (uint32_t i = 0; i < rules->member_count; i++) {
        rules->flag_reader = rules->members[i].flags ? &tenon_flag_reader : rules->flag_reader;
        rules->required_count += !(rules->members[i].flags & TENON_MEMBER_OPTIONAL);
        rules->has_plain_keys &=
            needs_no_escape(rules->members[i].key) && rules->members[i].key.size <= TENON_LONGEST_PLAIN_KEY;
    }
}

static const struct tenon_object_rules *describe_object(const struct describer *describer,
                                                        const struct type *type)
{
    const struct object_facet *object = &type->object;
    bool is_silent = leaves_keys_unevaluated(type) && object->classes.count == 1 && !object->members.count &&
                     !object->names && !is_limited(object->count);

    if (type->kind == TYPE_CHECK ? is_silent : type->kind != TYPE_OBJECT)
        return NULL;

    struct tenon_object_rules *rules = NEW(describer->arena, struct tenon_object_rules);
    struct tenon_key_class *classes =
        NEW_ARRAY(describer->arena, struct tenon_key_class, object->classes.count);
    const struct tenon_member *members = describe_members(describer, &object->members, true);

    for (size_t i = 0; i < object->classes.count; i++) {
        const struct key_class *class = &object->classes.items[i];

        classes[i] = (struct tenon_key_class){class->pattern ? &class->pattern->automaton : NULL,
                                              descriptor_or_null(describer, class->type)};
    }
    *rules = (struct tenon_object_rules){
        .members = members,
        .member_order =
            members ? sorted_indexes(describer->arena, members, object->members.count, sizeof *members)
                    : NULL,
        .member_count = (uint32_t)object->members.count,
        .classes = object->classes.count ? classes : NULL,
        .class_count = (uint32_t)object->classes.count,
        .names = descriptor_or_null(describer, object->names),
        .min_count = as_minimum(object->count.min),
        .max_count = as_maximum(object->count.max),
        .entry_value = descriptor_or_null(describer, object->entry_value),
        .entries_offset = object->entries_offset,
        .entry_size = object->entry_size,
        .entry_value_offset = object->entry_value_offset,
        .entry_reader =
            object->classes.count || object->names || is_limited(object->count) ? &tenon_entry_reader : NULL,
    };
    summarise_members(rules);
    if (type->kind == TYPE_OBJECT)
        describe_aliases(describer->arena, &object->members, rules);
    return rules;
}

static const struct tenon_array_rules *describe_array(const struct describer *describer,
                                                      const struct type *type)
{
    const struct array_facet *array = &type->array;
    bool is_silent =
        array->implicit_items && !array->prefix.count && !array->unique && !is_limited(array->count);

    if (type->kind == TYPE_CHECK ? is_silent : type->kind != TYPE_ARRAY && type->kind != TYPE_TUPLE)
        return NULL;

    struct tenon_array_rules *rules = NEW(describer->arena, struct tenon_array_rules);

    *rules = (struct tenon_array_rules){
        .prefix = describe_members(describer, &array->prefix, true),
        .prefix_count = (uint32_t)array->prefix.count,
        .items = descriptor_or_null(describer, array->items),
        .items_offset = array->items_offset,
        .min_count = as_minimum(array->count.min),
        .max_count = as_maximum(array->count.max),
        .unique = array->unique,
        .check_repeats = array->unique ? tenon_check_repeats : NULL,
    };
    return rules;
}

static void describe_tags(struct arena *arena, const struct union_facet *facet, struct tenon_choice *choice)
{
    struct tenon_tag *tags = NEW_ARRAY(arena, struct tenon_tag, facet->tags.count);
    struct node *values = node_array(arena);

    for (size_t i = 0; i < facet->tags.count; i++) {
        tags[i] = (struct tenon_tag){facet->tags.items[i].value, (uint32_t)facet->tags.items[i].branch};
        node_push(arena, values, node_string(arena, tags[i].value));
    }
    qsort(tags, facet->tags.count, sizeof *tags, compare_strings);
    choice->discriminator = facet->discriminator;
    choice->tags = tags;
    choice->tag_count = (uint32_t)facet->tags.count;
    choice->expected_tags = expected_values(arena, values);
}

static const struct tenon_choice *describe_choice(const struct describer *describer, const struct type *type)
{
    const struct union_facet *facet = &type->choice;

    if (facet->branches.count == 0)
        return NULL;

    struct tenon_choice *choice = NEW(describer->arena, struct tenon_choice);
    struct tenon_member *branches = describe_members(describer, &facet->branches, false);

    if (type->kind == TYPE_NULLABLE)
        branches[0].flags |= TENON_MEMBER_NULLABLE;
    else
        choice->tag_size = sizeof(uint32_t);
    choice->branches = branches;
    choice->branch_count = (uint32_t)facet->branches.count;
    choice->keyword = facet->keyword;
    if (facet->discriminator.data)
        describe_tags(describer->arena, facet, choice);
    return choice;
}

static const struct tenon_assertion *describe_assertions(const struct describer *describer,
                                                         const struct type *type)
{
    struct tenon_assertion *described =
        NEW_ARRAY(describer->arena, struct tenon_assertion, type->assertions.count);

    for (size_t i = 0; i < type->assertions.count; i++) {
        const struct assertion *assertion = &type->assertions.items[i];
        const struct tenon_type **operands =
            NEW_ARRAY(describer->arena, const struct tenon_type *, assertion->operands.count);

        for (size_t j = 0; j < assertion->operands.count; j++)
            operands[j] = descriptor_or_null(describer, assertion->operands.items[j]);
        described[i] = (struct tenon_assertion){
            .kind = assertion->kind,
            .operands = operands,
            .operand_count = (uint32_t)assertion->operands.count,
            .key = assertion->key,
            .min_count = as_minimum(assertion->count.min),
            .max_count = as_maximum(assertion->count.max),
            .is_distributed = assertion->is_distributed,
        };
    }
    return type->assertions.count ? described : NULL;
}

static enum tenon_storage storage_of(const struct type *type)
{
    static const enum tenon_storage storages[] = {
        [TYPE_BOOLEAN] = TENON_STORE_BOOL,  [TYPE_INTEGER] = TENON_STORE_SIGNED,
        [TYPE_NUMBER] = TENON_STORE_DOUBLE, [TYPE_STRING] = TENON_STORE_STRING,
        [TYPE_ENUM] = TENON_STORE_ENUM,     [TYPE_RAW] = TENON_STORE_RAW,
        [TYPE_OBJECT] = TENON_STORE_OBJECT, [TYPE_ARRAY] = TENON_STORE_ARRAY,
        [TYPE_TUPLE] = TENON_STORE_TUPLE,   [TYPE_NULLABLE] = TENON_STORE_NULLABLE,
        [TYPE_UNION] = TENON_STORE_UNION,   [TYPE_CHECK] = TENON_STORE_NOTHING,
    };

    return type->number.is_unsigned ? TENON_STORE_UNSIGNED : storages[type->kind];
}

const struct tenon_type *describe_types(struct arena *arena, const type_list *types)
{
    struct describer describer = {arena, NEW_ARRAY(arena, struct tenon_type, types->count)};

    for (size_t i = 0; i < types->count; i++) {
        const struct type *type = types->items[i];

        describer.descriptors[i] = (struct tenon_type){
            .storage = storage_of(type),
            .json_types = type->json_types,
            .size = type->size,
            .allowed = type->values ? describe_values(arena, type) : NULL,
            .string = describe_string(arena, type),
            .number = describe_number(arena, type),
            .object = describe_object(&describer, type),
            .array = describe_array(&describer, type),
            .choice = describe_choice(&describer, type),
            .assertions = describe_assertions(&describer, type),
            .assertion_count = (uint32_t)type->assertions.count,
            .implicit_properties = leaves_keys_unevaluated(type),
            .implicit_items = type->kind == TYPE_CHECK && type->array.implicit_items,
            .constraints = type->constraints,
            .serial = (uint32_t)i,
        };
        describer.descriptors[i].walk = walker_of(&describer.descriptors[i]).walk;
    }
    for (size_t i = 0; i < types->count; i++)
        plan_shortcuts(arena, &describer.descriptors[i]);
    return describer.descriptors;
}
