/* Records and maps, and the changes of shape. */
#include "route/lowering.h"

#include "tenon/gen/shape.h"

void put_wrapper(struct draft *draft)
{
    add_finding(draft, FINDING_RESHAPED, "wrapped-root", "type", draft->type->origin->at,
                "the root is no record, so the answer is {\"value\": ...}");
    put_holder(draft, NULL, lower_type(draft->lowering, draft->type, (struct use){.path = "", .level = 1}));
}

static struct use member_use(const struct draft *draft, struct tenon_string key, bool required)
{
    struct use use = step_into(draft, key);

    use.level++;
    use.is_avoidable = use.is_avoidable || !required;
    return use;
}

struct use entry_use(const struct draft *draft)
{
    return member_use(draft, string_of("*"), false);
}

/* What the value of any key that is no member could be. */
static const struct node *lower_entry_value(const struct draft *draft)
{
    const struct object_facet *facet = &draft->type->object;
    struct draft value = open_draft(draft->lowering, draft->type, entry_use(draft));
    struct node *schemas = node_array(draft->arena);

    for (size_t i = 0; i < facet->classes.count; i++)
        if (!facet->classes.items[i].type->is_empty || !has_entries(facet))
            node_push(draft->arena, schemas,
                      lower_type(draft->lowering, facet->classes.items[i].type, value.use));
    put_alternatives(&value, schemas);
    return close_draft(&value);
}

static void put_list_of_pairs(struct draft *draft, const struct node *value)
{
    struct draft pair = open_draft(draft->lowering, draft->type, same_value(draft));

    reach_level(draft, draft->use.level + 1);
    put_holder(&pair, plain_schema(draft, TENON_JSON_STRING), value);
    put_types(draft, TENON_JSON_ARRAY);
    put(draft, "items", close_draft(&pair));
}

void put_pairs(struct draft *draft, const struct node *value)
{
    add_finding(draft, FINDING_RESHAPED, "map-as-pairs", "additionalProperties", draft->type->origin->at,
                "the map is sent as a list of {\"key\", \"value\"}");
    put_list_of_pairs(draft, value);
    add_sentence(draft, "A map, as a list of entries with distinct keys.");
}

static void add_spill(struct draft *draft, struct record *record)
{
    struct draft list = open_draft(draft->lowering, draft->type, same_value(draft));

    add_finding(draft, FINDING_RESHAPED, "keys-as-pairs", "minProperties", draft->type->object.count.min_at,
                "the members are too few, so the other keys are sent as a list of {\"key\", \"value\"} "
                "in " TENON_SPILL_KEY);
    list.use.level++;
    put_list_of_pairs(&list, lower_entry_value(&list));
    add_sentence(&list, "The object's other keys, each once. They count as its own, and this list does not.");
    add_member(draft, record, string_of(TENON_SPILL_KEY), close_draft(&list), true);
}

/* For each member, what it is called if that is not its key. NULL if this record has no aliases here. */
static const struct tenon_string *aliases_of(const struct draft *draft)
{
    const struct entry *entry = draft->lowering->entry;
    const struct tenon_type *record = descriptor_of(entry->model, draft->type);

    if (!(draft->lowering->shapes & TENON_SHAPE_ALIASES) ||
        record != tenon_bare_root(descriptor_of(entry->model, entry->root)))
        return NULL;

    struct tenon_string *names = NEW_ARRAY(draft->arena, struct tenon_string, record->object->member_count);

    for (uint32_t i = 0; i < record->object->alias_count; i++)
        names[record->object->aliases[i].member] = record->object->aliases[i].name;
    return names;
}

/* The alias has no data if the member has none. */
static void add_tool_member(struct draft *draft, struct record *record, const struct member *member,
                            struct use use, struct tenon_string alias)
{
    struct draft here = open_draft(draft->lowering, member->type, use);
    const struct node *schema = lower_type(draft->lowering, member->type, use);

    if (alias.data) {
        add_finding(&here, FINDING_RESHAPED, "renamed-key", "properties", member->at,
                    "a tool cannot have this key, so it is sent as %s", alias.data);
        adopt(&here, schema);
        add_sentence(&here,
                     arena_printf(draft->arena, "Stands for the key %s.",
                                  node_compact(draft->arena, node_string(draft->arena, member->key)).data));
        schema = close_draft(&here);
    } else if (!tenon_is_tool_key(member->key.data, member->key.size)) {
        add_finding(
            &here, FINDING_OVER_SOME_LIMIT, "key-too-long", "properties", member->at,
            "the key '%s' is longer than the 64 bytes that a tool takes; shorten it, or nest it in an object",
            member->key.data);
    }
    add_member(draft, record, alias.data ? alias : member->key, schema, member->required);
}

/* Where every member must be given, null stands for absence if it is free to. */
static void require_member(const struct draft *draft, size_t index, struct use *use)
{
    const struct member *member = &draft->type->object.members.items[index];
    const struct tenon_type *descriptor = descriptor_of(draft->lowering->entry->model, draft->type);
    struct draft here = open_draft(draft->lowering, member->type, *use);

    use->null_is_absence = tenon_null_is_absence(&descriptor->object->members[index]);
    if (use->null_is_absence)
        add_finding(&here, FINDING_RESHAPED, "optional-as-null", "required", member->at,
                    "the member is sent as required and nullable, and null reads back as absent");
    else
        add_finding(
            &here, FINDING_UNSAYABLE, "unsayable-absence", "required", member->at,
            "every member is required and this one can be null already, so the model cannot leave it out");
}

static void put_members(struct draft *draft)
{
    const member_list *members = &draft->type->object.members;
    bool requires_all = draft->lowering->shapes & TENON_SHAPE_NULLS;
    const struct tenon_string *aliases = aliases_of(draft);
    struct record record = open_record(draft->arena);

    for (size_t i = 0; i < members->count && !draft->lowering->is_blocked; i++) {
        const struct member *member = &members->items[i];
        struct use use = member_use(draft, member->key, member->required);

        if (!can(draft, CAN_ALL_KEYWORDS) && !member->required && member->type->is_empty)
            continue;
        if (requires_all && !member->required)
            require_member(draft, i, &use);
        use.annotations = &member->annotations;
        if (aliases)
            add_tool_member(draft, &record, member, use, aliases[i]);
        else
            add_member(draft, &record, member->key,
                       member->type ? lower_type(draft->lowering, member->type, use) : NULL,
                       member->required || requires_all);
    }
    if (spills(draft, draft->type))
        add_spill(draft, &record);
    put_record(draft, &record);
}

static void put_classes(struct draft *draft)
{
    const struct object_facet *facet = &draft->type->object;
    const struct key_class *rest = NULL;
    struct node *patterns = node_object(draft->arena);

    for (size_t i = 0; i < facet->classes.count; i++) {
        const struct key_class *class = &facet->classes.items[i];

        if (class->pattern)
            node_add_key(draft->arena, patterns, class->pattern->source,
                         lower_type(draft->lowering, class->type, entry_use(draft)));
        else
            rest = class;
    }
    if (patterns->children.count > 0)
        put(draft, "patternProperties", patterns);
    if (!rest)
        close_object(draft);
    else if (!rest->implicit)
        put(draft, "additionalProperties", lower_type(draft->lowering, rest->type, entry_use(draft)));
}

static void restate_key_patterns(struct draft *draft)
{
    const struct object_facet *facet = &draft->type->object;

    for (size_t i = 0; i < facet->classes.count; i++) {
        const struct key_class *class = &facet->classes.items[i];

        if (!class->pattern)
            continue;
        restate_check(draft, "patternProperties", class->pattern->at,
                      arena_printf(draft->arena, "The value of a key that matches /%s/ must fit",
                                   class->pattern->source.data),
                      class->type);
        if (i + 1 == facet->classes.count)
            add_sentence(draft, "Keys that are neither listed nor matched are not allowed.");
    }
}

static void put_other_keys(struct draft *draft)
{
    if (!has_entries(&draft->type->object) || spills(draft, draft->type)) {
        close_object(draft);
    } else if (can(draft, CAN_ANY_VALUE)) {
        put(draft, "additionalProperties", lower_entry_value(draft));
    } else {
        close_object(draft);
        add_finding(
            draft, FINDING_UNSAYABLE, "unsayable-extra-keys", "additionalProperties", draft->type->origin->at,
            "the model cannot give keys beside the declared members; move them into a map of their own");
    }
}

void put_object_facet(struct draft *draft)
{
    const struct object_facet *facet = &draft->type->object;
    bool is_literal = can(draft, CAN_ALL_KEYWORDS);

    if (is_paired(draft, draft->type)) {
        put_pairs(draft, lower_entry_value(draft));
    } else {
        reach_level(draft, draft->use.level + 1);
        put_members(draft);
        (is_literal ? put_classes : put_other_keys)(draft);
    }
    if (!is_literal)
        restate_key_patterns(draft);
    if (facet->names && is_literal)
        put(draft, "propertyNames", lower_type(draft->lowering, facet->names, entry_use(draft)));
    else if (facet->names)
        restate_check(draft, "propertyNames", facet->names->origin->at, "Each key must fit", facet->names);
    put_counts(draft, facet->count, is_literal, "Properties", "key");
}
