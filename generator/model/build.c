#include "model/build.h"

#include "model/constraints.h"
#include "model/descriptors.h"
#include "model/memory_needs.h"
#include "model/merge/builder.h"
#include "model/readers.h"
#include "model/rules/rules.h"
#include "model/stages.h"
#include "support/digest.h"

static struct type *build_types(struct diagnostics *diagnostics, const struct definition *definition)
{
    struct builder *builder = builder_new(diagnostics, definition);
    struct place place = {0};

    LIST_PUSH(builder->arena, place.schemas, definition->root);

    struct type *root = type_for(builder, &place, definition->root);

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

    /* What the root says of itself comes first, also where it only refers to a definition. */
    struct annotations annotations = place_annotations(builder->survey, &place);

    if (definition->root != root->origin && root->kind != TYPE_ENUM) {
        fill_annotations(&annotations, &root->annotations);
        root->annotations = annotations;
    }
    return root;
}

static void warn_of_empty_types(struct diagnostics *diagnostics, const struct entry *entry)
{
    const struct model *model = entry->model;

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
    if (entry->root->is_empty)
        report_warning(diagnostics, entry->definition->root->at, "unsatisfiable",
                       "no value fits this schema: its parser rejects every payload");
}

static void settle_types(struct diagnostics *diagnostics, struct model *model, const struct entry *entry)
{
    model->types = order_types(model->arena, &model->entries);
    for (size_t i = 0; i < model->types.count; i++)
        if (model->types.items[i]->kind == TYPE_UNION)
            find_discriminator(model->arena, model->types.items[i]);
    note_constraints(diagnostics, &model->types);
    find_empty_types(&model->types);
    warn_of_empty_types(diagnostics, entry);
    lay_out(diagnostics, &model->types);
    if (entry->definition->options.edition != TENON_EDITION_1)
        check_stack_needs(diagnostics, entry);
}

struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition)
{
    struct arena *arena = diagnostics->arena;
    struct model *model = NEW(arena, struct model);
    struct entry *entry = NEW(arena, struct entry);
    size_t errors_before = diagnostics->error_count;

    model->arena = arena;
    *entry = (struct entry){.arena = arena,
                            .model = model,
                            .definition = definition,
                            .root = build_types(diagnostics, definition)};
    entry->alone = entry;
    LIST_PUSH(arena, model->entries, entry);
    if (diagnostics->error_count == errors_before)
        settle_types(diagnostics, model, entry);
    if (diagnostics->error_count > errors_before)
        return NULL;
    model->descriptors = describe_types(arena, &model->types);
    settle_defaults(diagnostics, entry);
    entry->rules = read_rules(diagnostics, entry);
    return diagnostics->error_count == errors_before ? model : NULL;
}

const struct tenon_definition *describe_parser(const struct entry *entry)
{
    const struct definition *definition = entry->definition;
    struct tenon_definition parser = parser_of_type(entry, entry->root);

    parser.name = entry->name;
    parser.contract_id = definition->contract_id;
    parser.validator_release =
        arena_printf(entry->arena, "%s/%" PRIu64, definition->contract_id, definition->version);
    parser.schema_sha256 = sha256_of(entry->arena, entry->schema);
    parser.rules_sha256 = digest_rules(entry);
    pick_readers(entry, &parser);
    parser.memory = measure_memory_needs(entry, &parser);
    parser.rules = entry->rules ? &entry->rules->tables : NULL;
    return arena_copy(entry->arena, &parser, sizeof parser);
}
