/* Apart from compile_operand, so that gen links without the runtime that a judge compiles. */
#include "cli/definition_operand.h"

bool open_entry_judge(struct invocation *invocation, const struct entry *entry, struct judge *judge)
{
    struct judge_options options = {.hooks = option_value(invocation, "--hooks"),
                                    .schema_only = has_option(invocation, "--schema-only"),
                                    .replays_without_hooks = invocation->replays_without_hooks};

    if (options.hooks && options.schema_only) {
        usage_error(invocation, "--schema-only leaves out the hooks that --hooks gives; choose one");
        return false;
    }
    return open_judge(invocation->diagnostics, entry, &options, judge);
}

bool open_operand_judge(struct invocation *invocation, struct judge *judge)
{
    const struct entry *entry = compile_operand(invocation);

    return entry && open_entry_judge(invocation, entry, judge);
}
