#include "address.h"

#include <stdlib.h>

#define BEARER "authorization", "Bearer "

const struct tenon_address tenon_chat_address = {
    .base_variable = "OPENAI_BASE_URL",
    .base = "https://api.openai.com",
    .version = "/v1",
    .base_has_version = true,
    .path = "/chat/completions",
    .keys = {{"OPENAI_API_KEY", BEARER}},
};

const struct tenon_address tenon_responses_address = {
    .base_variable = "OPENAI_BASE_URL",
    .base = "https://api.openai.com",
    .version = "/v1",
    .base_has_version = true,
    .path = "/responses",
    .keys = {{"OPENAI_API_KEY", BEARER}},
};

const struct tenon_address tenon_azure_address = {
    .base_variable = "AZURE_OPENAI_ENDPOINT",
    .version = "/openai/v1",
    .deployments = "/openai/deployments/",
    .path = "/chat/completions",
    .keys = {{"AZURE_OPENAI_API_KEY", "api-key", ""}, {"AZURE_OPENAI_AD_TOKEN", BEARER}},
};

const struct tenon_address tenon_anthropic_address = {
    .base_variable = "ANTHROPIC_BASE_URL",
    .base = "https://api.anthropic.com",
    .version = "/v1",
    .path = "/messages",
    .keys = {{"ANTHROPIC_API_KEY", "x-api-key", ""}, {"ANTHROPIC_AUTH_TOKEN", BEARER}},
    .fixed_header = "anthropic-version: 2023-06-01",
};

const struct tenon_address tenon_gemini_address = {
    .base_variable = "GOOGLE_GEMINI_BASE_URL",
    .base = "https://generativelanguage.googleapis.com",
    .version = "/v1beta",
    .path = "/models/",
    .resources = {"tunedModels/"},
    .whole = ":generateContent",
    .streamed = ":streamGenerateContent?alt=sse",
    .keys = {{"GOOGLE_API_KEY", "x-goog-api-key", ""}, {"GEMINI_API_KEY", "x-goog-api-key", ""}},
};

const struct tenon_address tenon_vertex_address = {
    .base = "https://{GOOGLE_CLOUD_LOCATION|global}-aiplatform.googleapis.com",
    .version = "/v1",
    .scope = "/projects/{GOOGLE_CLOUD_PROJECT}/locations/{GOOGLE_CLOUD_LOCATION|global}",
    .path = "/publishers/google/models/",
    .resources = {"projects/", "publishers/", "endpoints/"},
    .whole = ":generateContent",
    .streamed = ":streamGenerateContent?alt=sse",
    .keys = {{"GOOGLE_OAUTH_ACCESS_TOKEN", BEARER}},
};

const struct tenon_address tenon_bedrock_address = {
    .base = "https://bedrock-runtime.{AWS_REGION|AWS_DEFAULT_REGION}.amazonaws.com",
    .version = "",
    .path = "/model/",
    .whole = "/converse",
    .streamed = "/converse-stream",
    .keys = {{"AWS_BEARER_TOKEN_BEDROCK", BEARER}},
};

const struct tenon_address tenon_llama_address = {
    .base = "http://127.0.0.1:8080",
    .version = "/v1",
    .base_has_version = true,
    .path = "/chat/completions",
    .keys = {{"LLAMA_API_KEY", BEARER}},
    .local = true,
};

const struct tenon_address tenon_vllm_address = {
    .base = "http://127.0.0.1:8000",
    .version = "/v1",
    .base_has_version = true,
    .path = "/chat/completions",
    .keys = {{"VLLM_API_KEY", BEARER}},
    .local = true,
};

const struct tenon_address tenon_ollama_address = {
    .base_variable = "OLLAMA_HOST",
    .bare_host_port = "11434",
    .base = "http://127.0.0.1:11434",
    .version = "/api",
    .path = "/chat",
    .keys = {{"OLLAMA_API_KEY", BEARER}},
    .local = true,
};

const char *tenon_variable(const char *name)
{
    const char *value = name ? getenv(name) : NULL;

    return value && *value ? value : NULL;
}
