/* What a contract holds beyond its public part. */
#ifndef TENON_BOUND_H
#define TENON_BOUND_H

#include "record.h"
#include "tenon/tenon_contract_record.h"

struct tenon_bound_contract {
    struct tenon_contract contract;
    struct tenon_contract_record record;
    const char *route_digests[TENON_ROUTE_COUNT]; /* NULL where the contract has none */
    bool evidence_is_intact;
    struct tenon_block *blocks;
};

static inline const struct tenon_bound_contract *tenon_bound(const struct tenon_contract *contract)
{
    return (const struct tenon_bound_contract *)contract;
}

/* tenon_contract_read, with the lead of its errors. */
struct tenon_contract *tenon_open_contract(struct tenon_string json, const char *lead,
                                           struct tenon_error *error);

/* Of the record's member "evidence". */
const struct tenon_type *tenon_evidence_type(void);

bool tenon_digest_evidence(struct tenon_block **blocks, const struct tenon_contract_record *record,
                           struct tenon_string *json, char digest[TENON_SHA256_TEXT_SIZE],
                           struct tenon_error *error);

#endif
