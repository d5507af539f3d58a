/* A hook has the name that its rule gives it, which is never adjusted. */
#include <ctype.h>

#include "names/passes.h"

static bool is_accessor_of(const struct type *type, const char *c_name)
{
    size_t size = type->c_name ? strlen(type->c_name) : 0;

    if (size == 0 || strncmp(c_name, type->c_name, size) != 0)
        return false;
    if (type->kind == TYPE_ENUM)
        return strcmp(c_name + size, "_to_text") == 0 || strcmp(c_name + size, "_from_text") == 0;
    return type->kind == TYPE_OBJECT &&
           (strcmp(c_name + size, "_find") == 0 || strcmp(c_name + size, "_make_index") == 0 ||
            strcmp(c_name + size, "_find_indexed") == 0);
}

static bool is_function_of(const struct entry *entry, const char *c_name)
{
    static const char *const verbs[] = {"parse",        "validate",    "copy",          "write_indented",
                                        "write",        "check",       "accept",        "ask",
                                        "memory_bound", "definition",  "protocol",      "types",
                                        "lane",         "check_thunk", "rule_list",     "rule_table",
                                        "stream_start", "stream_peek", "stream_finish", "stream_listen",
                                        "stream_relay", "next"};
    size_t size = strlen(entry->name);

    for (size_t i = 0; strncmp(c_name, entry->name, size) == 0 && c_name[size] == '_' && i < COUNT_OF(verbs);
         i++)
        if (strcmp(c_name + size + 1, verbs[i]) == 0)
            return true;
    return false;
}

bool is_function_name(const struct model *model, const char *c_name)
{
    for (size_t i = 0; i < model->entries.count; i++)
        if (is_function_of(model->entries.items[i], c_name))
            return true;
    for (size_t i = 0; i < model->types.count; i++)
        if (is_accessor_of(model->types.items[i], c_name))
            return true;
    return false;
}

/* Whether generated code may have a function or table of that name. Tables are numbered: members_3. */
static bool is_generated_name(const struct model *model, const struct hook *hook)
{
    const char *gap = strchr(hook->name, '_');

    return is_function_name(model, hook->c_name) || (gap && isdigit((unsigned char)gap[1]));
}

static void check_uses(const struct namer *namer, const struct hook *hook)
{
    const struct hook_use *first = &hook->uses.items[0];
    const char *taken = c_type_name(namer->arena, first->type);

    for (size_t i = 1; i < hook->uses.count; i++) {
        const char *other = c_type_name(namer->arena, hook->uses.items[i].type);

        if (strcmp(taken, other) == 0)
            continue;
        report_error(
            namer->diagnostics, hook->uses.items[i].at, "rule-type",
            "the hook '%s' would take both %s and %s; declare a hook for each, or one on what holds them",
            hook->name, taken, other);
        report_note(namer->diagnostics, first->at, "it is first declared here");
    }
}

static void name_hooks_of(const struct namer *namer, const struct entry *entry, struct table *taken)
{
    for (size_t i = 0; entry->rules && i < entry->rules->hooks.count; i++) {
        struct hook *hook = entry->rules->hooks.items[i];

        hook->c_name = arena_printf(namer->arena, "%s_%s", entry->name, hook->name);
        if ((entry->definition->options.edition != TENON_EDITION_1 &&
             is_generated_name(namer->model, hook)) ||
            !table_add(namer->arena, taken, hook->c_name, strlen(hook->c_name)))
            report_error(namer->diagnostics, hook->uses.items[0].at, "rule-name",
                         "the generated code needs the name %s itself; call the hook %s_rule, and its "
                         "function %s_rule",
                         hook->c_name, hook->name, hook->c_name);
        check_uses(namer, hook);
    }
}

void name_hooks(const struct namer *namer)
{
    struct table taken = {0};

    for (size_t i = 0; i < namer->model->entries.count; i++)
        name_hooks_of(namer, namer->model->entries.items[i], &taken);
}
