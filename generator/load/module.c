#include "load/module.h"

#include "load/holdings.h"
#include "load/operand.h"
#include "support/path.h"

static const struct span nowhere;

static void add_holdings(struct diagnostics *diagnostics, const struct definition *holder,
                         definition_list *list)
{
    holding_list holdings = list_holdings(diagnostics, holder->bookmark->root.node);

    for (size_t i = 0; i < holdings.count; i++)
        LIST_PUSH(diagnostics->arena, *list, hold_definition(diagnostics, holder, &holdings.items[i]));
}

static bool is_taken_for_schema(const struct node *document, const struct module_options *options)
{
    return options->by_the_letter && options->load.open && node_get(document, "$schema") &&
           definitions_of(document) && !is_openapi(document);
}

static void add_entries(struct diagnostics *diagnostics, struct definition *opened,
                        const struct module_options *options, definition_list *list)
{
    const struct bookmark *bookmark = opened->bookmark;
    bool all = options->all || options->keys.count;
    bool has_root = bookmark->is_held || !only_holds_schemas(diagnostics->arena, bookmark->root.node) ||
                    (!all && is_taken_for_schema(bookmark->root.node, options));
    const struct node *with_paths = opened->rules ? opened->rules : bookmark->overrides;
    size_t count = list->count, errors_before = diagnostics->error_count;

    if (has_root)
        LIST_PUSH(diagnostics->arena, *list, opened);
    else if (with_paths)
        report_error(diagnostics, with_paths->at, "not-a-schema",
                     "rules and overrides start at a root, and this tenon file's schema only holds others; "
                     "pick one of those, as in 'schema: FILE#KEY'");
    if (all || !has_root)
        add_holdings(diagnostics, opened, list);
    if (list->count == count && diagnostics->error_count == errors_before)
        report_error(
            diagnostics, bookmark->root.node->at, "not-a-schema",
            "this is not a schema, and names none in 'components/schemas', '$defs' or 'definitions'; "
            "give a #/pointer to the one that you want");
}

/* The module has one file of hooks, so checks that a contract keeps in another would be lost. */
static void adopt_hooks(struct diagnostics *diagnostics, struct definition *head,
                        const struct definition *opened)
{
    if (head->hooks && opened->hooks && !is_same_file(head->hooks, opened->hooks))
        report_error(
            diagnostics, opened->at, "other-hooks",
            "this definition keeps its hooks in '%s', and another in '%s'; a module has one such file",
            opened->hooks, head->hooks);
    else if (opened->hooks)
        head->hooks = opened->hooks;
}

/* Among several files, a root goes by its file's stem, or by what its fragment names. */
static void join_module(struct diagnostics *diagnostics, struct definition *head, struct definition *opened)
{
    adopt_hooks(diagnostics, head, opened);
    opened->key =
        opened->pointer[0] ? opened->name : file_stem(diagnostics->arena, opened->at.source->path).data;
}

static const char *key_of(const struct definition *definition)
{
    return definition->key ? definition->key : "";
}

/* Maps each key to the definition that has it, or to the table itself if several do. */
static void index_keys(struct arena *arena, const definition_list *list, struct table *owners)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *key = key_of(list->items[i]);

        table_put(arena, owners, key, strlen(key),
                  table_get(owners, key, strlen(key)) ? (void *)owners : list->items[i]);
    }
}

/* Where files repeat a key, each of their named schemas goes by STEM/KEY. */
static void qualify_repeated_keys(struct arena *arena, const definition_list *list)
{
    struct table owners = {0};

    index_keys(arena, list, &owners);
    for (size_t i = 0; i < list->count; i++) {
        struct definition *definition = list->items[i];
        const char *key = key_of(definition);

        if (table_get(&owners, key, strlen(key)) == &owners && definition->bookmark->is_held &&
            (!definition->tool || definition->is_output))
            definition->key =
                arena_printf(arena, "%s/%s", file_stem(arena, definition->at.source->path).data, key);
    }
}

static void refuse_repeated_keys(struct diagnostics *diagnostics, const definition_list *list)
{
    struct table owners = {0};

    for (size_t i = 0; i < list->count; i++) {
        const struct definition *definition = list->items[i];
        const char *key = key_of(definition);
        const struct definition *first = table_get(&owners, key, strlen(key));

        if (first)
            report_error(diagnostics, nowhere, "duplicate-key",
                         "'%s' and '%s' both give the entry '%s'; rename one, or give it only once",
                         first->at.source->path, definition->at.source->path, key);
        table_put(diagnostics->arena, &owners, key, strlen(key), definition);
    }
}

/* A tool's name picks its output too, and a root that has no key answers to its name. */
static bool is_picked_by(const struct definition *definition, const char *key)
{
    return strcmp(definition->key ? definition->key : definition->name, key) == 0 ||
           (definition->tool && strcmp(definition->tool->name, key) == 0);
}

static void mark_picked(struct diagnostics *diagnostics, const definition_list *list, const char *key,
                        bool *is_picked)
{
    struct suggestion suggestion = {.written = string_of(key)};
    bool is_known = false;

    for (size_t i = 0; i < list->count; i++)
        if (is_picked_by(list->items[i], key))
            is_known = is_picked[i] = true;
    if (is_known)
        return;
    for (size_t i = 0; i < list->count; i++)
        consider_spelling(&suggestion, key_of(list->items[i]));
    report_error(diagnostics, nowhere, "unknown-entry", "there is no entry '%s'%s", key,
                 suggestion.meant ? did_you_mean(diagnostics->arena, &suggestion)
                                  : "; --entry takes a key as the document spells it");
}

static definition_list pick(struct diagnostics *diagnostics, const definition_list *list, word_list keys)
{
    bool *is_picked = NEW_ARRAY(diagnostics->arena, bool, list->count);
    definition_list picked = {0};

    for (size_t i = 0; i < keys.count; i++)
        mark_picked(diagnostics, list, keys.items[i], is_picked);
    for (size_t i = 0; i < list->count; i++)
        if (is_picked[i] || keys.count == 0)
            LIST_PUSH(diagnostics->arena, picked, list->items[i]);
    return picked;
}

const struct module *open_module(struct diagnostics *diagnostics, word_list operands,
                                 const struct module_options *options)
{
    struct arena *arena = diagnostics->arena;
    struct library *library = NEW(arena, struct library);
    size_t errors_before = diagnostics->error_count;
    definition_list list = {0};
    bool is_joined = operands.count > 1 || options->is_joined;

    if (is_joined) {
        library->head = NEW(arena, struct definition);
        *library->head = (struct definition){
            .options = options->load, .name = options->name, .contract_id = options->name, .pointer = ""};
    }
    for (size_t i = 0; i < operands.count; i++) {
        struct definition *opened = open_operand(diagnostics, library, operands.items[i], &options->load);

        if (opened && is_joined)
            join_module(diagnostics, library->head, opened);
        if (opened && !options->load.names_only)
            add_entries(diagnostics, opened, options, &list);
    }
    qualify_repeated_keys(arena, &list);
    refuse_repeated_keys(diagnostics, &list);
    if (diagnostics->error_count == errors_before && !options->load.names_only)
        list = pick(diagnostics, &list, options->keys);
    return diagnostics->error_count == errors_before
               ? arena_copy(arena, &(struct module){library->head, list}, sizeof(struct module))
               : NULL;
}

const struct module *reopen_module(struct diagnostics *diagnostics, const struct definition *picked)
{
    struct definition *head = arena_copy(diagnostics->arena, picked->holder, sizeof *head);
    struct module *module = NEW(diagnostics->arena, struct module);
    size_t errors_before = diagnostics->error_count;

    module->head = head;
    add_entries(diagnostics, head, &(struct module_options){.all = true}, &module->definitions);
    return diagnostics->error_count == errors_before ? module : NULL;
}
