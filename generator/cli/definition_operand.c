#include "cli/definition_operand.h"

#include <string.h>

#include "names/names.h"
#include "support/path.h"

/* A name that the user gave is taken as it is, or not at all. */
static bool check_name(struct invocation *invocation, const char *name)
{
    const char *identifier = name_as_identifier(invocation->arena, name);

    if (strcmp(name, identifier) != 0)
        usage_error(invocation,
                    "--name takes a C identifier of words joined by underscores, such as '%s', not '%s'",
                    identifier, name);
    else if (is_reserved_model_name(invocation->arena, name))
        usage_error(invocation, "C, libc or the runtime has taken the name '%s'; try --name %s_schema", name,
                    name);
    else
        return true;
    return false;
}

static bool add_mirror(struct invocation *invocation, struct load_options *options, const char *text)
{
    size_t size = strcspn(text, "=");

    if (size == 0 || !text[size]) {
        usage_error(invocation,
                    "--refs takes PREFIX=DIR, such as https://example.com/schemas/=vendor, not '%s'", text);
        return false;
    }

    struct mirror mirror = {arena_copy(invocation->arena, text, size), text + size + 1};

    if (!is_folder(mirror.folder)) {
        usage_error(invocation, "--refs names '%s', which is no folder", mirror.folder);
        return false;
    }
    LIST_PUSH(invocation->arena, options->mirrors, mirror);
    return true;
}

bool read_load_options(struct invocation *invocation, struct load_options *options)
{
    word_list mirrors = option_values(invocation, "--refs");

    *options = (struct load_options){.open = has_option(invocation, "--open"),
                                     .edition = invocation->edition,
                                     .needs_no_digests = invocation->needs_no_digests};
    for (size_t i = 0; i < mirrors.count; i++)
        if (!add_mirror(invocation, options, mirrors.items[i]))
            return false;
    return true;
}

bool read_module_options(struct invocation *invocation, struct module_options *options)
{
    *options = (struct module_options){.name = option_value(invocation, "--name"),
                                       .all = has_option(invocation, "--all"),
                                       .keys = option_values(invocation, "--entry")};
    return read_load_options(invocation, &options->load) &&
           (!options->name || check_name(invocation, options->name));
}

const struct entry *compile_operand(struct invocation *invocation)
{
    struct module_options options;

    if (!read_module_options(invocation, &options))
        return NULL;
    return compile(invocation->diagnostics, invocation->operands.items[0], &options.load, options.name);
}

const struct module *open_module_of(struct invocation *invocation, word_list files, bool by_the_letter)
{
    struct module_options options;

    if (!read_module_options(invocation, &options))
        return NULL;
    options.by_the_letter = by_the_letter;
    options.is_joined = has_option(invocation, "--with");
    if (options.is_joined && !options.name)
        options.name = "module";
    arena_limit(invocation->arena);
    return open_module(invocation->diagnostics, files, &options);
}

const struct module *open_operand_module(struct invocation *invocation, bool by_the_letter)
{
    word_list further = option_values(invocation, "--with"), files = {0};

    LIST_PUSH(invocation->arena, files, invocation->operands.items[0]);
    for (size_t i = 0; i < further.count; i++)
        LIST_PUSH(invocation->arena, files, further.items[i]);
    return open_module_of(invocation, files, by_the_letter);
}

const struct model *compile_operand_module(struct invocation *invocation, bool by_the_letter)
{
    const struct module *module = open_operand_module(invocation, by_the_letter);

    return module ? compile_module(invocation->diagnostics, module, option_value(invocation, "--name"))
                  : NULL;
}

const struct entry *implied_entry(const struct invocation *invocation, const struct model *model)
{
    bool is_implied = !is_linked(model) || option_values(invocation, "--entry").count == 1;

    return is_implied ? model->entries.items[0] : NULL;
}

bool check_contract_has_entry(struct invocation *invocation, const struct model *model)
{
    if (!has_option(invocation, "--contract") || implied_entry(invocation, model))
        return true;
    usage_error(invocation, "a contract is bound to one entry; name it, as in DEF#KEY");
    return false;
}
