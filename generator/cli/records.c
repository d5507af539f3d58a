#include "cli/records.h"

#include "support/file.h"

#define RECORD_MAX_BYTES ((size_t)1 << 30)

const struct source *read_record_file(struct invocation *invocation, const char *path)
{
    return read_file(invocation->diagnostics, path, (struct read_options){.limit = RECORD_MAX_BYTES});
}

void report_record_error(struct invocation *invocation, const char *path, const struct tenon_error *error,
                         const char *origin)
{
    report_error(invocation->diagnostics, (struct span){0}, "bad-record", "%s: %s", file_label(path),
                 error->message);
    if (origin)
        report_note(invocation->diagnostics, (struct span){0}, "%s", origin);
}

bool read_contract_file(struct invocation *invocation, const char *option, struct tenon_contract **contract)
{
    const char *path = option_value(invocation, option);
    const struct source *file = path ? read_record_file(invocation, path) : NULL;
    struct tenon_error error;

    *contract = file ? tenon_contract_read(file->text.data, file->text.size, &error) : NULL;
    if (file && !*contract)
        report_record_error(invocation, path, &error,
                            arena_printf(invocation->arena,
                                         "%s takes what 'tenon bind' printed, not the definition", option));
    return *contract || !path;
}

bool read_contract_option(struct invocation *invocation, struct tenon_contract **contract)
{
    return read_contract_file(invocation, "--contract", contract);
}

static struct tenon_generation *read_generation(struct invocation *invocation, const char *path)
{
    const struct source *file = read_record_file(invocation, path);
    struct tenon_error error;
    struct tenon_generation *generation =
        file ? tenon_generation_read(file->text.data, file->text.size, &error) : NULL;

    if (file && !generation)
        report_record_error(invocation, path, &error,
                            "--generation takes what 'tenon decode' printed, not the response");
    return generation;
}

static struct tenon_key *read_key(struct invocation *invocation, const char *path)
{
    const struct source *file = read_record_file(invocation, path);
    struct tenon_error error;
    struct tenon_key *key = file ? tenon_key_read(file->text.data, file->text.size, &error) : NULL;

    if (file && !key)
        report_record_error(invocation, path, &error, NULL);
    return key;
}

static bool judge_generation(struct invocation *invocation, struct replay *replay)
{
    struct tenon_definition *definition =
        arena_copy(invocation->arena, replay->judge.definition, sizeof *definition);
    /* The routes' digests come from the contract, so no dialect is needed. */
    struct tenon_protocol protocol = {.definition = definition, .schema_only = replay->judge.schema_only};
    struct tenon_error error;

    definition->edition = invocation->edition; /* generated source states none */
    replay->verdict = tenon_verdict_new(&protocol, replay->contract, replay->generation, NULL, &error);
    if (!replay->verdict)
        report_error(invocation->diagnostics, (struct span){0}, "no-verdict",
                     "cannot judge the generation: %s", error.message);
    return replay->verdict != NULL;
}

bool open_replay(struct invocation *invocation, struct replay *replay)
{
    const char *key_path = option_value(invocation, "--key");

    *replay = (struct replay){0};
    if (!open_operand_judge(invocation, &replay->judge))
        return false;
    read_contract_option(invocation, &replay->contract);
    replay->generation = read_generation(invocation, option_value(invocation, "--generation"));
    replay->key = key_path ? read_key(invocation, key_path) : NULL;
    if (replay->contract && replay->generation && (replay->key || !key_path) &&
        judge_generation(invocation, replay))
        return true;
    close_replay(replay);
    return false;
}

void close_replay(struct replay *replay)
{
    tenon_verdict_free(replay->verdict);
    tenon_key_free(replay->key);
    tenon_generation_free(replay->generation);
    tenon_contract_free(replay->contract);
    close_judge(&replay->judge);
}
