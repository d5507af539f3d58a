#include "cli/definition_operand.h"

#include <string.h>

#include "model/names.h"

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

struct load_options read_load_options(struct invocation *invocation)
{
    return (struct load_options){.open = has_option(invocation, "--open"), .edition = invocation->edition};
}

const struct compilation *compile_operand(struct invocation *invocation)
{
    struct load_options options = read_load_options(invocation);
    const char *name = option_value(invocation, "--name");

    if (name && !check_name(invocation, name))
        return NULL;
    return compile(invocation->diagnostics, invocation->operands.items[0], &options, name);
}
