/*
 * posting URL BODY COUNT JOBS posts the body that many times and drops the responses. It drives libcurl as
 * tenon ask --lines does, and so shows what libcurl and the kernel take of an ask.
 */
#include <stdlib.h>

#include "tools/many/pool.h"

static size_t drop(char *bytes, size_t one, size_t size, void *context)
{
    (void)bytes, (void)context;
    return one * size;
}

static void add_transfer(struct pool *pool, const char *url, const char *body, struct curl_slist *headers)
{
    struct tenon_transfer *transfer = NEW(pool->arena, struct tenon_transfer);
    CURL *easy = transfer->easy = curl_easy_init();

    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, body);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, drop);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_multi_add_handle(pool->http.multi, easy);
}

int main(int argc, char **argv)
{
    static const char *const lines[] = {"Expect:", "content-type: application/json", "user-agent: posting",
                                        "authorization: Bearer none"};
    struct curl_slist *headers = NULL;
    struct arena arena = {0};
    struct pool pool;
    CURLcode code;

    if (argc != 5 || !open_pool(&arena, &pool))
        return 2;

    long count = strtol(argv[3], NULL, 10), jobs = strtol(argv[4], NULL, 10);

    for (size_t i = 0; i < COUNT_OF(lines); i++)
        headers = curl_slist_append(headers, lines[i]);
    for (long i = 0; i < jobs; i++)
        add_transfer(&pool, argv[1], argv[2], headers);
    while (count > 0) {
        drive_pool(&pool, tenon_now_ns() + 100 * TENON_NS_PER_MS);
        for (struct tenon_transfer *transfer; (transfer = take_finished(&pool, &code));) {
            if (code != CURLE_OK)
                return 1;
            curl_multi_remove_handle(pool.http.multi, transfer->easy);
            if (--count >= jobs)
                curl_multi_add_handle(pool.http.multi, transfer->easy);
        }
    }
    return 0;
}
