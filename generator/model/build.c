#include "model/build.h"

#include "model/constraints.h"
#include "model/descriptors.h"
#include "model/memory_needs.h"
#include "model/merge/builder.h"
#include "model/readers.h"
#include "model/rules/rules.h"
#include "model/stages.h"
#include "support/digest.h"

static void fill_pending_types(struct builder *builder)
{
    for (size_t i = 0; i < builder->pending.count; i++) {
        struct pending_type next = builder->pending.items[i];

        if (is_exhausted(builder, next.type->origin))
            break;
        if (next.type->kind == TYPE_CHECK)
            fill_check(builder, next.type);
        else if (next.type->kind == TYPE_OBJECT)
            fill_object(builder, next.type, &next.conjunction);
        else
            fill_array(builder, next.type, &next.conjunction);
    }
    builder->pending.count = 0;
}

static bool are_same_annotations(const struct annotations *a, const struct annotations *b)
{
    return a->title == b->title && a->description == b->description && a->fallback == b->fallback &&
           a->examples == b->examples && a->format == b->format && a->value_names == b->value_names &&
           a->deprecated == b->deprecated;
}

/* NULL if a joint model cannot serve it. */
static struct type *build_root(struct builder *builder, const struct definition *definition)
{
    struct place place = {0};

    LIST_PUSH(builder->arena, place.schemas, definition->root);

    struct type *root = type_for(builder, &place, definition->root);

    fill_pending_types(builder);
    if (definition->root == root->origin || root->kind == TYPE_ENUM)
        return root;

    /* What the root says of itself comes first, also where it only refers to a definition. */
    struct annotations annotations = place_annotations(builder->survey, &place);

    fill_annotations(&annotations, &root->annotations);
    if (definition->is_joint)
        return are_same_annotations(&annotations, &root->annotations) ? root : NULL;
    root->annotations = annotations;
    return root;
}

static void add_entry(struct builder *builder, struct model *model, const struct definition *definition)
{
    struct entry *entry = NEW(model->arena, struct entry);

    *entry = (struct entry){.arena = model->arena,
                            .model = model,
                            .definition = definition,
                            .alone = entry,
                            .root = build_root(builder, definition)};
    if (entry->root)
        LIST_PUSH(model->arena, model->entries, entry);
}

static void warn_of_empty_types(struct diagnostics *diagnostics, const struct model *model)
{
    for (size_t i = 0; i < model->types.count; i++) {
        const struct type *type = model->types.items[i];

        for (size_t j = 0; type->kind == TYPE_OBJECT && j < type->object.members.count; j++) {
            const struct member *member = &type->object.members.items[j];

            if (member->type->is_empty)
                report_warning(
                    diagnostics, member->at, "empty-member", "no value fits '%s', so %s", member->key.data,
                    member->required ? "nothing fits the object that requires it" : "it can only be absent");
        }
    }
    for (size_t i = 0; i < model->entries.count; i++)
        if (model->entries.items[i]->root->is_empty)
            report_warning(diagnostics, model->entries.items[i]->definition->root->at, "unsatisfiable",
                           "no value fits this schema: its parser rejects every payload");
}

static void settle_types(struct diagnostics *diagnostics, struct model *model)
{
    model->types = order_types(model->arena, &model->entries);
    find_reaches(model);
    for (size_t i = 0; i < model->types.count; i++)
        if (model->types.items[i]->kind == TYPE_UNION)
            find_discriminator(model->arena, model->types.items[i]);
    note_constraints(diagnostics, &model->types);
    find_empty_types(&model->types);
    warn_of_empty_types(diagnostics, model);
    lay_out(diagnostics, &model->types);
    if (model->entries.items[0]->definition->options.edition != TENON_EDITION_1)
        check_stack_needs(diagnostics, model);
}

/* The definitions have their schemas and their limits in common. NULL after an error, or with no entry. */
static struct model *build_entries(struct diagnostics *diagnostics, const definition_list *definitions)
{
    struct model *model = NEW(diagnostics->arena, struct model);
    struct builder *builder = builder_new(diagnostics, definitions->items[0]);
    size_t errors_before = diagnostics->error_count;

    model->arena = diagnostics->arena;
    for (size_t i = 0; i < definitions->count; i++)
        add_entry(builder, model, definitions->items[i]);
    if (diagnostics->error_count > errors_before || !model->entries.count)
        return NULL;
    settle_types(diagnostics, model);
    if (diagnostics->error_count > errors_before)
        return NULL;
    model->descriptors = describe_types(model->arena, &model->types);
    settle_defaults(diagnostics, model->entries.items[0]);
    for (size_t i = 0; i < model->entries.count; i++)
        model->entries.items[i]->rules = read_rules(diagnostics, model->entries.items[i]);
    return diagnostics->error_count == errors_before ? model : NULL;
}

struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition)
{
    return build_entries(diagnostics, &(definition_list){(struct definition **)&definition, 1, 1});
}

static bool is_settled(const struct entry *entry)
{
    for (size_t i = 0; i < entry->reached.count; i++)
        if (entry->reached.items[i]->is_unsettled)
            return false;
    return true;
}

entry_list build_jointly(struct diagnostics *diagnostics, const definition_list *definitions,
                         bool (*is_wanted)(const struct entry *))
{
    struct model *model = definitions->count ? build_entries(diagnostics, definitions) : NULL;
    entry_list served = {0};

    if (!model)
        return served;
    for (size_t i = 0; i < model->entries.count; i++)
        if (is_settled(model->entries.items[i]) && is_wanted(model->entries.items[i]))
            LIST_PUSH(model->arena, served, model->entries.items[i]);
    return model->entries = served;
}

const struct tenon_definition *describe_parser(const struct entry *entry, const char *schema)
{
    const struct definition *definition = entry->definition;
    struct tenon_definition parser = parser_of_type(entry, entry->root);

    parser.name = entry->name;
    parser.contract_id = definition->contract_id;
    parser.validator_release =
        arena_printf(entry->arena, "%s/%" PRIu64, definition->contract_id, definition->version);
    parser.schema_sha256 = schema ? sha256_of(entry->arena, string_of(schema)) : "";
    parser.rules_sha256 = schema ? digest_rules(entry) : "";
    pick_readers(entry, &parser);
    parser.memory = measure_memory_needs(entry, &parser);
    parser.rules = entry->rules ? &entry->rules->tables : NULL;
    return arena_copy(entry->arena, &parser, sizeof parser);
}
