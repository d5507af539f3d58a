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
    return type->kind == TYPE_OBJECT && strcmp(c_name + size, "_find") == 0;
}

/* Whether generated code may have a function or table of that name. Tables are numbered: members_3. */
static bool is_generated_name(const struct entry *entry, const char *c_name)
{
    static const char *const fixed[] = {"parse",        "write",      "check",     "accept", "ask",
                                        "memory_bound", "definition", "protocol",  "types",  "lane",
                                        "rule_check",   "rule_list",  "rule_table"};
    const char *name = c_name + strlen(entry->name) + 1, *gap = strchr(name, '_');

    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (strcmp(name, fixed[i]) == 0)
            return true;
    for (size_t i = 0; i < entry->model->types.count; i++)
        if (is_accessor_of(entry->model->types.items[i], c_name))
            return true;
    return gap && isdigit((unsigned char)gap[1]);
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

void name_hooks(const struct namer *namer, const struct entry *entry)
{
    for (size_t i = 0; entry->rules && i < entry->rules->hooks.count; i++) {
        struct hook *hook = entry->rules->hooks.items[i];

        hook->c_name = arena_printf(namer->arena, "%s_%s", entry->name, hook->name);
        if (is_generated_name(entry, hook->c_name))
            report_error(namer->diagnostics, hook->uses.items[0].at, "rule-name",
                         "the generated code needs the name %s itself; give the hook another", hook->c_name);
        check_uses(namer, hook);
    }
}
