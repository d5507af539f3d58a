#include "load/definition.h"

#include "load/document/document.h"
#include "load/holdings.h"
#include "load/operand.h"

static void read_root(struct loader *loader, struct target target)
{
    loader->root_node = target.node;
    loader->definition_scope = target.scope;
    loader->root_scope = scope_of(loader, target.node, target.scope);

    struct schema *root = queue_schema(loader, target);

    root->place = PLACE_ROOT;
    root->step = string_of("");
    loader->definition->root = queue_use(loader, target);
    read_queued_schemas(loader);
}

static void suggest_key(struct loader *loader, const struct node *document)
{
    holding_list holdings = list_holdings(&(struct diagnostics){.arena = loader->arena}, document);

    if (holdings.count && !loader->definition->pointer[0])
        report_note(loader->diagnostics, (struct span){0},
                    "or name one of its entries by its key, as in '%s#%s'",
                    loader->definition->at.source->path, holdings.items[0].key);
}

bool read_definition(struct diagnostics *diagnostics, struct definition *definition)
{
    const struct bookmark *bookmark = definition->bookmark;
    struct loader loader = new_loader(diagnostics, definition);
    size_t errors_before = diagnostics->error_count;

    if (!bookmark->is_held && !expect_schema(&loader, bookmark->root.node, bookmark->pointer)) {
        suggest_key(&loader, bookmark->root.node);
        return false;
    }
    read_root(&loader, bookmark->root);
    check_cycles(&loader);
    if (bookmark->overrides && diagnostics->error_count == errors_before)
        apply_overrides(&loader, bookmark->overrides);
    settle_strings(&loader, &(definition_list){&definition, 1, 1});
    return diagnostics->error_count == errors_before;
}

const struct definition *load_definition(struct diagnostics *diagnostics, const char *argument,
                                         const struct load_options *options)
{
    struct definition *definition =
        open_operand(diagnostics, NEW(diagnostics->arena, struct library), argument, options);

    return definition && (options->names_only || read_definition(diagnostics, definition)) ? definition
                                                                                           : NULL;
}

const struct definition *load_definition_text(struct diagnostics *diagnostics, const struct source *source,
                                              const struct load_options *options)
{
    const struct node *document = parse_document(diagnostics, source);
    struct definition *definition =
        document ? open_root(diagnostics, NEW(diagnostics->arena, struct library), document, "", options)
                 : NULL;

    return definition && read_definition(diagnostics, definition) ? definition : NULL;
}
