/* What chats use that knows nothing of a chat: the clock, the log, HTTP and contracts. */
#ifndef TENON_CLIENT_SERVICES_H
#define TENON_CLIENT_SERVICES_H

#include "buffer.h"
#include "libcurl.h"
#include "tenon/client.h"

#define TENON_NS_PER_MS UINT64_C(1000000)

/* watch.c: the deadline of one question, and the caller's wish to go on. */

struct tenon_watch {
    const struct tenon_client *client;
    struct tenon_progress progress;
    uint64_t started_ns, asked_ns;
    bool cancelled, timed_out;
};

uint64_t tenon_now_ns(void);
uint64_t tenon_ms_since(uint64_t ns);

/* UINT64_MAX if there is no deadline. */
uint64_t tenon_ms_left(const struct tenon_watch *watch);

/* False once the question is cancelled or out of time. The second asks the caller only now and then. */
bool tenon_goes_on(struct tenon_watch *watch);
bool tenon_still_goes_on(struct tenon_watch *watch);

/* log.c: schemas/log_line.yaml defines a line, and its generated parser reads one. */

#define TENON_ASK_ID_SIZE 33

/* An open file, shared by the questions that are under way. */
struct tenon_log;

struct tenon_log_line;

/* Has the last word on a line before it is written. Zeroed, it does nothing. */
struct tenon_annotator {
    void (*annotate)(struct tenon_log_line *line, const struct tenon_attempt *attempt, void *context);
    void *context;
};

struct tenon_log_entry {
    const char *ask_id, *model;
    const struct tenon_attempt *attempt;
    size_t number, turn; /* the turn is 0 without tools */
    const char *tool;    /* if the attempt is a call's */
    const char *stop;    /* NULL unless the question ends here */
    bool is_warm;
    struct tenon_annotator annotator;
};

bool tenon_make_ask_id(char id[TENON_ASK_ID_SIZE], struct tenon_error *error);

/* Takes the current log if the path still names it, or else opens a new one, private to its owner. */
struct tenon_log *tenon_log_join(struct tenon_log **current, const char *path, struct tenon_error *error);

/* The last to leave closes it. The log may be NULL. */
void tenon_log_leave(struct tenon_log **current, struct tenon_log *log);

/* Never waits past the deadline. */
bool tenon_log_append(const struct tenon_log *log, struct tenon_watch *watch,
                      const struct tenon_log_entry *entry, struct tenon_error *error);

/* http.c: the default transport, on libcurl. */

/* Zeroed, it is ready. It holds the connections that stay open. */
struct tenon_http {
    void *multi;
};

/* One post after another, all to the same URL with the same headers. Zeroed, it is ready. */
struct tenon_transfer {
    const struct tenon_post *post;
    CURL *easy; /* its CURLINFO_PRIVATE is the transfer */
    struct curl_slist *headers;
    size_t header_bytes;
    bool is_configured;
    bool has_enough; /* the decoder wants no more */
    char cause[CURL_ERROR_SIZE];
};

bool tenon_http_open(struct tenon_http *http);

/* Hands the post to the multi handle. End the transfer, with libcurl's code, even if this fails. */
bool tenon_transfer_begin(struct tenon_transfer *transfer, struct tenon_http *http,
                          const struct tenon_post *post);
enum tenon_delivery tenon_transfer_end(struct tenon_transfer *transfer, struct tenon_http *http,
                                       CURLcode code, struct tenon_error *error);
void tenon_transfer_free(struct tenon_transfer *transfer);

/* Its context is a struct tenon_http. */
tenon_transport tenon_http_post;

void tenon_http_close(struct tenon_http *http);

/* contracts.c: those that a client binds by itself, each once. */

/* Zeroed, it is empty. */
struct tenon_contracts {
    struct tenon_bytes bindings;
};

/* With the default terms. */
const struct tenon_contract *tenon_default_contract(struct tenon_contracts *contracts,
                                                    const struct tenon_protocol *protocol,
                                                    struct tenon_error *error);

/* For a tool, or a response that can only call one. It allows any decoding, and has the evidence of the
 * answer's. */
const struct tenon_contract *tenon_loose_contract(struct tenon_contracts *contracts,
                                                  const struct tenon_protocol *protocol,
                                                  const struct tenon_contract *answers,
                                                  struct tenon_error *error);

void tenon_contracts_free(struct tenon_contracts *contracts);

#endif
