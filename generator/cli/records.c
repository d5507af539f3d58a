#include "cli/records.h"

#include "support/file.h"

#define RECORD_MAX_BYTES ((size_t)1 << 30)

struct records {
    struct tenon_contract *contract;
    struct tenon_generation *generation;
    struct tenon_key *key;
};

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

bool read_contract_option(struct invocation *invocation, struct tenon_contract **contract)
{
    const char *path = option_value(invocation, "--contract");
    const struct source *file = path ? read_record_file(invocation, path) : NULL;
    struct tenon_error error;

    *contract = file ? tenon_contract_read(file->text.data, file->text.size, &error) : NULL;
    if (file && !*contract)
        report_record_error(invocation, path, &error,
                            "--contract takes what 'tenon bind' printed, not the definition");
    return *contract || !path;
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

static enum exit_status judge_records(struct invocation *invocation, const struct judge *judge,
                                      const struct records *records, receipt_user *use)
{
    const struct tenon_definition *definition = judge->definition;
    /* The routes' digests come from the contract, so no dialect is needed. */
    struct tenon_protocol protocol = {.definition = definition, .schema_only = judge->schema_only};
    size_t size = records->generation->envelope.payload.size;
    size_t capacity = tenon_memory_bound(definition, size > definition->max_output_bytes ? 0 : size);
    struct tenon_parser parser;
    struct tenon_receipt receipt;
    enum tenon_status status;

    tenon_parser_init(&parser, arena_alloc(invocation->arena, capacity, 1), capacity);
    status = tenon_accept(&protocol, &parser, records->contract, records->generation,
                          arena_alloc(invocation->arena, definition->size, 1), &receipt);
    if (status != TENON_MISUSE && status != TENON_OUT_OF_MEMORY)
        return use(invocation, &receipt, records->key);
    report_error(invocation->diagnostics, (struct span){0}, "no-verdict", "cannot judge the generation: %s",
                 parser.misuse ? parser.misuse : "out of memory");
    return EXIT_NO_ANSWER;
}

enum exit_status replay_generation(struct invocation *invocation, receipt_user *use)
{
    const char *key_path = option_value(invocation, "--key");
    enum exit_status status = EXIT_NO_ANSWER;
    struct records records;
    struct judge judge;

    if (!open_operand_judge(invocation, &judge))
        return status;
    read_contract_option(invocation, &records.contract);
    records.generation = read_generation(invocation, option_value(invocation, "--generation"));
    records.key = key_path ? read_key(invocation, key_path) : NULL;
    if (records.contract && records.generation && (records.key || !key_path))
        status = judge_records(invocation, &judge, &records, use);
    tenon_key_free(records.key);
    tenon_generation_free(records.generation);
    tenon_contract_free(records.contract);
    close_judge(&judge);
    return status;
}
