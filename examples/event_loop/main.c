/*
 * Asks about several texts at once, on one thread, under curl's multi interface. The program does all the
 * waiting, while tenon still sees to URLs, keys, retries, repair and the log.
 *
 *     main URL ROUTE MODEL TEXT...
 */
#include <stdlib.h>
#include <string.h>

#include <curl/curl.h>

#include "mood.h"
#include "tenon/client.h"

#define LONGEST_WAIT_MS 100

struct job {
    const char *text;
    struct tenon_chat *chat;       /* NULL once it is done */
    const struct tenon_post *post; /* NULL unless one is out */
    CURL *easy;
    struct curl_slist *headers;
    bool has_enough, is_accepted;
};

static size_t take_header(char *line, size_t one, size_t size, void *context)
{
    struct job *job = context;
    char text[512], *value;
    long status = 0;

    snprintf(text, sizeof text, "%.*s", (int)(one * size), line);
    text[strcspn(text, "\r\n")] = '\0';
    if (strncmp(text, "HTTP/", strlen("HTTP/")) == 0) {
        curl_easy_getinfo(job->easy, CURLINFO_RESPONSE_CODE, &status);
        tenon_decoder_status(job->post->decoder, (unsigned)status);
    } else if ((value = strchr(text, ':')) != NULL) {
        *value++ = '\0';
        tenon_decoder_header(job->post->decoder, text, value + strspn(value, " \t"));
    }
    return size;
}

static size_t take_body(char *bytes, size_t one, size_t size, void *context)
{
    struct job *job = context;

    job->has_enough = !tenon_decoder_feed(job->post->decoder, bytes, one * size);
    return job->has_enough ? 0 : size;
}

static void start_post(CURLM *multi, struct job *job, const struct tenon_post *post)
{
    job->post = post;
    job->has_enough = false;
    job->headers = NULL;
    for (const char *const *header = post->headers; *header; header++)
        job->headers = curl_slist_append(job->headers, *header);
    job->easy = curl_easy_init();
    curl_easy_setopt(job->easy, CURLOPT_URL, post->url);
    curl_easy_setopt(job->easy, CURLOPT_HTTPHEADER, job->headers);
    curl_easy_setopt(job->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)post->body.size);
    curl_easy_setopt(job->easy, CURLOPT_POSTFIELDS, post->body.data);
    curl_easy_setopt(job->easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(job->easy, CURLOPT_HEADERDATA, job);
    curl_easy_setopt(job->easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(job->easy, CURLOPT_WRITEDATA, job);
    curl_easy_setopt(job->easy, CURLOPT_PRIVATE, job);
    curl_multi_add_handle(multi, job->easy);
}

static void end_post(CURLM *multi, struct job *job, CURLcode code)
{
    curl_multi_remove_handle(multi, job->easy);
    curl_easy_cleanup(job->easy);
    curl_slist_free_all(job->headers);
    job->post = NULL;
    tenon_chat_receive(job->chat, code == CURLE_OK || job->has_enough ? TENON_DELIVERED : TENON_INTERRUPTED,
                       curl_easy_strerror(code));
}

/* Returns how long the job can be left alone. */
static uint64_t advance(CURLM *multi, struct job *job)
{
    struct mood mood;

    if (job->post && !job->post->keep_waiting(job->post))
        end_post(multi, job, CURLE_OPERATION_TIMEDOUT);

    struct tenon_step step = tenon_chat_step(job->chat, &mood_protocol, &mood);

    if (step.kind == TENON_STEP_SEND)
        start_post(multi, job, step.post);
    if (step.kind != TENON_STEP_DONE)
        return step.wait_ms;
    job->is_accepted = step.status == TENON_ACCEPTED;
    printf("%s: %s\n", job->text,
           job->is_accepted ? mood_feeling_to_text(mood.feeling) : tenon_status_name(step.status));
    if (!job->is_accepted)
        fprintf(stderr, "%s\n", tenon_chat_report(job->chat)->error.message);
    tenon_chat_free(job->chat);
    job->chat = NULL;
    return 0;
}

/* One round of the loop. False once every job is done. */
static bool go_round(CURLM *multi, struct job *jobs, size_t count)
{
    uint64_t wait_ms = LONGEST_WAIT_MS;
    bool is_busy = false;
    int left;

    for (struct job *job = jobs; job < jobs + count; job++) {
        uint64_t idle_ms = job->chat ? advance(multi, job) : wait_ms;

        wait_ms = idle_ms < wait_ms ? idle_ms : wait_ms;
        is_busy = is_busy || job->chat;
    }
    curl_multi_poll(multi, NULL, 0, (int)wait_ms, NULL);
    curl_multi_perform(multi, &left);
    for (CURLMsg *message; (message = curl_multi_info_read(multi, &left)) != NULL;) {
        void *job = NULL;

        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &job);
        end_post(multi, job, message->data.result);
    }
    return is_busy;
}

int main(int argc, char **argv)
{
    if (argc < 5) {
        fputs("usage: main URL ROUTE MODEL TEXT...\n", stderr);
        return 2;
    }

    size_t count = (size_t)argc - 4, accepted = 0;
    struct job *jobs = calloc(count, sizeof *jobs);
    CURLM *multi = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? curl_multi_init() : NULL;
    struct tenon_client client;

    tenon_client_init(&client);
    client.url = argv[1];
    client.request.system = "Say how the writer of the message feels.";
    for (size_t i = 0; jobs && i < count; i++) {
        jobs[i] = (struct job){.text = argv[4 + i],
                               .chat = tenon_chat_new(&client, tenon_route_named(argv[2]), argv[3])};
        tenon_chat_say(jobs[i].chat, jobs[i].text);
    }
    while (jobs && multi && go_round(multi, jobs, count))
        continue;
    for (size_t i = 0; jobs && i < count; i++) {
        accepted += jobs[i].is_accepted;
        tenon_chat_free(jobs[i].chat);
    }
    tenon_client_free(&client);
    curl_multi_cleanup(multi);
    curl_global_cleanup();
    free(jobs);
    return accepted == count ? 0 : 1;
}
