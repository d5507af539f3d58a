#include "tools/corpus/case_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "load/document/document.h"
#include "support/digest.h"
#include "support/file.h"
#include "support/file_lock.h"
#include "support/path.h"
#include "support/spelling.h"
#include "tenon/gen/scan.h"
#include "tenon/route.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_FOLDER_DEPTH = 16,
    NAME_DIGITS = 16
};

const char *case_place(struct arena *arena, const struct stored_case *stored)
{
    return stored->line ? arena_printf(arena, "%s:%zu", stored->file, stored->line) : stored->file;
}

static const struct node *text_or_null(struct arena *arena, const char *text)
{
    return text ? node_text(arena, text) : node_null(arena);
}

/* One line of JSON, without its end. */
static struct tenon_string case_line(struct arena *arena, const struct stored_case *stored)
{
    struct node *line = node_object(arena);

    if (stored->entry)
        node_add(arena, line, "entry", node_text(arena, stored->entry));
    node_add(arena, line, "payload", node_string(arena, stored->payload));
    node_add(arena, line, "expect", node_text(arena, stored->expect));
    node_add(arena, line, "stage", text_or_null(arena, stored->stage));
    node_add(arena, line, "path", text_or_null(arena, stored->path));
    if (stored->route != TENON_ROUTE_NONE)
        node_add(arena, line, "route", node_text(arena, tenon_route_name(stored->route)));
    if (stored->about)
        node_add(arena, line, "about", node_text(arena, stored->about));
    return node_compact(arena, line);
}

void print_corpus(struct arena *arena, const struct corpus *corpus, const char *key, FILE *stream)
{
    for (size_t i = 0; i < corpus->cases.count; i++) {
        const struct corpus_case *made = &corpus->cases.items[i];
        struct stored_case stored = {
            .payload = made->payload, .expect = "accepted", .entry = key, .about = made->about};

        if (made->violation.stage) {
            stored.expect = made->violation.code;
            stored.stage = tenon_stage_name(made->violation.stage);
            stored.path = made->violation.path;
        }
        fprintf(stream, "%s\n", case_line(arena, &stored).data);
    }
}

void print_suite(struct arena *arena, const struct corpus *corpus, const char *name,
                 struct tenon_string schema, FILE *stream)
{
    const char *separator = "";

    fprintf(stream, "{\"description\":%s,\n\"schema\":%s,\n\"tests\":[",
            node_compact(arena, node_text(arena, name)).data, schema.data);
    for (size_t i = 0; i < corpus->cases.count; i++) {
        const struct corpus_case *made = &corpus->cases.items[i];

        if (made->breaks_rule)
            continue;
        fprintf(stream, "%s\n{\"description\":%s,\"data\":%s,\"valid\":%s}", separator,
                node_compact(arena, node_text(arena, made->about)).data, made->payload.data,
                made->violation.stage ? "false" : "true");
        separator = ",";
    }
    fputs("\n]}", stream);
}

static bool is_stage(const char *name)
{
    for (enum tenon_stage stage = TENON_STAGE_ENVELOPE; stage <= TENON_STAGE_EVIDENCE; stage++)
        if (strcmp(name, tenon_stage_name(stage)) == 0)
            return true;
    return false;
}

static void take_field(struct diagnostics *diagnostics, const struct node_child *field,
                       struct stored_case *stored)
{
    const struct {
        const char *key, **text;
    } fields[] = {{"payload", &stored->payload.data},
                  {"expect", &stored->expect},
                  {"stage", &stored->stage},
                  {"path", &stored->path},
                  {"about", &stored->about}};

    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!string_is(field->key, fields[i].key))
            continue;
        if (field->value->kind == NODE_STRING)
            *fields[i].text = field->value->text.data;
        else if (field->value->kind != NODE_NULL || i == 0)
            report_error(diagnostics, field->value->at, "bad-case", "\"%s\" must be a string%s",
                         fields[i].key, i == 0 ? " that holds the answer's text, not the answer itself" : "");
        stored->payload.size = i == 0 ? field->value->text.size : stored->payload.size;
        return;
    }
    /* Other keys are the user's notes, but a misspelt one would quietly check less. */
    struct suggestion suggestion = {.written = field->key};

    for (size_t i = 0; i < COUNT_OF(fields); i++)
        consider_spelling(&suggestion, fields[i].key);
    if (suggestion.meant)
        report_error(diagnostics, field->key_at, "bad-case", "unknown key '%s'%s", field->key.data,
                     did_you_mean(diagnostics->arena, &suggestion));
}

/* A "route" that names none is one of the user's notes. */
static enum tenon_route route_of(const struct node *line)
{
    const struct node *name = node_get(line, "route");

    return name && name->kind == NODE_STRING ? tenon_route_named(name->text.data) : TENON_ROUTE_NONE;
}

static const char *entry_of(const struct node *line)
{
    const struct node *key = node_get(line, "entry");

    return key && key->kind == NODE_STRING ? key->text.data : NULL;
}

static void take_case(struct diagnostics *diagnostics, const struct node *line, struct stored_case *stored)
{
    size_t errors = diagnostics->error_count;

    for (size_t i = 0; line->kind == NODE_OBJECT && i < line->children.count; i++)
        take_field(diagnostics, &line->children.items[i], stored);
    if (diagnostics->error_count > errors)
        return;
    stored->route = route_of(line);
    stored->entry = entry_of(line);
    if (!stored->payload.data || !stored->expect)
        report_error(diagnostics, line->at, "bad-case",
                     "a case is {\"payload\": TEXT, \"expect\": \"accepted\" or a code}, and may add "
                     "\"stage\" and \"path\"; 'tenon test DEF CORPUS --add FILE' makes one from a payload");
    else if (stored->stage && stored->stage[0] && !is_stage(stored->stage))
        report_error(diagnostics, node_get(line, "stage")->at, "bad-case",
                     "the stages are envelope, syntax, structure, semantics and evidence");
}

static void read_case_line(struct diagnostics *diagnostics, const struct source *file,
                           struct tenon_string text, size_t number, case_list *cases)
{
    struct diagnostics own = {.arena = diagnostics->arena};
    struct source *source = NEW(own.arena, struct source);
    struct stored_case stored = {.file = file->path, .line = number};

    *source = (struct source){file->path, {arena_copy(own.arena, text.data, text.size), text.size}};

    const struct node *line = parse_json(&own, source);

    if (line)
        take_case(&own, line, &stored);
    if (own.error_count == 0) {
        LIST_PUSH(own.arena, *cases, stored);
        return;
    }

    const struct diagnostic *error = &own.list.items[0];
    struct span at = {file, (uint32_t)(text.data - file->text.data) + error->at.offset, error->at.size};

    report_error(diagnostics, at, error->name, "%s", error->message);
}

static void read_case_lines(struct diagnostics *diagnostics, const char *path, case_list *cases)
{
    const struct source *file = read_file(diagnostics, path, (struct read_options){.limit = MAX_FILE_BYTES});
    size_t number = 1;

    for (size_t at = 0; file && at < file->text.size; number++) {
        const char *start = file->text.data + at, *end = memchr(start, '\n', file->text.size - at);
        size_t size = end ? (size_t)(end - start) : file->text.size - at;
        struct tenon_string line = {start, size};

        /* Files that were joined have a BOM on later lines too. */
        if (drop_byte_order_mark(diagnostics, file->path, &line) && strspn(line.data, " \t\r") < line.size)
            read_case_line(diagnostics, file, line, number, cases);
        at += size + 1;
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* NAME.ROUTE.json answers that route. */
static enum tenon_route route_in_name(struct arena *arena, const char *path)
{
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        const char *ending = arena_printf(arena, ".%s.json", tenon_route_name(route));

        if (strlen(path) > strlen(ending) && strcmp(path + strlen(path) - strlen(ending), ending) == 0)
            return route;
    }
    return TENON_ROUTE_NONE;
}

/* A file that --add wrote is named after its bytes. A BOM in it is the payload's, and no editor's. */
static bool is_named_by_digest(struct arena *arena, const char *path, struct tenon_string bytes)
{
    return strncmp(strrchr(path, '/') + 1, sha256_of(arena, bytes), NAME_DIGITS) == 0;
}

static void read_payload(struct diagnostics *diagnostics, const char *path, const char *expect,
                         case_list *cases)
{
    struct arena *arena = diagnostics->arena;
    const struct source *file =
        read_file(diagnostics, path, (struct read_options){.limit = MAX_FILE_BYTES, .raw = true});

    if (!file)
        return;

    struct stored_case stored = {
        .file = path, .payload = file->text, .expect = expect, .route = route_in_name(arena, path)};

    if (is_named_by_digest(arena, path, file->text) ||
        drop_byte_order_mark(diagnostics, path, &stored.payload))
        LIST_PUSH(arena, *cases, stored);
}

static void read_payloads(struct diagnostics *diagnostics, const char *path, const char *expect,
                          unsigned depth, case_list *cases)
{
    if (!is_folder(path) || depth == MAX_FOLDER_DEPTH) {
        read_payload(diagnostics, path, expect, cases);
        return;
    }

    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);

    if (count < 0)
        report_error(diagnostics, (struct span){0}, "cannot-read", "cannot read '%s': %s", path,
                     strerror(errno));
    for (int i = 0; i < count; i++) {
        read_payloads(diagnostics, arena_printf(diagnostics->arena, "%s/%s", path, entries[i]->d_name),
                      expect, depth + 1, cases);
        free(entries[i]);
    }
    free(entries);
}

bool read_cases(struct diagnostics *diagnostics, const char *path, case_list *cases)
{
    const char *accept = arena_printf(diagnostics->arena, "%s/accept", path),
               *reject = arena_printf(diagnostics->arena, "%s/reject", path);
    size_t errors = diagnostics->error_count, count = cases->count;

    if (!is_folder(path))
        read_case_lines(diagnostics, path, cases);
    if (is_folder(accept))
        read_payloads(diagnostics, accept, "accepted", 0, cases);
    if (is_folder(reject))
        read_payloads(diagnostics, reject, "rejected", 0, cases);
    if (diagnostics->error_count == errors && cases->count == count)
        report_error(diagnostics, (struct span){0}, "empty-corpus",
                     "'%s' holds no case: a corpus is a file of JSON Lines, or a folder with payloads in "
                     "accept/ and reject/",
                     file_label(path));
    return diagnostics->error_count == errors;
}

static bool append_case(struct diagnostics *diagnostics, const char *path, const struct stored_case *added)
{
    struct text text = text_new(diagnostics->arena);
    struct stat status;

    if (stat(path, &status) == 0 && status.st_size > 0) {
        const struct source *file =
            read_file(diagnostics, path, (struct read_options){.limit = MAX_FILE_BYTES, .raw = true});
        case_list cases = {0};

        /* So that a slip of the arguments cannot damage another kind of file. */
        if (!file || !read_cases(diagnostics, path, &cases))
            return false;
        text_append(&text, file->text.data, file->text.size);
        text_add(&text, text.data[text.size - 1] == '\n' ? "" : "\n");
    }
    text_printf(&text, "%s\n", case_line(diagnostics->arena, added).data);
    return replace_file_durably(diagnostics, path, text_string(&text));
}

static bool store_in_lines(struct diagnostics *diagnostics, const char *path, const struct stored_case *added)
{
    if (tenon_utf8_valid_size(added->payload.data, added->payload.size) < added->payload.size) {
        report_error(diagnostics, (struct span){0}, "bad-case",
                     "a payload that is not UTF-8 cannot stand in JSON Lines; add it to a folder instead");
        return false;
    }

    struct file_lock lock;

    if (!lock_file(diagnostics, path, &lock))
        return false;

    bool is_stored = append_case(diagnostics, path, added);

    unlock_file(&lock);
    return is_stored;
}

static bool store_in_folder(struct diagnostics *diagnostics, const char *path,
                            const struct stored_case *added)
{
    bool has_route = added->route != TENON_ROUTE_NONE;
    const char *folder = strcmp(added->expect, "accepted") == 0 ? "accept" : "reject";
    const char *file = arena_printf(diagnostics->arena, "%s/%s/%.*s%s%s.json", path, folder, NAME_DIGITS,
                                    sha256_of(diagnostics->arena, added->payload), has_route ? "." : "",
                                    has_route ? tenon_route_name(added->route) : "");

    return replace_file_durably(diagnostics, file, added->payload);
}

bool store_case(struct diagnostics *diagnostics, const char *path, const struct stored_case *added)
{
    return (is_folder(path) ? store_in_folder : store_in_lines)(diagnostics, path, added);
}
