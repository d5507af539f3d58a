#include "model/model.h"

#include "model/constraints.h"
#include "model/defaults.h"
#include "model/descriptors.h"
#include "model/graph.h"
#include "model/layout.h"
#include "model/memory_needs.h"
#include "model/merge/check.h"
#include "model/merge/contents.h"
#include "model/merge/shape.h"
#include "model/merge/union.h"
#include "model/rules/rules.h"
#include "model/stack_needs.h"
#include "names/names.h"

static struct type *build_types(struct diagnostics *diagnostics, const struct definition *definition,
                                bool open)
{
    struct builder *builder = builder_new(diagnostics, definition, open);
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
    if (model->root->is_empty)
        report_warning(diagnostics, model->definition->root->at, "unsatisfiable",
                       "no value fits this schema: its parser rejects every payload");
}

static struct tenon_definition *describe_parser(const struct model *model)
{
    const struct definition *definition = model->definition;
    struct tenon_definition *parser = NEW(model->arena, struct tenon_definition);

    *parser = (struct tenon_definition){
        .name = model->name,
        .contract_id = definition->contract_id,
        .validator_release =
            arena_printf(model->arena, "%s/%" PRIu64, definition->contract_id, definition->version),
        .root = descriptor_of(model, model->root),
        .size = model->root->size,
        .max_output_bytes = (size_t)definition->max_output_bytes,
        .max_text_bytes = (size_t)definition->max_text_bytes,
        .max_depth = definition->max_depth,
        .rejects_control_characters = definition->rejects_control_characters,
        .edition = definition->options.edition,
    };
    return parser;
}

struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition,
                          const char *name)
{
    struct model *model = NEW(diagnostics->arena, struct model);
    size_t errors_before = diagnostics->error_count;

    *model = (struct model){
        .arena = diagnostics->arena, .definition = definition, .open = definition->options.open};
    model->root = build_types(diagnostics, definition, definition->options.open);
    if (diagnostics->error_count > errors_before)
        return NULL;

    model->types = order_types(model->arena, model->root);
    for (size_t i = 0; i < model->types.count; i++)
        if (model->types.items[i]->kind == TYPE_UNION)
            find_discriminator(model->arena, model->types.items[i]);
    note_constraints(&model->types);
    find_empty_types(&model->types);
    warn_of_empty_types(diagnostics, model);
    name_model(diagnostics, model, name ? name : definition->name);
    lay_out(diagnostics, &model->types);
    if (definition->options.edition != TENON_EDITION_1)
        check_stack_needs(diagnostics, model);
    if (diagnostics->error_count > errors_before)
        return NULL;

    model->descriptors = describe_types(model->arena, &model->types);
    model->parser = describe_parser(model);
    settle_defaults(diagnostics, model);
    build_rules(diagnostics, model);
    if (diagnostics->error_count > errors_before)
        return NULL;

    model->parser->memory = measure_memory_needs(model);
    return model;
}
