#include "tools/stats/origin.h"

#include <string.h>

#include "load/document/document.h"

const char *const dimension_names[] = {"contract", "version", "prompt", "route", "model", "release"};

/* Empty unless the record has such a string. */
static const char *text_in(struct arena *arena, struct tenon_json record, const char *key)
{
    struct diagnostics ignored = {.arena = arena};
    struct source source = {"", {arena_copy(arena, record.data, record.size), record.size}};
    const struct node *member = node_get(parse_json(&ignored, &source), key);

    return member && member->kind == NODE_STRING ? member->text.data : "";
}

/* NULL if no line so far has held the contract. */
static const char *prompt_of(struct arena *arena, struct prompts *prompts, const struct tenon_log_line *line)
{
    struct tenon_string digest = line->contract_sha256;
    const char *prompt = table_get(&prompts->by_contract, digest.data, digest.size);

    if (prompt || !line->has_contract)
        return prompt;
    prompt = arena_printf(prompts->arena, "%s", text_in(arena, line->contract, "behavior_sha256"));
    table_put(prompts->arena, &prompts->by_contract, digest.data, digest.size, prompt);
    return prompt;
}

struct origin origin_of(struct arena *arena, struct prompts *prompts, const struct tenon_log_line *line)
{
    const char *prompt = prompt_of(arena, prompts, line);

    return (struct origin){.names = {[BY_CONTRACT] = line->contract_id.data,
                                     [BY_VERSION] = text_in(arena, line->receipt, "validator_release"),
                                     [BY_PROMPT] = prompt ? prompt : line->contract_sha256.data,
                                     [BY_ROUTE] = line->route.data,
                                     [BY_MODEL] = line->model.data,
                                     [BY_RELEASE] = text_in(arena, line->generation, "model_release")},
                           .awaits_contract = !prompt};
}

void complete_origin(const struct prompts *prompts, struct origin *origin)
{
    if (!origin->awaits_contract)
        return;

    const char *digest = origin->names[BY_PROMPT];
    const char *prompt = table_get(&prompts->by_contract, digest, strlen(digest));

    origin->names[BY_PROMPT] = prompt ? prompt : "";
    origin->awaits_contract = false;
}
