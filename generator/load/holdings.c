#include "load/holdings.h"

#include "load/tools_list.h"

static void add_named(struct arena *arena, const struct node *schemas, struct table *keys,
                      holding_list *holdings)
{
    for (size_t i = 0; schemas && schemas->kind == NODE_OBJECT && i < schemas->children.count; i++) {
        const struct node_child *named = &schemas->children.items[i];

        /* A string here is a comment, such as under "$comment". */
        if (named->value->kind != NODE_STRING && table_add(arena, keys, named->key.data, named->key.size))
            LIST_PUSH(arena, *holdings, (struct holding){.key = named->key.data, .schema = named->value});
    }
}

static void add_tools(struct diagnostics *diagnostics, const struct node *document, holding_list *holdings)
{
    struct arena *arena = diagnostics->arena;
    listed_tools tools = read_tools_list(diagnostics, document);

    for (size_t i = 0; i < tools.count; i++) {
        const struct listed_tool *listed = &tools.items[i];
        const char *name = listed->tool.name;

        LIST_PUSH(arena, *holdings, (struct holding){name, listed->arguments, &listed->tool, false});
        if (listed->output)
            LIST_PUSH(arena, *holdings,
                      (struct holding){arena_printf(arena, "%s/output", name), listed->output, &listed->tool,
                                       true});
    }
}

holding_list list_holdings(struct diagnostics *diagnostics, const struct node *document)
{
    struct arena *arena = diagnostics->arena;
    holding_list holdings = {0};
    struct table keys = {0};

    if (!is_schema(document) && is_tools_list(arena, document)) {
        add_tools(diagnostics, document, &holdings);
        return holdings;
    }
    add_named(arena, node_get(node_get(document, "components"), "schemas"), &keys, &holdings);
    add_named(arena, node_get(document, "$defs"), &keys, &holdings);
    add_named(arena, node_get(document, "definitions"), &keys, &holdings);
    return holdings;
}

bool only_holds_schemas(struct arena *arena, const struct node *document)
{
    return !is_schema(document) &&
           (is_openapi(document) || definitions_of(document) || is_tools_list(arena, document));
}

struct definition *hold_definition(struct diagnostics *diagnostics, const struct definition *holder,
                                   const struct holding *holding)
{
    struct arena *arena = diagnostics->arena;
    struct definition *definition = arena_copy(arena, holder, sizeof *holder);
    struct bookmark *bookmark = arena_copy(arena, holder->bookmark, sizeof *bookmark);

    definition->bookmark = bookmark;
    definition->name = definition->key = definition->pointer = holding->key;
    definition->contract_id =
        holder->is_contract ? arena_printf(arena, "%s/%s", holder->contract_id, holding->key) : holding->key;
    definition->holder = holder;
    definition->has_own_name = false;
    definition->tool = holding->tool;
    definition->is_output = holding->is_output;
    definition->rules = bookmark->overrides = NULL; /* their paths start at the holder's root */
    bookmark->is_held = true;
    if (holding->tool)
        bookmark->catalog = NEW(arena, struct catalog); /* tools may repeat one another's $id */

    struct loader loader = new_loader(diagnostics, definition);

    bookmark->root = (struct target){
        holding->schema,
        (holding->tool ? own_scope : scope_of)(&loader, holding->schema, bookmark->root.scope),
        string_of(holding->key)};
    return definition;
}
