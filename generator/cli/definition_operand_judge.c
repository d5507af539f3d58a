/* Apart from compile_operand, so that gen links without the runtime that a judge compiles. */
#include "cli/definition_operand.h"

/* False after a usage error. */
static bool read_judge_options(struct invocation *invocation, struct judge_options *options)
{
    *options = (struct judge_options){.hooks = option_value(invocation, "--hooks"),
                                      .schema_only = has_option(invocation, "--schema-only"),
                                      .replays_without_hooks = invocation->replays_without_hooks};
    if (!options->hooks || !options->schema_only)
        return true;
    usage_error(invocation, "--schema-only leaves out the hooks that --hooks gives; choose one");
    return false;
}

bool open_operand_judge(struct invocation *invocation, struct judge *judge)
{
    const struct entry *entry = compile_operand(invocation);
    struct judge_options options;

    return entry && read_judge_options(invocation, &options) &&
           open_judge(invocation->diagnostics, entry, &options, judge);
}

struct judge *open_model_judges(struct invocation *invocation, const struct model *model, bool compiled)
{
    struct judge_options options;

    if (!read_judge_options(invocation, &options))
        return NULL;
    options.compiled = compiled;
    return open_judges(invocation->diagnostics, model, &options);
}
