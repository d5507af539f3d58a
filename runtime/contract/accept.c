#include <string.h>

#include "record.h"

#define FENCE_SIZE (sizeof TENON_FENCE - 1)
#define WHITE_SPACE " \t\r\n"

struct tenon_string tenon_after_fence_opening(struct tenon_string payload)
{
    const char *start = payload.data + strspn(payload.data, WHITE_SPACE);

    if (strncmp(start, TENON_FENCE, FENCE_SIZE) != 0)
        return payload;
    start += FENCE_SIZE;
    if (strncmp(start, "json", 4) == 0 || strncmp(start, "JSON", 4) == 0)
        start += 4;
    return (struct tenon_string){start, payload.size - (size_t)(start - payload.data)};
}

struct tenon_string tenon_inside_fence(struct tenon_string payload)
{
    const char *start = tenon_after_fence_opening(payload).data, *end = payload.data + payload.size;

    while (end > start && end[-1] && strchr(WHITE_SPACE, end[-1]))
        end--;
    if (start == payload.data || (size_t)(end - start) < FENCE_SIZE ||
        memcmp(end - FENCE_SIZE, TENON_FENCE, FENCE_SIZE) != 0)
        return payload;
    return (struct tenon_string){start, (size_t)(end - start) - FENCE_SIZE};
}

struct tenon_definition tenon_prepare_to_judge(struct tenon_parser *parser,
                                               const struct tenon_protocol *protocol,
                                               const struct tenon_contract *contract, enum tenon_route route)
{
    struct tenon_definition definition = *protocol->definition;

    tenon_contract_apply(contract, parser);
    parser->route = route;
    if (protocol->schema_only) {
        definition.rules = NULL;
        definition.check = NULL;
        parser->settings = NULL;
    }
    return definition;
}

/* Finds again what stopped the answer. A prefix is never accepted, even one that is a whole value. */
static enum tenon_status judge_prefix(const struct tenon_definition *definition, struct tenon_parser *parser,
                                      struct tenon_string prefix, void *out)
{
    static const struct tenon_violation groundless = {
        .stage = TENON_STAGE_ENVELOPE,
        .path = "",
        .code = "incomplete_generation",
        .keyword = "finish_reason",
        .message = "expected a finished answer, but it was stopped before any violation",
        .offset = TENON_NO_OFFSET};
    size_t used = parser->used;
    struct tenon_stream stream;

    tenon_stream_start(definition, &stream, parser);
    if (!tenon_stream_feed(&stream, prefix.data, prefix.size))
        return tenon_stream_finish(&stream, out);
    parser->used = used;
    parser->violations = &groundless;
    parser->violation_count = 1;
    return TENON_REJECTED;
}

/* The caller's own limits and settings play no part, or the receipt could not be replayed. */
static enum tenon_status judge_payload(const struct tenon_protocol *protocol, struct tenon_parser *parser,
                                       struct tenon_receipt *receipt, void *out)
{
    const struct tenon_envelope *envelope = &receipt->generation->envelope;
    const struct tenon_parser callers = *parser;
    struct tenon_definition definition =
        tenon_prepare_to_judge(parser, protocol, receipt->contract, envelope->route);
    bool is_prefix = envelope->finish_reason == TENON_FINISH_STOPPED_EARLY;
    struct tenon_string payload = envelope->payload;

    if (tenon_may_be_fenced(receipt->contract, envelope->decoding_mode))
        payload = is_prefix ? tenon_after_fence_opening(payload) : tenon_inside_fence(payload);
    receipt->fence_stripped = payload.size != envelope->payload.size;

    enum tenon_status status = is_prefix ? judge_prefix(&definition, parser, payload, out)
                                         : tenon_parse(&definition, parser, payload.data, payload.size, out);

    parser->route = callers.route;
    parser->evidence = callers.evidence;
    parser->settings = callers.settings;
    parser->max_output_bytes = callers.max_output_bytes;
    parser->max_text_bytes = callers.max_text_bytes;
    return status;
}

static enum tenon_status judge_generation(const struct tenon_protocol *protocol, struct tenon_parser *parser,
                                          struct tenon_receipt *receipt, void *out)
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
    case TENON_FINISH_STOPPED_EARLY:
        return judge_payload(protocol, parser, receipt, out);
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
    verdict.outcome = judge_generation(protocol, parser, &verdict, out);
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
