/* Reads the keys of the contract form. */

#include <string.h>

#include "load/document/document.h"
#include "load/loader.h"
#include "load/uri.h"
#include "tenon/gen/number.h"

enum {
    MAX_NAME_BYTES = 128,
    MOST_BYTES = 1 << 30,
    MOST_DEPTH = 1024
};

static const char *const contract_keys[] = {
    "tenon", "name",  "contract",           "version",           "routes", "limits", "schema", "overrides",
    "rules", "hooks", "control_characters", "accepted_findings", NULL};
static const char *const limit_keys[] = {"max_output_bytes", "max_depth", "max_text_bytes",
                                         "control_characters", NULL};

static void refuse_word(struct loader *loader, struct tenon_string word, struct span at, const char *what,
                        const char *const *known)
{
    struct suggestion suggestion = {.written = word};
    struct text all = text_new(loader->arena);

    for (; *known; known++) {
        consider_spelling(&suggestion, *known);
        text_printf(&all, "%s%s", all.size ? ", " : "; the choices are ", *known);
    }
    report_error(loader->diagnostics, at, "unknown-key", "unknown %s '%s'%s", what, word.data,
                 suggestion.meant ? did_you_mean(loader->arena, &suggestion) : all.data);
}

static uint64_t read_positive(struct loader *loader, const struct node_child *pair, uint64_t most)
{
    const struct node *value = pair->value;
    uint64_t number;
    bool negative;

    if (value->kind == NODE_NUMBER &&
        tenon_number_to_integer(value->text.data, value->text.size, &number, &negative) && !negative &&
        number >= 1 && number <= most)
        return number;
    refuse_value(loader, pair, arena_printf(loader->arena, "a whole number from 1 to %" PRIu64, most));
    return 1;
}

static const char *read_name(struct loader *loader, const struct node_child *pair)
{
    struct tenon_string name = pair->value->text;
    bool is_valid = pair->value->kind == NODE_STRING && name.size > 0 && name.size <= MAX_NAME_BYTES;

    for (size_t i = 0; is_valid && i < name.size; i++)
        is_valid = (unsigned char)name.data[i] >= ' ';
    if (!is_valid)
        refuse_value(loader, pair,
                     arena_printf(loader->arena, "one line of text, of at most %d bytes", MAX_NAME_BYTES));
    return name.data;
}

static void add_route(struct loader *loader, const struct node *name)
{
    struct definition *definition = loader->definition;
    enum tenon_route route = tenon_route_named(name->text.data);
    const char *names[TENON_ROUTE_COUNT] = {0};

    if (route == TENON_ROUTE_NONE) {
        for (int i = TENON_ROUTE_NONE + 1; i < TENON_ROUTE_COUNT; i++)
            names[i - 1] = tenon_route_name((enum tenon_route)i);
        refuse_word(loader, name->text, name->at, "route", names);
        return;
    }
    for (size_t i = 0; i < definition->routes.count; i++)
        if (definition->routes.items[i] == route)
            return;
    LIST_PUSH(loader->arena, definition->routes, route);
}

static void read_routes(struct loader *loader, const struct node_child *pair)
{
    if (expect_kind(loader, pair, NODE_ARRAY))
        for (size_t i = 0; i < pair->value->children.count; i++)
            add_route(loader, pair->value->children.items[i].value);
}

/* It may stand in two places, and the stricter one holds. */
static void read_control_characters(struct loader *loader, const struct node_child *pair)
{
    if (string_is(pair->value->text, "reject"))
        loader->definition->rejects_control_characters = true;
    else if (!string_is(pair->value->text, "allow"))
        refuse_value(loader, pair, "'reject' or 'allow'");
}

static void read_limit(struct loader *loader, const struct node_child *pair)
{
    struct definition *definition = loader->definition;

    if (string_is(pair->key, "max_output_bytes"))
        definition->max_output_bytes = read_positive(loader, pair, MOST_BYTES);
    else if (string_is(pair->key, "max_text_bytes"))
        definition->max_text_bytes = read_positive(loader, pair, MOST_BYTES);
    else if (string_is(pair->key, "max_depth"))
        definition->max_depth = (uint32_t)read_positive(loader, pair, MOST_DEPTH);
    else if (string_is(pair->key, "control_characters"))
        read_control_characters(loader, pair);
    else
        refuse_word(loader, pair->key, pair->key_at, "limit", limit_keys);
}

static void read_limits(struct loader *loader, const struct node_child *pair)
{
    if (expect_kind(loader, pair, NODE_OBJECT))
        for (size_t i = 0; i < pair->value->children.count; i++)
            read_limit(loader, &pair->value->children.items[i]);
}

/* Commands compile and run this file, so a definition must not pass itself off as one. */
static void read_hooks(struct loader *loader, const struct node_child *pair)
{
    const struct node *name = pair->value;
    const char *extension = name->kind == NODE_STRING ? strrchr(name->text.data, '.') : NULL;

    if (extension && strcmp(extension, ".c") == 0 && strlen(name->text.data) == name->text.size)
        loader->definition->hooks = path_beside(loader->arena, name->at.source->path, name->text.data);
    else
        refuse_value(loader, pair, "the name of a file that ends in .c");
}

static void read_pair(struct loader *loader, const struct node_child *pair)
{
    struct definition *definition = loader->definition;

    if (string_is(pair->key, "tenon")) {
        if (pair->value->kind != NODE_NUMBER ||
            tenon_number_compare(pair->value->text.data, pair->value->text.size, "1", 1) != 0)
            refuse_value(loader, pair, "the number 1, the only format of tenon file that this release reads");
    } else if (string_is(pair->key, "name")) {
        definition->name = read_name(loader, pair);
        definition->has_own_name = true;
    } else if (string_is(pair->key, "contract"))
        definition->contract_id = read_name(loader, pair);
    else if (string_is(pair->key, "version"))
        definition->version = read_positive(loader, pair, UINT32_MAX);
    else if (string_is(pair->key, "routes"))
        read_routes(loader, pair);
    else if (string_is(pair->key, "limits"))
        read_limits(loader, pair);
    else if (string_is(pair->key, "control_characters"))
        read_control_characters(loader, pair);
    else if (string_is(pair->key, "rules"))
        definition->rules =
            expect_kind(loader, pair, NODE_ARRAY) && pair->value->children.count ? pair->value : NULL;
    else if (string_is(pair->key, "accepted_findings"))
        definition->accepted_findings = expect_kind(loader, pair, NODE_ARRAY) ? pair->value : NULL;
    else if (string_is(pair->key, "hooks"))
        read_hooks(loader, pair);
    else if (string_is(pair->key, "overrides"))
        expect_kind(loader, pair, NODE_OBJECT);
    else if (!string_is(pair->key, "schema"))
        refuse_word(loader, pair->key, pair->key_at, "key", contract_keys);
}

void read_contract(struct loader *loader, const struct node *contract)
{
    loader->definition->is_contract = true;
    for (size_t i = 0; i < contract->children.count; i++)
        read_pair(loader, &contract->children.items[i]);
    if (loader->definition->rules && find_non_finite(loader->definition->rules))
        refuse_non_finite(loader->diagnostics, find_non_finite(loader->definition->rules));
}
