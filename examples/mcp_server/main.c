/*
 * A Model Context Protocol server on standard input and output. units.yaml lists its tools, and rpc.yaml
 * describes the messages, so every argument and result is a checked struct.
 */
#include <stdlib.h>

#include "rpc.h"
#include "units.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    MOST_BYTES = 64 * 1024 /* of a message */
};

static char memory[64 * MOST_BYTES];
static struct tenon_parser parser;

/* Texts are written one after another, so that each can go inside the next. */
static char texts[16 * MOST_BYTES];
static size_t texts_used, text_size;

/* Has no data if the value could not be written. */
static struct tenon_json written(enum tenon_write_status status)
{
    struct tenon_json json = {status == TENON_WRITTEN ? texts + texts_used : NULL, text_size};

    texts_used += json.data ? json.size + 1 : 0;
    return json;
}

#define WRITE(name, value) \
    written(name##_write(value, texts + texts_used, sizeof texts - texts_used, &text_size))

static void fail(struct rpc_response *response, int code, const char *message)
{
    TENON_SET(*response, error) = (struct rpc_response_error){code, tenon_string_of(message)};
}

static void succeed(struct rpc_response *response, struct tenon_json result)
{
    if (result.data)
        TENON_SET(*response, result) = result;
    else
        fail(response, INTERNAL_ERROR, "the result cannot be written");
}

static struct tenon_json convert_length(const struct units_convert_length *length)
{
    static const double metres[] = {[UNITS_CONVERT_LENGTH_UNIT_METRE] = 1,
                                    [UNITS_CONVERT_LENGTH_UNIT_FOOT] = 0.3048,
                                    [UNITS_CONVERT_LENGTH_UNIT_MILE] = 1609.344};
    struct units_convert_length_output output = {length->value * metres[length->from] / metres[length->to]};

    return WRITE(units_convert_length_output, &output);
}

static struct tenon_json summarize(const struct units_summarize *arguments)
{
    const double *readings = arguments->readings.items;
    struct units_summarize_output output = {(int64_t)arguments->readings.count, 0, readings[0], readings[0]};

    for (int64_t i = 0; i < output.count; i++) {
        output.mean += readings[i] / (double)output.count;
        output.least = readings[i] < output.least ? readings[i] : output.least;
        output.most = readings[i] > output.most ? readings[i] : output.most;
    }
    return WRITE(units_summarize_output, &output);
}

/* Bad arguments are a result, not an error of the protocol, so that the model sees them and can try again. */
static struct tenon_json describe_violations(void)
{
    static char lines[TENON_MAX_VIOLATIONS][TENON_MAX_PATH_BYTES + TENON_MAX_MESSAGE_BYTES + 3];
    struct rpc_text content[TENON_MAX_VIOLATIONS];
    struct rpc_outcome outcome = {.content = {content, parser.violation_count}, .isError = true};

    for (size_t i = 0; i < parser.violation_count; i++) {
        snprintf(lines[i], sizeof lines[i], "%s: %s", parser.violations[i].path,
                 parser.violations[i].message);
        content[i] = (struct rpc_text){.text = tenon_string_of(lines[i])};
    }
    return WRITE(rpc_outcome, &outcome);
}

static struct tenon_json run_tool(const struct units_call *call)
{
    struct tenon_json result = call->tag == UNITS_SUMMARIZE ? summarize(&call->as.summarize)
                                                            : convert_length(&call->as.convert_length);
    struct rpc_text content[] = {{.text = {result.data, result.size}}};
    struct rpc_outcome outcome = {.content = TENON_LIST(content), TENON_WITH(structuredContent) = result};

    return result.data ? WRITE(rpc_outcome, &outcome) : result;
}

static void call_tool(struct rpc_response *response, struct tenon_json params)
{
    struct rpc_call wanted;
    struct units_call call;
    enum tenon_status status = rpc_call_parse(&parser, params.data, params.size, &wanted);

    if (status == TENON_ACCEPTED)
        status =
            units_call_parse(&parser, wanted.name.data, wanted.arguments.data, wanted.arguments.size, &call);
    if (status == TENON_ACCEPTED)
        succeed(response, run_tool(&call));
    else if (status != TENON_REJECTED)
        fail(response, INTERNAL_ERROR, tenon_status_name(status));
    else if (!wanted.name.data || strcmp(parser.violations[0].code, "unknown_tool") == 0)
        fail(response, INVALID_PARAMS, "expected the name of one of the tools");
    else
        succeed(response, describe_violations());
}

static void answer(struct rpc_response *response, const struct rpc_request *request)
{
    const char *method = request->method.data;

    TENON_SET(*response, id) = request->id;
    if (strcmp(method, "initialize") == 0)
        succeed(response,
                WRITE(rpc_hello, &(struct rpc_hello){.capabilities = TENON_JSON("{\"tools\":{}}")}));
    else if (strcmp(method, "ping") == 0)
        succeed(response, TENON_JSON("{}"));
    else if (strcmp(method, "tools/list") == 0)
        succeed(response, WRITE(rpc_listing, &(struct rpc_listing){units_tools_json}));
    else if (strcmp(method, "tools/call") == 0)
        call_tool(response, request->params);
    else
        fail(response, METHOD_NOT_FOUND, "no such method");
}

/* False if the client can no longer be answered. */
static bool serve(const char *line, size_t size)
{
    struct rpc_response response = {0};
    struct rpc_request request;

    tenon_parser_reset(&parser);
    texts_used = 0;

    enum tenon_status status = rpc_request_parse(&parser, line, size, &request);

    if (status == TENON_ACCEPTED && !request.has_id)
        return true; /* a notification */
    if (status == TENON_ACCEPTED)
        answer(&response, &request);
    else if (status != TENON_REJECTED)
        fail(&response, INTERNAL_ERROR, tenon_status_name(status));
    else
        fail(&response, parser.violations[0].stage == TENON_STAGE_SYNTAX ? PARSE_ERROR : INVALID_REQUEST,
             parser.violations[0].message);

    struct tenon_json text = WRITE(rpc_response, &response);

    return text.data && puts(text.data) >= 0 && fflush(stdout) == 0;
}

int main(void)
{
    static char line[MOST_BYTES + 1]; /* one that fills this is over the limit, and is rejected */
    size_t size = 0;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.max_output_bytes = MOST_BYTES;
    for (int byte; (byte = getchar()) != EOF || size > 0;) {
        if (byte == '\n' || byte == EOF) {
            if (size > 0 && !serve(line, size))
                return EXIT_FAILURE;
            size = 0;
        } else if (size < sizeof line) {
            line[size++] = (char)byte;
        }
    }
    return ferror(stdin) ? EXIT_FAILURE : EXIT_SUCCESS;
}
