#include "ask/services.h"

struct binding {
    const struct tenon_protocol *protocol;
    struct tenon_contract *contract;
};

/* An address alone proves nothing: another protocol may have come to lie there. */
static bool fits(const struct binding *binding, const struct tenon_protocol *protocol,
                 const struct tenon_terms *terms)
{
    const struct tenon_contract *contract = binding->contract;
    const char *evidence = terms->evidence_json.data ? terms->evidence_json.data : "[]";

    if (binding->protocol != protocol ||
        contract->terms.allow_loose_decoding != terms->allow_loose_decoding ||
        strcmp(contract->terms.evidence_json.data, evidence) != 0 ||
        tenon_contract_drift(contract, protocol->definition))
        return false;
    for (size_t i = 0; i < protocol->dialect_count; i++)
        if (!tenon_contract_has_route(contract, protocol->dialects[i].route, TENON_DECODING_STRICT_SCHEMA,
                                      protocol->dialects[i].schema_sha256))
            return false;
    return !protocol->grammar_sha256 ||
           tenon_contract_has_route(contract, TENON_ROUTE_NONE, TENON_DECODING_GRAMMAR,
                                    protocol->grammar_sha256);
}

static const struct tenon_contract *bind_once(struct tenon_contracts *contracts,
                                              const struct tenon_protocol *protocol,
                                              const struct tenon_terms *terms, struct tenon_error *error)
{
    const struct binding *bindings = (const void *)contracts->bindings.data;

    for (size_t i = contracts->bindings.size / sizeof *bindings; i-- > 0;)
        if (fits(&bindings[i], protocol, terms))
            return bindings[i].contract;

    struct binding binding = {protocol, tenon_bind(protocol, terms, error)};

    if (!binding.contract)
        return NULL;
    tenon_bytes_append(&contracts->bindings, &binding, sizeof binding);
    if (!contracts->bindings.failed)
        return binding.contract;
    contracts->bindings.failed = false; /* the next question may find memory */
    tenon_contract_free(binding.contract);
    tenon_fail_for_memory(error);
    return NULL;
}

const struct tenon_contract *tenon_default_contract(struct tenon_contracts *contracts,
                                                    const struct tenon_protocol *protocol,
                                                    struct tenon_error *error)
{
    return bind_once(contracts, protocol, &(struct tenon_terms){0}, error);
}

const struct tenon_contract *tenon_loose_contract(struct tenon_contracts *contracts,
                                                  const struct tenon_protocol *protocol,
                                                  const struct tenon_contract *answers,
                                                  struct tenon_error *error)
{
    struct tenon_terms terms = {.allow_loose_decoding = true};

    if (answers && protocol->definition->rules)
        terms.evidence_json = answers->terms.evidence_json;
    return bind_once(contracts, protocol, &terms, error);
}

void tenon_contracts_free(struct tenon_contracts *contracts)
{
    const struct binding *bindings = (const void *)contracts->bindings.data;

    for (size_t i = 0; i < contracts->bindings.size / sizeof *bindings; i++)
        tenon_contract_free(bindings[i].contract);
    tenon_bytes_free(&contracts->bindings);
}
