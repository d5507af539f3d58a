/* Decides whether a type is printed in place or in $defs, and keeps the stack shallow either way. */
#include "route/lowering.h"

#define MAX_KEY_STEPS 4
#define MAX_STEP_BYTES 64

static struct def *def_of(struct lowering *lowering, const struct type *type)
{
    struct def *def = table_get(&lowering->defs_by_type, &type, sizeof type);

    if (!def) {
        def = NEW(lowering->arena, struct def);
        def->type = type;
        table_put(lowering->arena, &lowering->defs_by_type, &type, sizeof type, def);
    }
    return def;
}

/* Only what needs no escaping in a JSON Pointer or a URL. */
static void add_step(struct text *key, struct tenon_string step)
{
    if (key->size > 0)
        text_add_char(key, '_');
    for (size_t i = 0; i < step.size && i < MAX_STEP_BYTES; i++) {
        char c = step.data[i];
        bool is_plain =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';

        text_append(key, is_plain ? &c : "_", 1);
    }
}

static void add_steps(struct text *key, const struct entry *entry, const struct schema *schema, int steps)
{
    if (schema->parent && steps > 1)
        add_steps(key, entry, schema->parent, steps - 1);
    if (schema->place == PLACE_ITEMS)
        add_step(key, string_of("item"));
    else if (schema->place == PLACE_ENTRY)
        add_step(key, string_of("entry"));
    else if (!is_root_schema(entry, schema) && schema->step.size > 0)
        add_step(key, schema->step);
}

static struct tenon_string unique_key(struct lowering *lowering, const struct type *type)
{
    struct text key = text_new(lowering->arena);

    add_steps(&key, lowering->entry, type->origin, MAX_KEY_STEPS);
    if (key.size == 0)
        text_add(&key, "root");
    if (type->kind == TYPE_CHECK)
        text_add(&key, "_check");

    size_t stem_size = key.size;
    size_t *repeats = table_get(&lowering->keys, key.data, key.size);

    while (repeats && table_get(&lowering->keys, key.data, key.size)) {
        text_truncate(&key, stem_size);
        text_printf(&key, "_%zu", ++*repeats + 1);
    }
    table_put(lowering->arena, &lowering->keys, key.data, key.size, NEW(lowering->arena, size_t));
    return text_string(&key);
}

static const struct node *first_unsaid(const struct node *own, const struct node *inherited,
                                       const struct node *said)
{
    const struct node *note = own ? own : inherited;

    return note == said ? NULL : note;
}

/* The place's annotations, else the type's, without those that another schema of this value has said. */
static struct annotations unsaid_annotations(const struct draft *draft, const struct annotations *said)
{
    static const struct annotations none;
    const struct annotations *own = draft->use.annotations ? draft->use.annotations : &none;
    const struct annotations *inherited = &draft->type->annotations;

    if (!said)
        said = &none;
    return (struct annotations){
        .title = first_unsaid(own->title, inherited->title, said->title),
        .description = first_unsaid(own->description, inherited->description, said->description),
        .fallback = first_unsaid(own->fallback, inherited->fallback, said->fallback),
        .examples = first_unsaid(own->examples, inherited->examples, said->examples),
        .format = first_unsaid(own->format, inherited->format, said->format),
        .deprecated = (own->deprecated || inherited->deprecated) && !said->deprecated,
    };
}

const struct node *write_in_place(struct lowering *lowering, const struct type *type, struct use use)
{
    struct draft draft = open_draft(lowering, type, use);

    draft.annotations = unsaid_annotations(&draft, use.said);
    put_keywords(&draft);
    return close_draft(&draft);
}

const struct node *write_reference(struct lowering *lowering, const struct type *type, struct use use,
                                   const char *reference)
{
    struct draft draft = open_draft(lowering, type, use);

    draft.annotations = unsaid_annotations(&draft, &type->annotations);
    put(&draft, "$ref", node_text(draft.arena, reference));
    return close_draft(&draft);
}

static const struct node *lower_in_place(struct lowering *lowering, const struct type *type, struct use use)
{
    struct draft draft = glance_at(lowering, type, use);

    check_inlined_size(&draft);
    if (lowering->is_blocked)
        return &blank_schema;
    lowering->depth++;

    const struct node *schema = (lowering->memo ? recall_in_place : write_in_place)(lowering, type, use);

    lowering->depth--;
    return schema;
}

static void lower_def(struct lowering *lowering, struct def *def, struct use use)
{
    size_t deepest_level = lowering->deepest_level;

    lowering->deepest_level = use.level;
    def->is_open = true;
    def->schema = lower_in_place(lowering, def->type, use);
    def->is_open = false;
    def->levels = lowering->deepest_level - use.level;
    if (deepest_level > lowering->deepest_level)
        lowering->deepest_level = deepest_level;
}

static bool is_trivial(const struct type *type)
{
    const struct annotations *notes = &type->annotations;
    bool has_parts = type->values || type->assertions.count > 0 || type->string.patterns.count > 0 ||
                     type->number.predicates.count > 0 || type->object.members.count > 0 ||
                     type->object.names || type->array.prefix.count > 0;

    if (has_parts || notes->title || notes->description || notes->fallback || notes->examples)
        return false;
    if (type->kind == TYPE_CHECK)
        return type->object.classes.count == 1 && type->object.classes.items[0].implicit &&
               type->array.implicit_items;
    return type->kind <= TYPE_RAW;
}

/* Every cycle holds a type that is used twice, so recursion needs no case of its own. */
static bool needs_definition(const struct draft *draft)
{
    const struct type *type = draft->type;
    bool is_authored = type->origin->place == PLACE_DEFINITION && type->origin != draft->use.owner &&
                       !is_root_schema(draft->lowering->entry, type->origin);

    if (is_authored && can(draft, CAN_ALL_KEYWORDS))
        return true;
    if (draft->lowering->refers_to_records && (type->kind == TYPE_OBJECT || type->kind == TYPE_TUPLE))
        return true;
    return !is_trivial(type) &&
           (draft->lowering->entry->is_reused[type->index] || draft->lowering->depth >= MAX_LOWERING_DEPTH);
}

size_t fixed_height(const struct type *type)
{
    const struct type *inner = type->kind == TYPE_ARRAY ? type->array.items : type->inner;

    if (type->origin->place == PLACE_DEFINITION || type->assertions.count ||
        (type->use_count > 1 && !is_trivial(type)))
        return 0;
    if (!inner)
        return type->kind < TYPE_RAW;

    size_t height = fixed_height(inner);

    return height ? height + 1 : 0;
}

static void check_recursion(const struct draft *draft)
{
    if (can(draft, CAN_RECURSE))
        return;
    if (!can(draft, CAN_RECURSE_OPTIONAL))
        add_finding(
            draft, FINDING_OVER_LIMIT, "recursive-schema", "$ref", draft->type->origin->at,
            "the schema refers to itself, which the route refuses; write out a fixed number of levels, "
            "or use a flat list with parent ids");
    else if (!draft->use.is_avoidable)
        add_finding(
            draft, FINDING_OVER_LIMIT, "recursive-schema", "$ref", draft->type->origin->at,
            "the route takes recursion only through a member that is not required; make one optional");
}

/*
 * Where recursion must pass something optional, a definition beyond such a thing waits. The open ones are
 * then joined by required steps alone, and meeting one again shows a cycle that the route refuses.
 */
static bool must_wait(const struct draft *draft)
{
    if (can(draft, CAN_RECURSE))
        return draft->lowering->depth >= MAX_LOWERING_DEPTH;
    return can(draft, CAN_RECURSE_OPTIONAL) && draft->use.is_avoidable;
}

static const struct node *refer(const struct draft *draft, struct def *def)
{
    struct lowering *lowering = draft->lowering;

    if (!def->reference) {
        def->key = unique_key(lowering, def->type);
        def->reference = arena_printf(draft->arena, "#/$defs/%s", def->key.data);
        def->use = (struct use){.path = draft->use.path, .level = draft->use.level};
        LIST_PUSH(draft->arena, lowering->definitions, def);
    }
    if (def->schema)
        reach_level(draft, draft->use.level + def->levels);
    else if (!def->is_open && !must_wait(draft))
        lower_def(lowering, def, def->use);
    if (draft->type->is_recursive && !can(draft, CAN_RECURSE) && draft->use.is_avoidable)
        add_finding(draft, FINDING_UNSAYABLE, "unsayable-depth", "$ref", draft->type->origin->at,
                    "the route unrolls recursion only a few levels");
    return (lowering->memo ? recall_reference : write_reference)(lowering, draft->type, draft->use,
                                                                 def->reference);
}

/* Only a type that can reach itself is met while it is being printed. */
static bool is_open(const struct lowering *lowering, const struct type *type)
{
    const struct def *def =
        type->is_recursive ? table_get(&lowering->defs_by_type, &type, sizeof type) : NULL;

    return def && def->is_open;
}

const struct node *lower_type(struct lowering *lowering, const struct type *type, struct use use)
{
    static const struct node false_schema = {.kind = NODE_BOOLEAN, .text = {"", 0}};
    struct draft draft = glance_at(lowering, type, use);
    bool recurs = is_open(lowering, type);

    if (lowering->is_blocked)
        return &blank_schema;
    if (lowering->take)
        return answer_from_take(lowering, type, use);
    if (type->json_types == 0 && can(&draft, CAN_ALL_KEYWORDS))
        return &false_schema;
    if (recurs)
        check_recursion(&draft);
    if (lowering->depth > lowering->deepest)
        lowering->deepest = lowering->depth;
    if (lowering->depth >= MAX_LOWERING_DEPTH && !can(&draft, CAN_RECURSE))
        add_finding(&draft, FINDING_OVER_LIMIT, "too-deep", "properties", type->origin->at,
                    "schemas nest more than %d deep; flatten them", MAX_LOWERING_DEPTH);
    if (lowering->is_blocked)
        return &blank_schema;
    if (can(&draft, CAN_REF))
        return recurs || needs_definition(&draft) ? refer(&draft, def_of(lowering, type))
                                                  : lower_in_place(lowering, type, use);

    struct def *def = def_of(lowering, type);

    lower_def(lowering, def, use);
    return def->schema;
}

const struct node *lower_root(struct lowering *lowering, const struct type *type, struct use use)
{
    struct def *def = def_of(lowering, type);

    if (lowering->capabilities->can & CAN_REF_ROOT)
        def->reference = "#";
    lower_def(lowering, def, use);
    return def->schema;
}

const struct node *lower_definitions(struct lowering *lowering)
{
    struct node *definitions = node_object(lowering->arena);

    for (size_t i = 0; i < lowering->definitions.count; i++) {
        struct def *def = lowering->definitions.items[i];

        if (!def->schema)
            lower_def(lowering, def, def->use);
        node_add_key(lowering->arena, definitions, def->key, def->schema);
    }
    return definitions->children.count > 0 ? definitions : NULL;
}
