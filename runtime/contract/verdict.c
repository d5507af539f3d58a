/* NAME_accept for callers that have a heap, and no reason to size the memory themselves. */
#include "record.h"

struct stored_verdict {
    struct tenon_verdict verdict;
    struct tenon_block *blocks;
};

static bool reach_verdict(struct stored_verdict *stored, const struct tenon_protocol *protocol,
                          const struct tenon_contract *contract, const struct tenon_generation *generation,
                          void *context, struct tenon_error *error)
{
    struct tenon_verdict *verdict = &stored->verdict;
    struct tenon_parser parser = {0};
    enum tenon_status status = TENON_OUT_OF_MEMORY;
    /* A payload over the limit is not read. */
    size_t size = generation && generation->envelope.payload.size <= protocol->definition->max_output_bytes
                      ? generation->envelope.payload.size
                      : 0;

    verdict->value = tenon_allocate(&stored->blocks, protocol->definition->size, 1, error);
    while (verdict->value && status == TENON_OUT_OF_MEMORY &&
           tenon_grow_parser(&stored->blocks, &parser, size, error)) {
        parser.context = context;
        status = tenon_accept(protocol, &parser, contract, generation, verdict->value, &verdict->receipt);
    }
    return status == TENON_MISUSE ? tenon_fail(error, "%s", parser.misuse) : status != TENON_OUT_OF_MEMORY;
}

struct tenon_verdict *tenon_verdict_new(const struct tenon_protocol *protocol,
                                        const struct tenon_contract *contract,
                                        const struct tenon_generation *generation, void *context,
                                        struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct stored_verdict *stored = tenon_allocate(&blocks, 1, sizeof *stored, error);

    if (!stored)
        return NULL;
    *stored = (struct stored_verdict){.blocks = blocks};
    if (reach_verdict(stored, protocol, contract, generation, context, error))
        return &stored->verdict;
    tenon_free_blocks(stored->blocks);
    return NULL;
}

void tenon_verdict_free(struct tenon_verdict *verdict)
{
    if (verdict)
        tenon_free_blocks(((struct stored_verdict *)verdict)->blocks);
}
