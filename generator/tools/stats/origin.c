#include "tools/stats/origin.h"

#include <string.h>

const char *const dimension_names[] = {"contract", "version", "prompt", "route", "model", "release"};

/* Empty unless the record has such a string. A tree of each record would take longer than all the rest. */
static const char *text_in(struct origins *origins, struct tenon_json record, const char *key,
                           struct tenon_bytes *text)
{
    const struct tenon_span *root = tenon_view_read(&origins->view, record.data, record.size);

    text->size = 0;
    tenon_span_decode(tenon_find(&origins->view, root, key), text);
    if (text->failed || tenon_view_failed(&origins->view))
        exit_out_of_memory();
    return tenon_bytes_text(text);
}

/* NULL if no line so far has held the contract. */
static const char *prompt_of(struct origins *origins, const struct tenon_log_line *line)
{
    struct tenon_string digest = line->contract_sha256;
    const char *prompt = table_get(&origins->by_contract, digest.data, digest.size);

    if (prompt || !line->has_contract)
        return prompt;
    prompt = arena_printf(origins->arena, "%s",
                          text_in(origins, line->contract, "behavior_sha256", &origins->version));
    table_put(origins->arena, &origins->by_contract, digest.data, digest.size, prompt);
    return prompt;
}

struct origin origin_of(struct origins *origins, const struct tenon_log_line *line)
{
    const char *prompt = prompt_of(origins, line);
    const char *instructions = line->task.has_instructions_sha256 ? line->task.instructions_sha256.data : "";

    return (struct origin){
        .names = {[BY_CONTRACT] = line->contract_id.data,
                  [BY_VERSION] = text_in(origins, line->receipt, "validator_release", &origins->version),
                  [BY_PROMPT] = prompt ? prompt : line->contract_sha256.data,
                  [BY_ROUTE] = line->route.data,
                  [BY_MODEL] = line->model.data,
                  [BY_RELEASE] = text_in(origins, line->generation, "model_release", &origins->release)},
        .instructions = instructions,
        .awaits_contract = !prompt};
}

void complete_origin(const struct origins *origins, struct origin *origin)
{
    const char *prompt = origin->names[BY_PROMPT];

    if (origin->awaits_contract)
        prompt = table_get(&origins->by_contract, prompt, strlen(prompt));
    origin->names[BY_PROMPT] = prompt && *prompt ? prompt : origin->instructions;
    origin->awaits_contract = false;
}

void free_origins(struct origins *origins)
{
    tenon_view_free(&origins->view);
    tenon_bytes_free(&origins->version);
    tenon_bytes_free(&origins->release);
}
