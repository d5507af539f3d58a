/* Works out URLs and headers. Nothing here connects. */
#include <stdlib.h>
#include <string.h>

#include "ask/target.h"
#include "client/samples.h"

extern char **environ;

struct wish {
    const char *route, *base, *model;
    const char *settings; /* NAME=VALUE, with a semicolon between two */
    const char *expected;
};

/* The URL and the headers, a line each, or the error's message. */
static const char *target_of(struct arena *arena, const struct wish *wish)
{
    struct tenon_question question = {.route = tenon_route_named(wish->route), .model = wish->model};
    char **before = environ, *settings[4] = {strtok(arena_printf(arena, "%s", wish->settings), ";")};
    struct text text = text_new(arena);
    struct tenon_target target;
    struct tenon_error error;

    settings[1] = strtok(NULL, ";");
    settings[2] = strtok(NULL, ";");
    environ = settings;
    if (tenon_target_find(&target, &(struct tenon_client){.url = wish->base}, &question, &error)) {
        text_printf(&text, "%s\n", tenon_bytes_text(&target.url));
        for (const char *const *header = target.headers; *header; header++)
            text_printf(&text, "%s\n", *header);
    } else {
        text_add(&text, error.message);
    }
    environ = before;
    tenon_target_free(&target);
    return text.data;
}

static void expect_all(struct arena *arena, const struct wish *wishes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_mention(target_of(arena, &wishes[i]), wishes[i].expected);
}

static void urls(void **state)
{
    static const struct wish wishes[] = {
        {"openai-chat", NULL, "m", "OPENAI_API_KEY=k", "https://api.openai.com/v1/chat/completions\n"},
        {"openai-chat", NULL, "m", "OPENAI_BASE_URL=https://g.test/v1",
         "https://g.test/v1/chat/completions\n"},
        {"openai-chat", "http://v1", "m", "", "http://v1/v1/chat/completions\n"},
        {"openai-chat", "http://h.test/v1/", "m", "", "http://h.test/v1/chat/completions\n"},
        {"openai-chat", "http://h.test/api/v4", "m", "", "http://h.test/api/v4/chat/completions\n"},
        {"openai-chat", "http://h.test/x/chat/completions", "m", "", "http://h.test/x/chat/completions\n"},
        {"openai-responses", "http://h.test/proxy", "m", "", "http://h.test/proxy/v1/responses\n"},
        {"azure-openai", "https://r.test/openai", "m", "", "https://r.test/openai/v1/chat/completions\n"},
        {"azure-openai", NULL, "m", "AZURE_OPENAI_ENDPOINT=https://r.test/;AZURE_OPENAI_API_KEY=k",
         "https://r.test/openai/v1/chat/completions\n"},
        {"azure-openai", "https://r.test/openai/deployments/d?api-version=1", "m", "",
         "https://r.test/openai/deployments/d/chat/completions?api-version=1\n"},
        {"anthropic", "http://h.test", "m", "", "http://h.test/v1/messages\n"},
        {"gemini", "http://h.test", "models/a/../b?c#\r\n", "",
         "http://h.test/v1beta/models/a%2F..%2Fb%3Fc%23%0D%0A:generateContent\n"},
        {"vertex", NULL, "m", "GOOGLE_CLOUD_PROJECT=p;GOOGLE_OAUTH_ACCESS_TOKEN=k",
         "https://aiplatform.googleapis.com/v1/projects/p/locations/global/publishers/google/models/"
         "m:generateContent\n"},
        {"vertex", NULL, "m",
         "GOOGLE_CLOUD_PROJECT=p;GOOGLE_CLOUD_LOCATION=asia-east1;GOOGLE_OAUTH_ACCESS_TOKEN=k",
         "https://asia-east1-aiplatform.googleapis.com/v1/projects/p/locations/asia-east1/"},
        {"vertex", "http://h.test", "m", "", "http://h.test/v1/publishers/google/models/m:generateContent\n"},
        {"bedrock", NULL, "a.b:0", "AWS_DEFAULT_REGION=eu-west-1;AWS_BEARER_TOKEN_BEDROCK=k",
         "https://bedrock-runtime.eu-west-1.amazonaws.com/model/a.b%3A0/converse\n"},
        {"ollama", "http://h.test/v1", "m", "", "http://h.test/api/chat\n"},
        {"ollama", "http://h.test/api", "m", "", "http://h.test/api/chat\n"},
        {"vllm", NULL, "m", "", "http://127.0.0.1:8000/v1/chat/completions\n"},
        {"vertex", NULL, "m", "", "set GOOGLE_CLOUD_PROJECT"},
        {"bedrock", NULL, "m", "", "set AWS_REGION"},
        {"azure-openai", NULL, "m", "", "set AZURE_OPENAI_ENDPOINT"},
        {"vllm", "file:///tmp/x", "m", "", "must look like"},
        {"vllm", "localhost:8000", "m", "", "must look like"},
        {"vllm", "http://h.test/\r\nx: y", "m", "", "must look like"},
        {"vllm", "http://me:secret@h.test", "m", "", "user name"},
    };

    expect_all(*state, wishes, COUNT_OF(wishes));
}

static void keys(void **state)
{
    static const struct wish wishes[] = {
        {"openai-chat", NULL, "m", "OPENAI_API_KEY= k\r\n", "\nauthorization: Bearer k\n"},
        {"openai-chat", "http://localhost:1", "m", "OPENAI_API_KEY=k", "\nauthorization: Bearer k\n"},
        {"anthropic", NULL, "m", "ANTHROPIC_API_KEY=k", "\nanthropic-version: 2023-06-01\nx-api-key: k\n"},
        {"gemini", NULL, "m", "GEMINI_API_KEY=k", "\nx-goog-api-key: k\n"},
        {"vllm", "http://h.test", "m", "VLLM_API_KEY=k;OPENAI_API_KEY=other", "\nauthorization: Bearer k\n"},
        {"openai-chat", NULL, "m", "OPENAI_API_KEY=", "no API key: set OPENAI_API_KEY"},
        {"azure-openai", NULL, "m", "AZURE_OPENAI_ENDPOINT=https://r.test",
         "no API key: set AZURE_OPENAI_API_KEY"},
        {"openai-chat", NULL, "m", "OPENAI_API_KEY=k\r\nx: y", "control character"},
        {"openai-chat", "http://127.0.0.1.test", "m", "OPENAI_API_KEY=k", "unencrypted"},
    };

    expect_all(*state, wishes, COUNT_OF(wishes));
    assert_null(strstr(target_of(*state, &(struct wish){"llama-cpp", NULL, "m", "OPENAI_API_KEY=k", NULL}),
                       "Bearer"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(urls), ARENA_TEST(keys)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
