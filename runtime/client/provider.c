#include "provider.h"

#include "buffer.h"

static const struct tenon_wording openai_wording = {
    .style = TENON_STYLE_CHAT,
    .model = "model",
    .turns = "messages",
    .assistant = "assistant",
    .max_tokens = "max_completion_tokens",
    .temperature = "temperature",
    .max_temperature = 2,
    .older_max_tokens = "max_tokens",
    .streamed = {"stream", "true"},
    .streamed_usage = {"stream_options.include_usage", "true"},
};

static const struct tenon_wording local_wording = {
    .style = TENON_STYLE_CHAT,
    .model = "model",
    .turns = "messages",
    .assistant = "assistant",
    .max_tokens = "max_tokens",
    .temperature = "temperature",
    .max_temperature = 2,
    .streamed = {"stream", "true"},
    .streamed_usage = {"stream_options.include_usage", "true"},
};

static const struct tenon_wording responses_wording = {
    .style = TENON_STYLE_RESPONSES,
    .model = "model",
    .turns = "input",
    .assistant = "assistant",
    .system = "instructions",
    .max_tokens = "max_output_tokens",
    .temperature = "temperature",
    .max_temperature = 2,
    .streamed = {"stream", "true"},
};

static const struct tenon_wording anthropic_wording = {
    .style = TENON_STYLE_ANTHROPIC,
    .model = "model",
    .turns = "messages",
    .assistant = "assistant",
    .system = "system",
    .max_tokens = "max_tokens",
    .temperature = "temperature",
    .max_temperature = 1,
    .needs_max_tokens = true,
    .streamed = {"stream", "true"},
};

static const struct tenon_alias google_aliases[] = {
    {"system_instruction", "systemInstruction"},
    {"generation_config", "generationConfig"},
    {"generationConfig.response_mime_type", "generationConfig.responseMimeType"},
    {"generationConfig.response_schema", "generationConfig.responseSchema"},
    {"generationConfig.response_json_schema", "generationConfig.responseJsonSchema"},
    {"generationConfig.response_format", "generationConfig.responseFormat"},
    {"tool_config", "toolConfig"},
    {"toolConfig.function_calling_config", "toolConfig.functionCallingConfig"},
    {"temperature", "generationConfig.temperature"},
    {"top_p", "generationConfig.topP"},
    {"top_k", "generationConfig.topK"},
    {"seed", "generationConfig.seed"},
    {0},
};

static const struct tenon_wording google_wording = {
    .style = TENON_STYLE_GOOGLE,
    .aliases = google_aliases,
    .turns = "contents",
    .assistant = "model",
    .parts = "parts",
    .system = "systemInstruction.parts",
    .max_tokens = "generationConfig.maxOutputTokens",
    .temperature = "generationConfig.temperature",
    .max_temperature = 2,
};

static const struct tenon_alias bedrock_aliases[] = {
    {"temperature", "inferenceConfig.temperature"},
    {"top_p", "inferenceConfig.topP"},
    {0},
};

static const struct tenon_wording bedrock_wording = {
    .style = TENON_STYLE_BEDROCK,
    .aliases = bedrock_aliases,
    .turns = "messages",
    .assistant = "assistant",
    .parts = "content",
    .system = "system",
    .max_tokens = "inferenceConfig.maxTokens",
    .temperature = "inferenceConfig.temperature",
    .max_temperature = 1,
};

static const struct tenon_alias ollama_aliases[] = {
    {"temperature", "options.temperature"},
    {"top_p", "options.top_p"},
    {"top_k", "options.top_k"},
    {"seed", "options.seed"},
    {"num_ctx", "options.num_ctx"},
    {0},
};

static const struct tenon_wording ollama_wording = {
    .style = TENON_STYLE_OLLAMA,
    .aliases = ollama_aliases,
    .model = "model",
    .turns = "messages",
    .assistant = "assistant",
    .max_tokens = "options.num_predict",
    .temperature = "options.temperature",
    .max_temperature = 2,
    .streamed = {"stream", "true"},
    /* Left to itself, Ollama cuts a prompt that outgrows the context, and answers what is left. */
    .defaults = {{"stream", "false"}, {"truncate", "false"}, {"shift", "false"}},
};

static const struct tenon_carrier response_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "response_format",
    .content = "response_format.json_schema.schema",
    .name = "response_format.json_schema.name",
    .mark = {"response_format.type", "\"json_schema\""},
    .strict = "response_format.json_schema.strict",
};

static const struct tenon_carrier text_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "text.format",
    .content = "text.format.schema",
    .name = "text.format.name",
    .mark = {"text.format.type", "\"json_schema\""},
    .strict = "text.format.strict",
};

static const struct tenon_carrier anthropic_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "output_config.format",
    .content = "output_config.format.schema",
    .mark = {"output_config.format.type", "\"json_schema\""},
};

static const struct tenon_carrier anthropic_beta_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "output_format",
    .content = "output_format.schema",
    .mark = {"output_format.type", "\"json_schema\""},
};

static const struct tenon_carrier google_schema = {
    .method = TENON_METHOD_SCHEMA,
    .root = "generationConfig.responseSchema",
    .content = "generationConfig.responseSchema",
    .mark = {"generationConfig.responseMimeType", "\"application/json\""},
};

static const struct tenon_carrier google_json_schema = {
    .method = TENON_METHOD_SCHEMA,
    .root = "generationConfig.responseJsonSchema",
    .content = "generationConfig.responseJsonSchema",
    .mark = {"generationConfig.responseMimeType", "\"application/json\""},
};

static const struct tenon_carrier bedrock_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "outputConfig.textFormat",
    .content = "outputConfig.textFormat.structure.jsonSchema.schema",
    .quoted = true,
    .name = "outputConfig.textFormat.structure.jsonSchema.name",
    .mark = {"outputConfig.textFormat.type", "\"json_schema\""},
};

static const struct tenon_carrier llama_schema = {
    .method = TENON_METHOD_SCHEMA,
    .root = "json_schema",
    .content = "json_schema",
};

static const struct tenon_carrier ollama_format = {
    .method = TENON_METHOD_SCHEMA,
    .root = "format",
    .content = "format",
};

static const struct tenon_carrier llama_grammar = {
    .method = TENON_METHOD_GRAMMAR,
    .root = "grammar",
    .content = "grammar",
    .quoted = true,
};

static const struct tenon_carrier vllm_schema = {
    .method = TENON_METHOD_SCHEMA,
    .root = "structured_outputs",
    .content = "structured_outputs.json",
};

static const struct tenon_carrier vllm_grammar = {
    .method = TENON_METHOD_GRAMMAR,
    .root = "structured_outputs",
    .content = "structured_outputs.grammar",
    .quoted = true,
};

/* clang-format off */
#define FUNCTION_DECLARATIONS \
    .list = "tools", \
    .kind = {"type", "\"function\""}, \
    .name = "function.name", \
    .description = "function.description", \
    .schema = "function.parameters"
#define CHOICE_BY_WORD \
    .choice = "tool_choice", \
    .single = {"parallel_tool_calls", "false"}, \
    .optional = {"tool_choice", "\"auto\""}, \
    .some = {"tool_choice", "\"required\""}, \
    .none = {"tool_choice", "\"none\""}
#define GOOGLE_TOOLING \
    .list = "tools", \
    .group = "functionDeclarations", \
    .most_tools = 512, \
    .choice = "toolConfig.functionCallingConfig", \
    .chosen_name = "toolConfig.functionCallingConfig.allowedFunctionNames", \
    .chooses_in_list = true, \
    .mark = {"toolConfig.functionCallingConfig.mode", "\"ANY\""}, \
    .optional = {"toolConfig.functionCallingConfig.mode", "\"AUTO\""}, \
    .some = {"toolConfig.functionCallingConfig.mode", "\"ANY\""}, \
    .none = {"toolConfig.functionCallingConfig.mode", "\"NONE\""}, \
    .validated = {"toolConfig.functionCallingConfig.mode", "\"VALIDATED\""}, \
    .name = "name", \
    .description = "description"
/* clang-format on */

static const struct tenon_tooling chat_tooling = {
    FUNCTION_DECLARATIONS,
    CHOICE_BY_WORD,
    .most_tools = 128,
    .chosen_name = "tool_choice.function.name",
    .mark = {"tool_choice.type", "\"function\""},
    .strict = "function.strict",
};

static const struct tenon_tooling vllm_tooling = {
    FUNCTION_DECLARATIONS,
    CHOICE_BY_WORD,
    .chosen_name = "tool_choice.function.name",
    .mark = {"tool_choice.type", "\"function\""},
};

static const struct tenon_tooling llama_tooling = {FUNCTION_DECLARATIONS, CHOICE_BY_WORD};
static const struct tenon_tooling ollama_tooling = {FUNCTION_DECLARATIONS, .drops_references = true};

static const struct tenon_tooling responses_tooling = {
    CHOICE_BY_WORD,
    .list = "tools",
    .chosen_name = "tool_choice.name",
    .mark = {"tool_choice.type", "\"function\""},
    .kind = {"type", "\"function\""},
    .name = "name",
    .description = "description",
    .schema = "parameters",
    .strict = "strict",
    .always_states_strict = true,
};

static const struct tenon_tooling google_tooling = {GOOGLE_TOOLING, .schema = "parameters",
                                                    .plain_schema = "parametersJsonSchema"};
static const struct tenon_tooling google_json_tooling = {GOOGLE_TOOLING, .schema = "parametersJsonSchema"};

static const struct tenon_tooling anthropic_tooling = {
    .list = "tools",
    .choice = "tool_choice",
    .chosen_name = "tool_choice.name",
    .mark = {"tool_choice.type", "\"tool\""},
    .single = {"tool_choice.disable_parallel_tool_use", "true"},
    .optional = {"tool_choice.type", "\"auto\""},
    .some = {"tool_choice.type", "\"any\""},
    .none = {"tool_choice.type", "\"none\""},
    .thinking = "thinking",
    .name = "name",
    .description = "description",
    .schema = "input_schema",
    .strict = "strict",
};

static const struct tenon_tooling bedrock_tooling = {
    .list = "toolConfig.tools",
    .choice = "toolConfig.toolChoice",
    .chosen_name = "toolConfig.toolChoice.tool.name",
    .optional = {"toolConfig.toolChoice.auto", "{}"},
    .some = {"toolConfig.toolChoice.any", "{}"},
    .thinking = "additionalModelRequestFields.thinking",
    .name = "toolSpec.name",
    .description = "toolSpec.description",
    .schema = "toolSpec.inputSchema.json",
    .strict = "toolSpec.strict",
};

static const struct tenon_tool_clash local_tool_clash = {.none = {"tool_choice", "\"none\""}};
static const struct tenon_tool_clash ollama_tool_clash = {0};
static const struct tenon_tool_clash google_tool_clash = {
    .none = {"toolConfig.functionCallingConfig.mode", "\"NONE\""},
    .models = "gemini-",
    .mended_in = 3,
};

static const char *const google_formats[] = {"generationConfig.responseFormat.text", NULL};
static const char *const vllm_formats[] = {"guided_json", "guided_grammar", "guided_regex", "guided_choice",
                                           NULL};

static const struct tenon_fixed chat_json = {"response_format.type", "\"json_object\""};
static const struct tenon_fixed responses_json = {"text.format.type", "\"json_object\""};
static const struct tenon_fixed google_json = {"generationConfig.responseMimeType", "\"application/json\""};
static const struct tenon_fixed ollama_json = {"format", "\"json\""};

static const struct tenon_provider providers[TENON_ROUTE_COUNT] = {
    [TENON_ROUTE_OPENAI_CHAT] = {.address = &tenon_chat_address,
                                 .wording = &openai_wording,
                                 .carriers = {&response_format},
                                 .tooling = &chat_tooling,
                                 .json_mode = &chat_json},
    [TENON_ROUTE_OPENAI_RESPONSES] = {.address = &tenon_responses_address,
                                      .wording = &responses_wording,
                                      .carriers = {&text_format},
                                      .tooling = &responses_tooling,
                                      .json_mode = &responses_json},
    [TENON_ROUTE_AZURE_OPENAI] = {.address = &tenon_azure_address,
                                  .wording = &openai_wording,
                                  .carriers = {&response_format},
                                  .tooling = &chat_tooling,
                                  .json_mode = &chat_json},
    [TENON_ROUTE_ANTHROPIC] = {.address = &tenon_anthropic_address,
                               .wording = &anthropic_wording,
                               .carriers = {&anthropic_format, &anthropic_beta_format},
                               .tooling = &anthropic_tooling},
    [TENON_ROUTE_ANTHROPIC_TOOL] = {.address = &tenon_anthropic_address,
                                    .wording = &anthropic_wording,
                                    .tooling = &anthropic_tooling},
    [TENON_ROUTE_GEMINI] = {.address = &tenon_gemini_address,
                            .wording = &google_wording,
                            .carriers = {&google_schema, &google_json_schema},
                            .tooling = &google_tooling,
                            .refused_media = {"image/gif"},
                            .json_mode = &google_json,
                            .other_formats = google_formats,
                            .tool_clash = &google_tool_clash},
    [TENON_ROUTE_GEMINI_JSON_SCHEMA] = {.address = &tenon_gemini_address,
                                        .wording = &google_wording,
                                        .carriers = {&google_json_schema, &google_schema},
                                        .tooling = &google_json_tooling,
                                        .refused_media = {"image/gif"},
                                        .json_mode = &google_json,
                                        .other_formats = google_formats,
                                        .tool_clash = &google_tool_clash},
    [TENON_ROUTE_VERTEX] = {.address = &tenon_vertex_address,
                            .wording = &google_wording,
                            .carriers = {&google_json_schema, &google_schema},
                            .tooling = &google_json_tooling,
                            .refused_media = {"image/gif"},
                            .json_mode = &google_json,
                            .other_formats = google_formats,
                            .tool_clash = &google_tool_clash},
    [TENON_ROUTE_BEDROCK] = {.address = &tenon_bedrock_address,
                             .wording = &bedrock_wording,
                             .carriers = {&bedrock_format},
                             .tooling = &bedrock_tooling},
    [TENON_ROUTE_LLAMA_CPP] = {.address = &tenon_llama_address,
                               .wording = &local_wording,
                               .carriers = {&response_format, &llama_grammar, &llama_schema},
                               .tooling = &llama_tooling,
                               .refused_media = {"application/pdf", "image/webp"},
                               .json_mode = &chat_json,
                               .tool_clash = &local_tool_clash,
                               .hides_schema = true},
    [TENON_ROUTE_VLLM] = {.address = &tenon_vllm_address,
                          .wording = &local_wording,
                          .carriers = {&response_format, &vllm_grammar, &vllm_schema},
                          .tooling = &vllm_tooling,
                          .refused_media = {"application/pdf"},
                          .json_mode = &chat_json,
                          .other_formats = vllm_formats,
                          .tool_clash = &local_tool_clash,
                          .hides_schema = true},
    [TENON_ROUTE_OLLAMA] = {.address = &tenon_ollama_address,
                            .wording = &ollama_wording,
                            .carriers = {&ollama_format},
                            .tooling = &ollama_tooling,
                            .refused_media = {"application/pdf", "image/gif"},
                            .json_mode = &ollama_json,
                            .tool_clash = &ollama_tool_clash,
                            .hides_schema = true},
};

const struct tenon_provider *tenon_provider_of(enum tenon_route route, struct tenon_error *error)
{
    if (tenon_route_name(route))
        return &providers[route];
    tenon_fail(error, "no route is given: pass one of TENON_ROUTE_...");
    return NULL;
}
