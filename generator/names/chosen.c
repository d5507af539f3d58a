/* The names that a contract chooses with c_name. They are never adjusted. */
#include "names/passes.h"

#include "names/scope.h"
#include "names/spelling.h"

const struct node *chosen_tag(const struct type *type)
{
    for (size_t i = 0; i < type->chosen_names.count; i++)
        if (node_get(type->chosen_names.items[i], "type"))
            return node_get(type->chosen_names.items[i], "type");
    return NULL;
}

const struct node *chosen_parts(struct arena *arena, const struct type *type, const char *parts)
{
    static const struct node none = {.kind = NODE_OBJECT};

    if (type->chosen_names.count == 0)
        return &none;

    struct node *all = node_object(arena);
    struct table seen = {0};

    for (size_t i = 0; i < type->chosen_names.count; i++) {
        const struct node *some = node_get(type->chosen_names.items[i], parts);

        for (size_t j = 0; some && j < some->children.count; j++)
            if (table_add(arena, &seen, some->children.items[j].key.data, some->children.items[j].key.size))
                LIST_PUSH(arena, all->children, some->children.items[j]);
    }
    return all;
}

const char *take_chosen(struct diagnostics *diagnostics, struct scope *scope, struct claim claim,
                        const struct node *choice)
{
    if (!seize(scope, claim))
        report_error(diagnostics, choice->at, "name-clash", "the c_name '%s' %s; choose another", claim.name,
                     is_reserved_word(scope->reserved, claim.name) ? "is a keyword or macro of C, C++ or libc"
                                                                   : "is taken");
    return claim.name;
}

const char *take_chosen_member(struct diagnostics *diagnostics, struct scope *scope,
                               const struct node *choice, const char *macro_prefix)
{
    const char *name = choice->text.data;

    if (strcmp(as_member_name(scope->arena, name, macro_prefix), name) != 0)
        report_error(diagnostics, choice->at, "name-clash",
                     "the c_name '%s' starts like a macro of tenon's; choose another", name);
    return take_chosen(diagnostics, scope, (struct claim){.name = name}, choice);
}
