#include <string.h>

#include "record.h"

#define FENCE "```"
#define FENCE_SIZE (sizeof FENCE - 1)
#define WHITE_SPACE " \t\r\n"

struct tenon_string tenon_inside_fence(struct tenon_string payload)
{
    const char *start = payload.data + strspn(payload.data, WHITE_SPACE), *end = payload.data + payload.size;

    if (strncmp(start, FENCE, FENCE_SIZE) != 0)
        return payload;
    start += FENCE_SIZE;
    if (strncmp(start, "json", 4) == 0 || strncmp(start, "JSON", 4) == 0)
        start += 4;
    while (end > start && end[-1] && strchr(WHITE_SPACE, end[-1]))
        end--;
    if ((size_t)(end - start) < FENCE_SIZE || memcmp(end - FENCE_SIZE, FENCE, FENCE_SIZE) != 0)
        return payload;
    return (struct tenon_string){start, (size_t)(end - start) - FENCE_SIZE};
}

/* The caller's own limits and settings play no part, or the receipt could not be replayed. */
static enum tenon_status judge_payload(struct tenon_parser *parser, struct tenon_receipt *receipt, void *out)
{
    const struct tenon_envelope *envelope = &receipt->generation->envelope;
    struct tenon_definition definition = *receipt->definition;
    struct tenon_string payload = envelope->payload;
    const struct tenon_parser callers = *parser;
    enum tenon_status status;

    if (receipt->contract->terms.strip_markdown_fence && !tenon_decoding_is_strict(envelope->decoding_mode))
        payload = tenon_inside_fence(payload);
    receipt->fence_stripped = payload.size != envelope->payload.size;
    tenon_contract_apply(receipt->contract, parser);
    parser->route = envelope->route;
    if (receipt->schema_only) {
        definition.rules = NULL;
        definition.check = NULL;
        parser->settings = NULL;
    }
    status = tenon_parse(&definition, parser, payload.data, payload.size, out);
    parser->route = callers.route;
    parser->evidence = callers.evidence;
    parser->settings = callers.settings;
    parser->max_output_bytes = callers.max_output_bytes;
    parser->max_text_bytes = callers.max_text_bytes;
    return status;
}

static enum tenon_status judge_generation(struct tenon_parser *parser, struct tenon_receipt *receipt,
                                          void *out)
{
    if (!receipt->contract || !receipt->generation || !out) {
        parser->misuse = "accepting needs a contract, a generation and a place for the value";
        return TENON_MISUSE;
    }
    parser->violations =
        tenon_envelope_violation(receipt->definition, receipt->contract, &receipt->generation->envelope);
    if (parser->violations) {
        parser->violation_count = 1;
        return TENON_REJECTED;
    }
    switch (receipt->generation->envelope.finish_reason) {
    case TENON_FINISH_STOP:
        return judge_payload(parser, receipt, out);
    case TENON_FINISH_REFUSAL:
        return TENON_REFUSED;
    case TENON_FINISH_PROVIDER_ERROR:
        return TENON_PROVIDER_ERROR;
    default:
        return TENON_NO_OUTPUT;
    }
}

enum tenon_status tenon_accept(const struct tenon_protocol *protocol, struct tenon_parser *parser,
                               const struct tenon_contract *contract,
                               const struct tenon_generation *generation, void *out,
                               struct tenon_receipt *receipt)
{
    struct tenon_receipt verdict = {.contract = contract,
                                    .generation = generation,
                                    .definition = protocol->definition,
                                    .context = parser->context,
                                    .schema_only = protocol->schema_only};

    parser->violations = NULL;
    parser->violation_count = 0;
    parser->more_violations = false;
    parser->misuse = parser->hooks_release = NULL;
    verdict.outcome = judge_generation(parser, &verdict, out);
    if (verdict.outcome != TENON_ACCEPTED && out)
        memset(out, 0, protocol->definition->size);
    verdict.violations = parser->violations;
    verdict.violation_count = parser->violation_count;
    verdict.more_violations = parser->more_violations;
    verdict.hooks_release = parser->hooks_release;
    if (receipt)
        *receipt = verdict;
    return verdict.outcome;
}
