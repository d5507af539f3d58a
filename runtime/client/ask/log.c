/* Appends attempts to a log. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <openssl/rand.h>

#include "ask/services.h"
#include "tenon/gen/descriptor.h"
#include "tenon/tenon_log_line.h"

enum {
    LARGE_CONTRACT_BYTES = 16 << 10,
    TAIL_BYTES = 256 << 10, /* of the log, searched for a line under the same contract */
    TIME_BYTES = 32,
    LOCK_WAIT_MS = 500,
    PIPE_WAIT_MS = 5000, /* for a reader to take anything */
    NAP_MS = 5
};

struct tenon_log {
    int file;
    struct stat opened;
    size_t users;
};

static bool fail_to_write(struct tenon_error *error)
{
    char cause[128] = "";

    strerror_r(errno, cause, sizeof cause);
    return tenon_fail_with(error, TENON_ERROR_SYSTEM, "cannot write the log: %s", cause);
}

bool tenon_make_ask_id(char id[TENON_ASK_ID_SIZE], struct tenon_error *error)
{
    uint64_t words[2];

    if (RAND_bytes((unsigned char *)words, sizeof words) != 1)
        return tenon_fail_with(error, TENON_ERROR_SYSTEM, "libcrypto has no random bytes for the log");
    snprintf(id, TENON_ASK_ID_SIZE, "%016" PRIx64 "%016" PRIx64, words[0], words[1]);
    return true;
}

static struct tenon_log *open_log(const char *path, struct tenon_error *error)
{
    struct tenon_log *log = calloc(1, sizeof *log);

    if (!log) {
        tenon_fail_for_memory(error);
        return NULL;
    }
    log->file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR);
    if (log->file >= 0 && fstat(log->file, &log->opened) == 0)
        return log;
    fail_to_write(error);
    if (log->file >= 0)
        close(log->file);
    free(log);
    return NULL;
}

/* A log that has been rotated lies elsewhere. */
static bool lies_at(const struct tenon_log *log, const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && status.st_dev == log->opened.st_dev &&
           status.st_ino == log->opened.st_ino;
}

struct tenon_log *tenon_log_join(struct tenon_log **current, const char *path, struct tenon_error *error)
{
    if (!*current || !lies_at(*current, path))
        *current = open_log(path, error);
    if (*current)
        (*current)->users++;
    return *current;
}

void tenon_log_leave(struct tenon_log **current, struct tenon_log *log)
{
    if (!log || --log->users > 0)
        return;
    if (*current == log)
        *current = NULL;
    close(log->file);
    free(log);
}

static struct tenon_json as_json(struct tenon_string text)
{
    return (struct tenon_json){text.data, text.size};
}

static void describe_attempt(struct tenon_log_line *line, const struct tenon_attempt *attempt)
{
    const struct tenon_envelope *envelope = &attempt->generation->envelope;
    const struct tenon_contract *contract = attempt->receipt.contract;

    line->schema_version = TENON_RECORD_VERSION;
    line->contract_id = tenon_whole_text(contract->contract_id);
    line->route = tenon_whole_text(tenon_route_name(envelope->route));
    line->finish_reason = tenon_whole_text(tenon_finish_reason_name(envelope->finish_reason));
    line->outcome = tenon_whole_text(tenon_receipt_outcome(&attempt->receipt));
    line->retries = attempt->retries;
    line->timing.call_ns = (int64_t)attempt->call_ns;
    line->timing.validation_ns = (int64_t)attempt->validation_ns;
    line->request_bytes = (int64_t)attempt->request_bytes;
    line->response_bytes = (int64_t)attempt->response_bytes;
    line->payload_bytes = (int64_t)envelope->payload.size;
    line->has_input_tokens = line->has_output_tokens = envelope->has_usage;
    line->input_tokens = (int64_t)envelope->input_tokens;
    line->output_tokens = (int64_t)envelope->output_tokens;
    line->has_cached_tokens = envelope->cached_tokens > 0;
    line->cached_tokens = (int64_t)envelope->cached_tokens;
    line->has_reasoning_tokens = envelope->reasoning_tokens > 0;
    line->reasoning_tokens = (int64_t)envelope->reasoning_tokens;
    line->contract = as_json(contract->record.json);
    line->generation = as_json(attempt->generation->record.json);
    line->contract_sha256 = tenon_whole_text(contract->record.sha256);
}

static void list_violations(struct tenon_log_line *line, const struct tenon_receipt *receipt,
                            struct tenon_log_line_violations_item violations[TENON_MAX_VIOLATIONS])
{
    for (size_t i = 0; i < receipt->violation_count; i++) {
        violations[i].stage = tenon_whole_text(tenon_stage_name(receipt->violations[i].stage));
        violations[i].path = tenon_valid_text(receipt->violations[i].path);
        violations[i].code = tenon_valid_text(receipt->violations[i].code);
    }
    line->violations.items = violations;
    line->violations.count = receipt->violation_count;
}

static struct tenon_string time_now(char text[TIME_BYTES])
{
    time_t now = time(NULL);
    struct tm parts;

    return (struct tenon_string){text,
                                 strftime(text, TIME_BYTES, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts))};
}

/* A whole line under this contract either holds it, or found such a line before it in the same file. */
static bool holds_contract(int file, off_t size, const char *sha256)
{
    size_t wanted = size < TAIL_BYTES ? (size_t)size : TAIL_BYTES;
    char *tail = calloc(wanted + 1, 1), ending[TENON_SHA256_TEXT_SIZE + 32];

    snprintf(ending, sizeof ending, ",\"contract_sha256\":\"%s\"}\n", sha256);

    bool holds = tail && pread(file, tail, wanted, size - (off_t)wanted) > 0 && strstr(tail, ending);

    free(tail);
    return holds;
}

static bool may_wait(struct tenon_watch *watch, uint64_t since_ns, uint64_t most_ms)
{
    return tenon_ms_since(since_ns) < most_ms && tenon_goes_on(watch);
}

/* Without the lock, as where a backup holds it, the single write in append mode still keeps lines apart. */
static void try_to_lock(int file, struct tenon_watch *watch)
{
    uint64_t start = tenon_now_ns();

    while (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           may_wait(watch, start, LOCK_WAIT_MS))
        poll(NULL, 0, NAP_MS);
}

static bool write_all(int file, struct tenon_watch *watch, const char *bytes, size_t size,
                      struct tenon_error *error)
{
    for (uint64_t moved_ns = tenon_now_ns(); size > 0;) {
        ssize_t written = write(file, bytes, size);

        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
            moved_ns = tenon_now_ns();
        } else if (errno != EAGAIN && errno != EINTR) {
            return fail_to_write(error);
        } else if (may_wait(watch, moved_ns, PIPE_WAIT_MS)) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, NAP_MS);
        } else {
            return tenon_fail_with(error, TENON_ERROR_SYSTEM,
                                   "cannot write the log: it is a full pipe, and nothing reads it");
        }
    }
    return true;
}

static bool write_line(int file, struct tenon_watch *watch, off_t size, struct tenon_string json,
                       struct tenon_error *error)
{
    struct tenon_bytes text = {0};
    char last = '\n';

    /* A writer that was killed may have left half a line, which must not spoil this one. */
    if (size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n')
        tenon_bytes_add(&text, "\n");
    tenon_bytes_append(&text, json.data, json.size);
    tenon_bytes_add(&text, "\n");

    bool written =
        text.failed ? tenon_fail_for_memory(error) : write_all(file, watch, text.data, text.size, error);

    tenon_bytes_free(&text);
    return written;
}

static bool append_line(int file, struct tenon_watch *watch, struct tenon_log_line *line,
                        struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct tenon_string json;
    struct stat status;

    if (fstat(file, &status) != 0)
        return fail_to_write(error);
    line->has_contract = line->contract.size < LARGE_CONTRACT_BYTES ||
                         !holds_contract(file, status.st_size, line->contract_sha256.data);

    size_t expected =
        (line->has_contract ? line->contract.size : 0) + line->generation.size + 2 * line->receipt.size;
    bool written =
        tenon_record_write(&blocks, tenon_log_line_definition.root, line, expected + 1024, &json, error) &&
        write_line(file, watch, status.st_size, json, error);

    tenon_free_blocks(blocks);
    return written;
}

bool tenon_log_append(const struct tenon_log *log, struct tenon_watch *watch,
                      const struct tenon_log_entry *entry, struct tenon_error *error)
{
    const struct tenon_attempt *attempt = entry->attempt;
    char time[TIME_BYTES],
        *receipt = attempt->verdict ? tenon_receipt_json(&attempt->receipt, NULL, error) : NULL;
    struct tenon_log_line_violations_item violations[TENON_MAX_VIOLATIONS];
    struct tenon_log_line line = {.time = time_now(time),
                                  .ask_id = tenon_whole_text(entry->ask_id),
                                  .attempt = (int64_t)entry->number,
                                  .has_turn = entry->turn > 0,
                                  .turn = (int64_t)entry->turn,
                                  .has_tool = entry->tool != NULL,
                                  .tool = tenon_valid_text(entry->tool),
                                  .model = tenon_whole_text(entry->model),
                                  .has_warm = true,
                                  .warm = entry->is_warm,
                                  .has_repair_stop = entry->stop != NULL,
                                  .repair_stop = tenon_whole_text(entry->stop),
                                  .receipt = as_json(tenon_whole_text(receipt ? receipt : "{}"))};

    describe_attempt(&line, attempt);
    list_violations(&line, &attempt->receipt, violations);
    if (entry->annotator.annotate)
        entry->annotator.annotate(&line, attempt, entry->annotator.context);
    try_to_lock(log->file, watch);

    bool written = append_line(log->file, watch, &line, error) && (receipt || !attempt->verdict);

    flock(log->file, LOCK_UN);
    free(receipt);
    return written;
}
