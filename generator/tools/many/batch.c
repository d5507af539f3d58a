#include "tools/many/batch.h"

#include "support/file.h"
#include "support/print_json.h"
#include "view.h"

#define LIST_OPENING "{\"requests\":["
#define LIST_CLOSING "]}"
#define PLAIN_ID_BYTES "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
#define MAX_LINE_BYTES ((size_t)256 << 20)

struct form {
    const char *id_key, *fixed, *body_key;
    bool is_list;         /* one document, where the others have a line for each request */
    size_t plain_id_size; /* if it is not 0, an id is at most that many PLAIN_ID_BYTES */
    uint64_t max_count, max_megabytes;
};

static const struct form chat_form = {"custom_id", ",\"method\":\"POST\",\"url\":\"/v1/chat/completions\"",
                                      "body", .max_count = 50000, .max_megabytes = 200};
static const struct form responses_form = {"custom_id", ",\"method\":\"POST\",\"url\":\"/v1/responses\"",
                                           "body", .max_count = 50000, .max_megabytes = 200};
static const struct form anthropic_form = {
    "custom_id",         "", "params", .is_list = true, .plain_id_size = 64, .max_count = 100000,
    .max_megabytes = 256};
static const struct form google_form = {"key", "", .body_key = "request"};

static const struct form *const forms[TENON_ROUTE_COUNT] = {
    [TENON_ROUTE_OPENAI_CHAT] = &chat_form,    [TENON_ROUTE_AZURE_OPENAI] = &chat_form,
    [TENON_ROUTE_VLLM] = &chat_form,           [TENON_ROUTE_OPENAI_RESPONSES] = &responses_form,
    [TENON_ROUTE_ANTHROPIC] = &anthropic_form, [TENON_ROUTE_ANTHROPIC_TOOL] = &anthropic_form,
    [TENON_ROUTE_GEMINI] = &google_form,       [TENON_ROUTE_GEMINI_JSON_SCHEMA] = &google_form,
    [TENON_ROUTE_VERTEX] = &google_form,
};

/* Writing */

static void write_entry(const struct form *form, const struct tenon_mould *mould, const struct task *task,
                        struct text *entry)
{
    struct tenon_request *request = tenon_cast_request(mould, task->prompt, NULL);

    if (!request)
        exit_out_of_memory();
    text_truncate(entry, 0);
    text_printf(entry, "{\"%s\":", form->id_key);
    text_add_json_string(entry, task->id);
    text_printf(entry, "%s,\"%s\":", form->fixed, form->body_key);
    text_append(entry, request->body.data, request->body.size);
    text_add_char(entry, '}');
    tenon_request_free(request);
}

static bool check_id(struct diagnostics *diagnostics, const struct form *form, const struct task *task)
{
    if (form->plain_id_size == 0 ||
        (task->id.size <= form->plain_id_size && strspn(task->id.data, PLAIN_ID_BYTES) == task->id.size))
        return true;
    report_error(diagnostics, (struct span){0}, "bad-line",
                 "line %" PRIu64
                 ": this provider refuses the id '%s': use up to %zu letters, digits, '_' and '-'",
                 task->line, task->id.data, form->plain_id_size);
    return false;
}

static bool check_size(struct diagnostics *diagnostics, const struct form *form, const struct shelf *entries)
{
    if (form->max_count == 0 ||
        (entries->count <= form->max_count && entries->size <= form->max_megabytes << 20))
        return true;
    report_error(diagnostics, (struct span){0}, "batch-too-large",
                 "this provider takes up to %" PRIu64 " requests and %" PRIu64 " MB in a batch, and %" PRIu64
                 " lines fit: split the file",
                 form->max_count, form->max_megabytes, entries->count - 1);
    return false;
}

/* A list has its entries on lines too, so that it can be read back in little memory. */
static void print_entries(const struct form *form, struct shelf *entries)
{
    struct shelved entry;

    if (form->is_list)
        puts(LIST_OPENING);
    while (next_shelved(entries, &entry))
        print_json(stdout, entry.parts[0].data);
    if (form->is_list)
        puts(LIST_CLOSING);
}

/* Nothing is printed until every request has been made. */
static bool shelve_entries(struct diagnostics *diagnostics, const struct form *form,
                           const struct tenon_mould *mould, struct shelf *tasks, struct shelf *entries)
{
    struct text entry = text_new(diagnostics->arena);

    for (struct task task; next_task(tasks, &task);) {
        if (!check_id(diagnostics, form, &task))
            return false;
        write_entry(form, mould, &task, &entry);
        text_add(&entry, form->is_list && entries->count + 1 < tasks->count ? "," : "");
        if (!shelve(entries, &(struct shelved){.parts = {text_string(&entry)}}) ||
            !check_size(diagnostics, form, entries))
            return false;
    }
    return !tasks->failed;
}

bool print_batch(struct diagnostics *diagnostics, const struct setup *setup, struct shelf *tasks)
{
    struct shelf entries = {0};
    struct tenon_mould mould = {0};
    struct tenon_error error;

    if (!forms[setup->route])
        report_error(diagnostics, (struct span){0}, "cannot-request",
                     "the route %s has no batch form: use 'tenon ask --lines'",
                     tenon_route_name(setup->route));
    else if (!tenon_make_mould(&mould, question_of(setup), &error))
        report_error(diagnostics, (struct span){0}, "cannot-request", "%s", error.message);
    else if (open_shelf(diagnostics, &entries) &&
             shelve_entries(diagnostics, forms[setup->route], &mould, tasks, &entries))
        print_entries(forms[setup->route], &entries);
    if (mould.request && mould.request->notice)
        report_warning(diagnostics, (struct span){0}, "request-changed", "%s", mould.request->notice);
    tenon_request_free(mould.request);
    close_shelf(&entries);
    return diagnostics->error_count == 0;
}

/* Reading */

struct reading {
    struct shelf *bodies;
    struct tenon_view view;
    struct tenon_bytes id;
};

static bool shelve_body(struct reading *reading, uint64_t number, const struct tenon_span *entry)
{
    static const struct form *const known[] = {&chat_form, &anthropic_form, &google_form};

    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const struct tenon_span *body = tenon_find(&reading->view, entry, known[i]->body_key);

        reading->id.size = 0;
        tenon_span_decode(tenon_find(&reading->view, entry, known[i]->id_key), &reading->id);
        if (body && reading->id.size > 0 && !reading->view.doubtful)
            return shelve(
                reading->bodies,
                &(struct shelved){number, {{reading->id.data, reading->id.size}, {body->text, body->size}}});
    }
    return false;
}

static bool shelve_line(struct reading *reading, const struct line *line)
{
    struct tenon_string text = line->text;

    if (string_is(text, LIST_OPENING) || string_is(text, LIST_CLOSING))
        return true;

    const struct tenon_span *root =
        tenon_view_read(&reading->view, text.data, text.size - (text.data[text.size - 1] == ','));
    const struct tenon_span *list = tenon_find(&reading->view, root, "requests");

    for (const struct tenon_span *entry = NULL; (entry = tenon_next_item(list, entry));)
        if (!shelve_body(reading, line->number, entry))
            return false;
    return list || shelve_body(reading, line->number, root);
}

bool read_batch(struct diagnostics *diagnostics, const char *path, struct shelf *bodies)
{
    struct line_reader *reader =
        open_shelf(diagnostics, bodies) ? open_lines(diagnostics, path, MAX_LINE_BYTES) : NULL;
    struct reading reading = {.bodies = bodies};
    struct repeat repeat = {0};
    struct line line;
    bool is_read = reader != NULL;

    while (is_read && read_line(reader, &line))
        if (!(is_read = shelve_line(&reading, &line)) && !bodies->failed)
            report_error(diagnostics, (struct span){0}, "bad-request",
                         "%s:%" PRIu64
                         ": not a request of a batch; give what 'tenon request --lines' printed",
                         file_label(path), line.number);
    tenon_view_free(&reading.view);
    tenon_bytes_free(&reading.id);
    is_read = reader && close_lines(reader) && is_read && index_shelf(bodies, &repeat);
    if (repeat.key)
        report_error(diagnostics, (struct span){0}, "repeated-id",
                     "%s:%" PRIu64 ": the id '%s' is repeated from line %" PRIu64, file_label(path),
                     repeat.number, repeat.key, repeat.earlier_number);
    return is_read && !repeat.key;
}
