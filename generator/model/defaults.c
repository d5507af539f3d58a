#include "model/defaults.h"

/* NULL if the type rejects it. */
static const void *parse_default(const struct model *model, const struct type *type, const struct node *json,
                                 struct tenon_parser *parser)
{
    void *value;

    return parse_as(model->arena, model, type, node_compact(model->arena, json), parser, &value) ==
                   TENON_ACCEPTED
               ? value
               : NULL;
}

static void settle_member(struct diagnostics *diagnostics, const struct model *model, struct member *member,
                          struct tenon_member *descriptor)
{
    const struct node *json = member->annotations.fallback;
    struct tenon_parser parser;

    if (json->kind == NODE_NULL && member->type->kind == TYPE_NULLABLE)
        return;

    const void *value = parse_default(model, member_value_type(member), json, &parser);

    if (!value) {
        const struct tenon_violation *first = parser.violations;

        report_warning(diagnostics, json->at, "invalid-default",
                       "the default of '%s' breaks its own schema, and is not used: %s%s%s", member->key.data,
                       first->path, first->path[0] ? ": " : "", first->message);
        member->annotations.fallback = NULL;
    } else if (!member->required && member->type->kind != TYPE_NULL) {
        member->fallback = value;
        descriptor->fallback = member->by_pointer ? (const void *)&member->fallback : value;
    }
}

/* Children come first, so a default that leaves a member out gets that member's own. */
void settle_defaults(struct diagnostics *diagnostics, const struct model *model)
{
    for (size_t i = 0; i < model->types.count; i++) {
        struct type *type = model->types.items[i];
        struct tenon_parser parser;

        for (size_t j = 0; j < type->object.members.count; j++)
            if (type->object.members.items[j].annotations.fallback)
                settle_member(diagnostics, model, &type->object.members.items[j],
                              (struct tenon_member *)&model->descriptors[i].object->members[j]);
        for (size_t j = 0; j < type->choice.branches.count; j++)
            type->choice.branches.items[j].annotations.fallback = NULL;
        if (type->annotations.fallback && !parse_default(model, type, type->annotations.fallback, &parser))
            type->annotations.fallback = NULL;
    }
}
