#include "tools/many/tasks.h"

#include "support/file.h"
#include "tenon/tenon_task_line.h"

enum {
    MAX_NAMED_LINES = 20,
    MAX_NAMED_KEYS = 10
};

struct reading {
    struct diagnostics *diagnostics;
    const char *label;
    const struct tenon_definition *definition;
    struct table other_keys;
    size_t bad_line_count;
};

static void report_line(struct reading *reading, uint64_t number, const char *reason)
{
    report_error(reading->diagnostics, (struct span){0}, "bad-line", "%s:%" PRIu64 ": %s", reading->label,
                 number, reason);
    reading->bad_line_count++;
}

/* Data often has columns of its own, but so does a misspelt "expected". */
static void warn_of_other_keys(struct reading *reading, uint64_t number, const struct tenon_task_line *line)
{
    for (size_t i = 0; i < line->other_members.count && reading->other_keys.count < MAX_NAMED_KEYS; i++) {
        struct tenon_string key = line->other_members.items[i].key;

        if (table_add(reading->diagnostics->arena, &reading->other_keys, key.data, key.size))
            report_warning(reading->diagnostics, (struct span){0}, "unused-key",
                           "%s:%" PRIu64
                           ": '%.80s' is not read; a line has id, prompt, expected and expected_evidence",
                           reading->label, number, key.data);
    }
}

static struct tenon_string evidence_of(struct arena *arena, const struct tenon_task_line *line)
{
    struct node *list = node_array(arena);

    for (size_t i = 0; i < line->expected_evidence.count; i++)
        node_push(arena, list, node_string(arena, line->expected_evidence.items[i]));
    return node_compact(arena, list);
}

static struct task task_in(struct arena *arena, uint64_t number, const struct tenon_task_line *line)
{
    struct task task = {.line = number, .prompt = line->prompt};

    if (line->id.tag == TENON_TASK_LINE_ID_INTEGER) {
        task.id = task.id_json = string_of(arena_printf(arena, "%" PRId64, line->id.as.integer));
    } else {
        task.id = line->id.as.string;
        task.id_json = node_compact(arena, node_string(arena, task.id));
    }
    if (line->has_expected)
        task.expectation.value = (struct tenon_string){line->expected.data, line->expected.size};
    if (line->has_expected_evidence)
        task.expectation.evidence = evidence_of(arena, line);
    return task;
}

static void shelve_task(struct reading *reading, uint64_t number, const struct tenon_task_line *line,
                        struct shelf *tasks)
{
    struct arena arena = {0};
    struct task task = task_in(&arena, number, line);
    const char *reason = refute_expectation(&arena, reading->definition, task.expectation);

    warn_of_other_keys(reading, number, line);
    if (reason)
        report_line(reading, number, reason);
    else
        shelve(tasks, &(struct shelved){number,
                                        {task.id, task.id_json, task.prompt, task.expectation.value,
                                         task.expectation.evidence}});
    arena_free(&arena);
}

/* The parser saw one line, and takes it for the first. */
static const char *without_line(char *message)
{
    static const char first[] = "line 1, ";
    char *at = strstr(message, first);

    if (at)
        memmove(at, at + strlen(first), strlen(at + strlen(first)) + 1);
    return message;
}

/* A fault in how the file was saved, which the parser's message would not name. NULL if there is none. */
static const char *fault_of_form(struct arena *arena, const struct line *line)
{
    if (line->too_long)
        return arena_printf(arena, "the line is over the limit of %zu bytes",
                            (size_t)tenon_task_line_definition.max_output_bytes);
    if (*line->text.data == '[')
        return "this is a JSON array; turn it into lines, as with jq -c '.[]'";
    if (memchr(line->text.data, '\r', line->text.size))
        return "a line ends in CR alone; save the file with LF or CRLF";
    return NULL;
}

static void read_task(struct reading *reading, const struct line *line, struct shelf *tasks)
{
    struct tenon_block *blocks = NULL;
    struct tenon_task_line parsed;
    struct tenon_error error;

    if (tenon_record_parse(&blocks, &tenon_task_line_definition, "not a task", line->text, &parsed, &error)) {
        shelve_task(reading, line->number, &parsed, tasks);
    } else {
        const char *fault = fault_of_form(reading->diagnostics->arena, line);

        report_line(reading, line->number, fault ? fault : without_line(error.message));
    }
    tenon_free_blocks(blocks);
}

static bool check_ids(struct reading *reading, struct shelf *tasks)
{
    struct repeat repeat;

    if (!index_shelf(tasks, &repeat))
        return false;
    if (repeat.key)
        report_error(reading->diagnostics, (struct span){0}, "repeated-id",
                     "%s:%" PRIu64 ": the id '%s' is repeated from line %" PRIu64 "; give each line its own",
                     reading->label, repeat.number, repeat.key, repeat.earlier_number);
    return !repeat.key;
}

bool read_tasks(struct diagnostics *diagnostics, const char *path, const struct tenon_definition *definition,
                struct shelf *tasks)
{
    struct reading reading = {diagnostics, file_label(path), .definition = definition};
    struct line_reader *reader =
        open_shelf(diagnostics, tasks)
            ? open_lines(diagnostics, path, tenon_task_line_definition.max_output_bytes)
            : NULL;
    struct line line;

    if (!reader)
        return false;
    while (reading.bad_line_count < MAX_NAMED_LINES && !tasks->failed && read_line(reader, &line))
        read_task(&reading, &line, tasks);
    if (reading.bad_line_count > 0)
        report_note(
            diagnostics, (struct span){0},
            "nothing was asked; give one object on each line, such as {\"id\": \"a1\", \"prompt\": \"...\"}");
    else if (tasks->count == 0 && diagnostics->error_count == 0)
        report_warning(diagnostics, (struct span){0}, "no-lines", "%s has no lines to ask", reading.label);
    return close_lines(reader) && reading.bad_line_count == 0 && check_ids(&reading, tasks);
}

bool next_task(struct shelf *tasks, struct task *task)
{
    struct shelved record;

    if (!next_shelved(tasks, &record))
        return false;
    *task = (struct task){
        record.number, record.parts[0], record.parts[1], record.parts[2], {record.parts[3], record.parts[4]}};
    return true;
}

static struct tenon_string copy_of(struct arena *arena, struct tenon_string text)
{
    return (struct tenon_string){arena_copy(arena, text.data, text.size), text.size};
}

struct task copy_task(struct arena *arena, const struct task *task)
{
    return (struct task){
        task->line,
        copy_of(arena, task->id),
        copy_of(arena, task->id_json),
        copy_of(arena, task->prompt),
        {copy_of(arena, task->expectation.value), copy_of(arena, task->expectation.evidence)}};
}
