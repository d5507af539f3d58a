/* Reads the files of contracts, generations and keys, and replays a generation. */
#ifndef GENERATOR_RECORDS_H
#define GENERATOR_RECORDS_H

#include "cli/definition_operand.h"
#include "tenon/contract.h"

#define CONTRACT_FILE_OPTION                                                                             \
    {                                                                                                    \
        .name = "--contract", .value = "FILE", .help = "the contract, from tenon bind", .required = true \
    }
#define GENERATION_FILE_OPTION                                                                \
    {                                                                                         \
        .name = "--generation", .value = "FILE", .help = "the generation, from tenon decode", \
        .required = true                                                                      \
    }

/* NULL after an error. */
const struct source *read_record_file(struct invocation *invocation, const char *path);

/* False after an error; else call tenon_contract_free. The contract is NULL without that option. */
bool read_contract_file(struct invocation *invocation, const char *option, struct tenon_contract **contract);
bool read_contract_option(struct invocation *invocation, struct tenon_contract **contract);

/* The origin, unless it is NULL, says where such a file comes from. */
void report_record_error(struct invocation *invocation, const char *path, const struct tenon_error *error,
                         const char *origin);

/* --generation, judged under --contract and DEF. */
struct replay {
    struct judge judge;
    struct tenon_contract *contract;
    struct tenon_generation *generation;
    struct tenon_key *key; /* NULL without --key */
    struct tenon_verdict *verdict;
};

/* False after an error; else call close_replay. */
bool open_replay(struct invocation *invocation, struct replay *replay);
void close_replay(struct replay *replay);

#endif
