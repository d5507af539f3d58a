/*
 * The order in which a stored value is judged. Each part is reached through the definition, if it has it. It
 * is inline, since a short payload feels each call.
 */
#ifndef TENON_RULES_ORDER_H
#define TENON_RULES_ORDER_H

#include "rules/rules.h"
#include "rules/select.h"
#include "tenon/gen/read.h"

struct tenon_hook_call {
    struct tenon_judgement *judgement;
    struct tenon_value value;
    const struct tenon_path *path;
    unsigned rejections;
};

TENON_INLINE void tenon_call_hook(struct tenon_judgement *judgement,
                                  void (*hook)(const void *, struct tenon_check *),
                                  const struct tenon_type *type, const void *value,
                                  const struct tenon_path *path)
{
    struct tenon_parser *parser = judgement->parser;
    const char *release =
        parser->hooks_release ? parser->hooks_release : judgement->definition->validator_release;
    struct tenon_hook_call call = {judgement, tenon_held(type, value), path, 0};
    struct tenon_check check = {parser->context, release, &call};

    hook(value, &check);
    parser->hooks_release = check.release ? check.release : release;
}

/* For a value that passed syntax and structure. It has passed the schema if it has no violation yet. */
TENON_INLINE void tenon_judge_value(struct tenon_judgement *judgement, bool passed_schema)
{
    const struct tenon_definition *definition = judgement->definition;

    if (judgement->parser->max_text_bytes && judgement->sees_defaults && definition->vet_defaults)
        definition->vet_defaults(judgement);
    if (definition->rules)
        definition->rule_runner->run_before_check(judgement, passed_schema);
    if (passed_schema && definition->check && !judgement->out_of_memory)
        tenon_call_hook(judgement, definition->check, definition->root, judgement->root, NULL);
    if (definition->rules)
        definition->rule_runner->run_after_check(judgement);
}

#endif
