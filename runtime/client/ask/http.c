/* The default transport. */
#include <stdlib.h>

#include "ask/services.h"
#include "target/url.h"
#include "tenon/gen/read.h"

enum {
    CONNECT_TIMEOUT_MS = 10000,
    POLL_MS = 50,
    MAX_HEADER_BYTES = 256 << 10, /* of all headers together, which older libcurls do not cap */
    MAX_KEPT_HEADER_BYTES = 512
};

static size_t take_header(char *line, size_t one, size_t size, void *context)
{
    struct tenon_transfer *transfer = context;
    char name[MAX_KEPT_HEADER_BYTES];
    size_t kept = size < sizeof name ? size : 0;
    long status = 0;

    transfer->header_bytes += one * size;
    memcpy(name, line, kept);
    while (kept > 0 && tenon_is_space(name[kept - 1]))
        kept--;
    name[kept] = '\0';

    char *value = strchr(name, ':');

    if (tenon_has_prefix(name, kept, "HTTP/")) {
        tenon_libcurl()->easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
        tenon_decoder_status(transfer->post->decoder, (unsigned)status);
    } else if (value) {
        *value++ = '\0';
        tenon_decoder_header(transfer->post->decoder, name, value + strspn(value, " \t"));
    }
    return transfer->header_bytes <= MAX_HEADER_BYTES ? size : 0;
}

static size_t take_body(char *bytes, size_t one, size_t size, void *context)
{
    struct tenon_transfer *transfer = context;

    transfer->has_enough = !tenon_decoder_feed(transfer->post->decoder, bytes, one * size);
    return transfer->has_enough ? 0 : size;
}

static bool add_header(struct tenon_transfer *transfer, const char *header)
{
    struct curl_slist *longer = tenon_libcurl()->slist_append(transfer->headers, header);

    transfer->headers = longer ? longer : transfer->headers;
    return longer != NULL;
}

#define SET(option, value) (tenon_libcurl()->easy_setopt(transfer->easy, CURLOPT_##option, value) == CURLE_OK)

/* libcurl verifies peer and host, and follows no redirect, unless it is told otherwise. */
static bool configure(struct tenon_transfer *transfer)
{
    const struct tenon_post *post = transfer->post;
    const char *authorities = getenv("SSL_CERT_FILE");
    bool ready = add_header(transfer, "Expect:"); /* no round trip before a large body */

    for (const char *const *header = post->headers; *header && ready; header++)
        ready = add_header(transfer, *header);
    return ready && SET(URL, post->url) && SET(PATH_AS_IS, 1L) && SET(HTTPHEADER, transfer->headers) &&
           SET(HEADERFUNCTION, take_header) && SET(HEADERDATA, transfer) && SET(WRITEFUNCTION, take_body) &&
           SET(WRITEDATA, transfer) && SET(ERRORBUFFER, transfer->cause) && SET(NOSIGNAL, 1L) &&
           SET(PRIVATE, transfer) && SET(CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS) &&
           SET(TCP_KEEPALIVE, 1L) && SET(SUPPRESS_CONNECT_HEADERS, 1L) &&
           (!tenon_url_is_loopback(post->url) || SET(PROXY, "")) &&
           (!authorities || !*authorities || SET(CAINFO, authorities));
}

static CURLcode perform(struct tenon_transfer *transfer, CURLM *multi)
{
    int running = 1, left = 0;
    CURLMcode code;

    while ((code = tenon_libcurl()->multi_perform(multi, &running)) == CURLM_OK) {
        CURLMsg *message = tenon_libcurl()->multi_info_read(multi, &left);

        if (message)
            return message->data.result;
        if (!transfer->post->keep_waiting(transfer->post))
            return CURLE_ABORTED_BY_CALLBACK;
        if ((code = tenon_libcurl()->multi_poll(multi, NULL, 0, POLL_MS, NULL)) != CURLM_OK)
            break;
    }
    snprintf(transfer->cause, sizeof transfer->cause, "%s", tenon_libcurl()->multi_strerror(code));
    return CURLE_FAILED_INIT;
}

static bool may_pass(CURLcode code)
{
    static const CURLcode passing[] = {CURLE_COULDNT_RESOLVE_PROXY,
                                       CURLE_COULDNT_RESOLVE_HOST,
                                       CURLE_COULDNT_CONNECT,
                                       CURLE_OPERATION_TIMEDOUT,
                                       CURLE_SSL_CONNECT_ERROR,
                                       CURLE_SEND_ERROR,
                                       CURLE_RECV_ERROR,
                                       CURLE_GOT_NOTHING,
                                       CURLE_PARTIAL_FILE,
                                       CURLE_HTTP2,
                                       CURLE_HTTP2_STREAM};

    for (size_t i = 0; i < sizeof passing / sizeof passing[0]; i++)
        if (code == passing[i])
            return true;
    return false;
}

bool tenon_http_open(struct tenon_http *http)
{
    if (http->multi || tenon_libcurl()->global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return http->multi != NULL;
    http->multi = tenon_libcurl()->multi_init();
    if (!http->multi)
        tenon_libcurl()->global_cleanup();
    return http->multi != NULL;
}

bool tenon_transfer_begin(struct tenon_transfer *transfer, struct tenon_http *http,
                          const struct tenon_post *post)
{
    transfer->post = post;
    transfer->header_bytes = 0;
    transfer->has_enough = false;
    transfer->cause[0] = '\0';
    if (!transfer->easy && tenon_http_open(http) && (transfer->easy = tenon_libcurl()->easy_init()))
        transfer->is_configured = configure(transfer);
    return transfer->is_configured && SET(POSTFIELDSIZE_LARGE, (curl_off_t)post->body.size) &&
           SET(POSTFIELDS, post->body.data) &&
           tenon_libcurl()->multi_add_handle(http->multi, transfer->easy) == CURLM_OK;
}

enum tenon_delivery tenon_transfer_end(struct tenon_transfer *transfer, struct tenon_http *http,
                                       CURLcode code, struct tenon_error *error)
{
    if (transfer->easy)
        tenon_libcurl()->multi_remove_handle(http->multi, transfer->easy);
    if (code == CURLE_OK || transfer->has_enough)
        return TENON_DELIVERED;
    if (transfer->header_bytes > MAX_HEADER_BYTES)
        tenon_fail_with(error, TENON_ERROR_SYSTEM, "the response's headers are larger than %d bytes",
                        MAX_HEADER_BYTES);
    else
        tenon_fail_with(error, TENON_ERROR_SYSTEM, "%s",
                        transfer->cause[0] ? transfer->cause : tenon_libcurl()->easy_strerror(code));
    return may_pass(code) ? TENON_INTERRUPTED : TENON_UNDELIVERABLE;
}

void tenon_transfer_free(struct tenon_transfer *transfer)
{
    if (!transfer->easy)
        return;
    tenon_libcurl()->easy_cleanup(transfer->easy);
    tenon_libcurl()->slist_free_all(transfer->headers);
}

enum tenon_delivery tenon_http_post(const struct tenon_post *post, void *context, struct tenon_error *error)
{
    struct tenon_http *http = context;
    struct tenon_transfer transfer = {0};
    CURLcode code =
        tenon_transfer_begin(&transfer, http, post) ? perform(&transfer, http->multi) : CURLE_FAILED_INIT;
    enum tenon_delivery delivery = tenon_transfer_end(&transfer, http, code, error);

    tenon_transfer_free(&transfer);
    return delivery;
}

void tenon_http_close(struct tenon_http *http)
{
    if (!http->multi)
        return;
    tenon_libcurl()->multi_cleanup(http->multi);
    tenon_libcurl()->global_cleanup();
    http->multi = NULL;
}
