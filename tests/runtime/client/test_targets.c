/* Works out URLs and headers. Nothing here connects. */
#include <stdlib.h>
#include <string.h>

#include "runtime/client/samples.h"
#include "target/target.h"

extern char **environ;

struct wish {
    const char *route, *base, *model;
    const char *settings; /* NAME=VALUE, with a semicolon between two */
    const char *expected;
};

/* The URL and the headers, a line each, or the error's message. */
static const char *target_with(struct arena *arena, const struct wish *wish, const char *own_header)
{
    struct tenon_client client = {.url = wish->base, .headers = (const char *[]){own_header, NULL}};
    struct tenon_question question = {.route = tenon_route_named(wish->route), .model = wish->model};
    char **before = environ, *settings[4] = {strtok(arena_printf(arena, "%s", wish->settings), ";")};
    struct text text = text_new(arena);
    struct tenon_target target;
    struct tenon_error error;

    settings[1] = strtok(NULL, ";");
    settings[2] = strtok(NULL, ";");
    environ = settings;
    if (tenon_target_find(&target, &client, &question, &error)) {
        text_printf(&text, "%s\n", tenon_bytes_text(&target.url));
        for (const char *const *header = target.header_list; *header; header++)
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
        expect_mention(target_with(arena, &wishes[i], NULL), wishes[i].expected);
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
        {"openai-responses", "http://h.test/proxy", "m", "", "http://h.test/proxy/responses\n"},
        {"openai-chat", "http://h.test/v1beta/openai/?a=1&b#c", "m", "",
         "http://h.test/v1beta/openai/chat/completions?a=1&b\n"},
        {"openai-chat", "http://h.test/?a=/b", "m", "", "http://h.test/v1/chat/completions?a=/b\n"},
        {"azure-openai", "https://r.test/?api-version=2024-10-21", "d", "",
         "https://r.test/openai/deployments/d/chat/completions?api-version=2024-10-21\n"},
        {"azure-openai", "https://r.test/openai/v1?api-version=preview", "d", "",
         "https://r.test/openai/v1/chat/completions?api-version=preview\n"},
        {"azure-openai", "https://r.test/models?api-version=2024", "d", "",
         "https://r.test/models/chat/completions?api-version=2024\n"},
        {"anthropic", "http://h.test/anthropic", "m", "", "http://h.test/anthropic/v1/messages\n"},
        {"gemini", "http://models", "tunedModels/t", "",
         "http://models/v1beta/tunedModels/t:generateContent\n"},
        {"gemini", "http://h.test/v1/models/", "m", "", "http://h.test/v1/models/m:generateContent\n"},
        {"gemini", "http://h.test/v1/models/old:streamGenerateContent?alt=sse&a=1", "m", "",
         "http://h.test/v1/models/m:generateContent?a=1\n"},
        {"gemini", "http://h.test", "tunedModels/../a", "", "only dots"},
        {"vertex", NULL, "projects/p/locations/asia-east1/endpoints/1", "GOOGLE_OAUTH_ACCESS_TOKEN=k",
         "https://asia-east1-aiplatform.googleapis.com/v1/projects/p/locations/asia-east1/endpoints/"
         "1:generateContent\n"},
        {"vertex", "http://h.test/v1beta1/projects/a/locations/b", "projects/p/locations/l/endpoints/1", "",
         "http://h.test/v1beta1/projects/p/locations/l/endpoints/1:generateContent\n"},
        {"vertex", "http://h.test/v1/projects/a/locations/b/publishers/google", "publishers/x/models/m?", "",
         "http://h.test/v1/projects/a/locations/b/publishers/x/models/m%3F:generateContent\n"},
        {"bedrock", "http://h.test/model/old/converse-stream", "arn:a/b", "",
         "http://h.test/model/arn%3Aa%2Fb/converse\n"},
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

static void ollama_host_is_read_as_ollama_reads_it(void **state)
{
    static const char *const hosts[][2] = {
        {"h.test", "http://h.test:11434"},      {"h.test:81/a/", "http://h.test:81/a"},
        {":81", "http://127.0.0.1:81"},         {"0.0.0.0", "http://127.0.0.1:11434"},
        {"10.0.0.0:", "http://10.0.0.0:11434"}, {"[::]:81", "http://[::1]:81"},
        {"fd00::1", "http://[fd00::1]:11434"},  {"[fd00::1]", "http://[fd00::1]:11434"},
        {"http://h.test", "http://h.test"},     {" 'https://h.test:81' ", "https://h.test:81"},
        {"ollama.com", "https://ollama.com"},
    };

    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        struct wish wish = {"ollama", NULL, "m", arena_printf(*state, "OLLAMA_HOST=%s", hosts[i][0]),
                            arena_printf(*state, "%s/api/chat\n", hosts[i][1])};

        expect_all(*state, &wish, 1);
    }
    expect_all(*state, &(struct wish){"ollama", NULL, "m", "OLLAMA_HOST=h:port", "OLLAMA_HOST must look"}, 1);
}

static void headers(void **state)
{
    static const char *const expected[][2] = {
        {"X-Title:  A b\r\n", "\nX-Title: A b\n"},
        {"User-Agent: mine", "\nUser-Agent: mine\ncontent-type: application/json\nanthropic-version"},
        {"X-A: 1\r\nX-B: 2", "on one line"},
        {"X-A\nX-B: 2", "must look like"},
        {"X-A:", "must have a value"},
        {"Content-Length: 1", "transport's own"},
        {"Cookie: a=b", "unencrypted"},
    };

    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expect_mention(
            target_with(*state, &(struct wish){"anthropic", "http://h.test", "m", "", NULL}, expected[i][0]),
            expected[i][1]);

    const char *own_key =
        target_with(*state, &(struct wish){"openai-chat", NULL, "m", "OPENAI_API_KEY=other", NULL},
                    "Authorization: Basic k");

    expect_mention(own_key, "\nAuthorization: Basic k\n");
    assert_null(strstr(own_key, "other"));
}

static void keys(void **state)
{
    static const struct wish wishes[] = {
        {"openai-chat", NULL, "m", "OPENAI_API_KEY= k\r\n", "\nauthorization: Bearer k\n"},
        {"openai-chat", "http://localhost:1", "m", "OPENAI_API_KEY=k", "\nauthorization: Bearer k\n"},
        {"anthropic", NULL, "m", "ANTHROPIC_API_KEY=k", "\nanthropic-version: 2023-06-01\nx-api-key: k\n"},
        {"anthropic", NULL, "m", "ANTHROPIC_AUTH_TOKEN=k", "\nauthorization: Bearer k\n"},
        {"anthropic", "http://h.test", "m", "ANTHROPIC_AUTH_TOKEN=k", "unencrypted"},
        {"gemini", NULL, "m", "GEMINI_API_KEY=k", "\nx-goog-api-key: k\n"},
        {"vllm", "http://h.test", "m", "VLLM_API_KEY=k;OPENAI_API_KEY=other", "\nauthorization: Bearer k\n"},
        {"openai-chat", NULL, "m", "OPENAI_API_KEY=", "no API key: set OPENAI_API_KEY"},
        {"azure-openai", NULL, "m", "AZURE_OPENAI_ENDPOINT=https://r.test",
         "no API key: set AZURE_OPENAI_API_KEY"},
        {"openai-chat", NULL, "m", "OPENAI_API_KEY=k\r\nx: y", "control character"},
        {"openai-chat", "http://127.0.0.1.test", "m", "OPENAI_API_KEY=k", "unencrypted"},
    };

    expect_all(*state, wishes, COUNT_OF(wishes));
    assert_null(
        strstr(target_with(*state, &(struct wish){"llama-cpp", NULL, "m", "OPENAI_API_KEY=k", NULL}, NULL),
               "Bearer"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(urls), ARENA_TEST(ollama_host_is_read_as_ollama_reads_it),
                                       ARENA_TEST(headers), ARENA_TEST(keys)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
