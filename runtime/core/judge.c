/* One payload's way through the stages, by the engine and within the memory that there is. */
#include "engine/payload.h"
#include "judgement.h"
#include "rules/order.h"

/* What a judgement has to do without, and what it leaves for the next. */
struct attempt {
    struct tenon_thrift thrift;
    unsigned char *free_memory; /* what lies below holds its results */
    bool has_reported;
};

/* One call, which may take several judgements. */
struct parse_call {
    const struct tenon_definition *definition;
    struct tenon_parser *parser;
    const char *json;
    size_t size;
    void *out;
    struct attempt attempt;
};

TENON_INLINE bool read_value(struct tenon_judgement *judgement, const char *json, size_t size, void *out)
{
    unsigned char *low = judgement->memory.low, *high = judgement->memory.high;
    bool has_value = tenon_read_payload(judgement, json, size, out);

    if (!has_value && judgement->too_complex) {
        struct tenon_memory memory = {low, high};

        has_value = judgement->definition->second_attempt->read(judgement, memory, json, size, out);
    }
    judgement->memory.high = high;
    return has_value;
}

TENON_INLINE enum tenon_status judge_stages(struct tenon_judgement *judgement, const char *json, size_t size,
                                            void *out)
{
    const struct tenon_parser *parser = judgement->parser;

    if (tenon_is_too_large(judgement->definition, parser, size)) {
        tenon_report(judgement, TENON_STAGE_ENVELOPE, NULL, TENON_NO_OFFSET, "output_too_large",
                     "max_output_bytes", "expected a payload within the limit on its size");
    } else if (read_value(judgement, json, size, out)) {
        tenon_judge_value(judgement, !parser->violation_count);
    }
    if (judgement->out_of_memory)
        return TENON_OUT_OF_MEMORY;
    return parser->violation_count ? TENON_REJECTED : TENON_ACCEPTED;
}

TENON_OUT_OF_LINE static enum tenon_status judge(const struct tenon_definition *definition,
                                                 struct tenon_parser *parser, const char *json, size_t size,
                                                 void *out, struct attempt *attempt)
{
    struct tenon_judgement judgement = tenon_begin_judgement(definition, parser, json, size, out);
    enum tenon_status status;

    tenon_forget_findings(parser);
    judgement.thrift = &attempt->thrift;
    status = judge_stages(&judgement, json, size, out);
    attempt->free_memory = judgement.memory.low;
    attempt->has_reported = judgement.has_reported;
    return status;
}

static enum tenon_status judge_call(struct parse_call *call)
{
    return judge(call->definition, call->parser, call->json, call->size, call->out, &call->attempt);
}

/* For a value that does not fit. Rules need it stored, so a list that they could have added to is no verdict.
 */
static enum tenon_status reject_without_storing(struct parse_call *call)
{
    const struct tenon_parser *parser = call->parser;
    struct tenon_definition schema = *call->definition;
    bool has_rules = schema.rules || (schema.vet_defaults && parser->max_text_bytes);

    schema.size = 0;
    schema.rules = NULL;
    schema.check = NULL;
    schema.vet_defaults = NULL;
    if (judge(&schema, call->parser, call->json, call->size, call->out, &call->attempt) != TENON_REJECTED)
        return TENON_OUT_OF_MEMORY;
    return !has_rules || parser->more_violations || parser->violations->stage < TENON_STAGE_SEMANTICS
               ? TENON_REJECTED
               : TENON_OUT_OF_MEMORY;
}

/* The violation waits on the stack, until all that the payload took is free again. */
TENON_OUT_OF_LINE static enum tenon_status find_first_violation(struct parse_call *call)
{
    struct tenon_violation aside[TENON_ROOM_FOR_VIOLATIONS / sizeof(struct tenon_violation) + 1];
    struct tenon_memory on_stack = {(unsigned char *)aside,
                                    (unsigned char *)aside + TENON_ROOM_FOR_VIOLATIONS};
    struct tenon_memory memory = tenon_free_memory(call->parser, call->json, call->size);
    enum tenon_status status;

    call->attempt.thrift.violation_limit = 1;
    call->attempt.thrift.aside = on_stack;
    status = call->attempt.has_reported ? judge_call(call) : TENON_OUT_OF_MEMORY;
    if (status == TENON_OUT_OF_MEMORY)
        status = reject_without_storing(call);
    call->attempt.thrift.aside.low = call->attempt.thrift.aside.high = NULL;
    if (status != TENON_REJECTED)
        return status;
    if (!tenon_keep_alone(call->parser, &memory, *call->parser->violations))
        return TENON_OUT_OF_MEMORY;
    call->attempt.free_memory = memory.low;
    return status;
}

/* Memory that is enough to accept a payload is enough to reject one, with a shorter list of violations. */
TENON_OUT_OF_LINE static enum tenon_status judge_with_fewer_violations(struct parse_call *call)
{
    struct attempt *attempt = &call->attempt;
    enum tenon_status status = TENON_OUT_OF_MEMORY;

    while (status == TENON_OUT_OF_MEMORY && attempt->has_reported &&
           (attempt->thrift.violation_limit /= 2) > 1)
        status = judge_call(call);
    return status == TENON_OUT_OF_MEMORY ? find_first_violation(call) : status;
}

enum tenon_status tenon_parse_by_engine(const struct tenon_definition *definition,
                                        struct tenon_parser *parser, const char *json, size_t size, void *out)
{
    const char *misuse = parser ? tenon_find_misuse(definition, parser, json, size, out) : NULL;
    enum tenon_status status = TENON_MISUSE;

    if (parser && !misuse) {
        struct parse_call call = {definition, parser, json ? json : "",
                                  size,       out,    {{TENON_MAX_VIOLATIONS, {NULL, NULL}}, NULL, false}};

        status = judge_call(&call);
        if (status == TENON_OUT_OF_MEMORY && !parser->needs_all_violations)
            status = judge_with_fewer_violations(&call);
        if (status != TENON_OUT_OF_MEMORY)
            parser->used = (size_t)(call.attempt.free_memory - parser->memory);
    }
    if (parser && status > TENON_REJECTED) {
        tenon_forget_findings(parser);
        parser->misuse = misuse;
    }
    if (status != TENON_ACCEPTED && out)
        memset(out, 0, definition->size);
    return status;
}

void tenon_parser_reset(struct tenon_parser *parser)
{
    tenon_forget_findings(parser);
    parser->used = 0;
}
