#include "tools/validate/checker.h"

#include <stdlib.h>
#include <string.h>

#include "support/file.h"
#include "support/print_json.h"
#include "support/printable.h"
#include "tools/validate/bulk.h"
#include "tools/validate/violations.h"

enum {
    ENVELOPE_BYTES = 64 * 1024,
    FIRST_MEMORY_SIZE = 256 * 1024,
    LARGE_MEMORY_SIZE = 256 << 20,
    /* Past both of these, a few bytes such as {} each stand for a large struct. */
    MEMORY_FOR_ANY_PAYLOAD = 512 << 20,
    MEMORY_PER_BYTE = 64
};

static void give_memory(struct checker *checker, size_t size)
{
    free(checker->parser.memory);
    checker->parser = checker->validation->parser;
    checker->parser.needs_all_violations = true;
    checker->parser.memory = malloc(size);
    checker->parser.capacity = size;
    if (!checker->parser.memory)
        exit_out_of_memory();
}

static size_t largest_value(const struct validation *validation)
{
    size_t size = validation->definition ? validation->definition->size : 0;

    for (size_t i = 0; i < validation->entries.count; i++)
        if (validation->entries.items[i].definition->size > size)
            size = validation->entries.items[i].definition->size;
    return size;
}

void open_checker(struct checker *checker, const struct validation *validation)
{
    *checker = (struct checker){.validation = validation, .definition = validation->definition};
    checker->value = arena_alloc(&checker->arena, 1, largest_value(validation));
    checker->verdicts = text_new(&checker->arena);
    checker->scratch = text_new(&checker->arena);
    give_memory(checker, FIRST_MEMORY_SIZE);
}

/* The bound on memory is for the worst payload, and far above what most need. */
bool give_more_memory(struct checker *checker, size_t payload_size)
{
    size_t capacity = checker->parser.capacity;

    if (capacity >= MEMORY_FOR_ANY_PAYLOAD && capacity / MEMORY_PER_BYTE >= payload_size)
        return false;
    if (capacity > SIZE_MAX / 2)
        exit_out_of_memory();
    give_memory(checker, (capacity < LARGE_MEMORY_SIZE ? 4 : 2) * capacity);
    return true;
}

static enum tenon_status parse_by(struct checker *checker, const struct tenon_definition *definition,
                                  struct tenon_string json)
{
    enum tenon_status status;

    do {
        tenon_parser_reset(&checker->parser);
        status = tenon_parse(definition, &checker->parser, json.data, json.size, checker->value);
    } while (status == TENON_OUT_OF_MEMORY && give_more_memory(checker, json.size));
    return status;
}

static bool needs_value(const struct checker *checker)
{
    return checker->validation->with_value || checker->definition->rules || checker->definition->check ||
           checker->parser.max_text_bytes;
}

static const struct tenon_definition *storing_nothing(struct checker *checker)
{
    if (checker->copied != checker->definition) {
        checker->copy = *(checker->copied = checker->definition);
        checker->copy.size = 0;
        checker->copy.lane = NULL;
    }
    return &checker->copy;
}

/* A parser keeps no item past maxItems, and so does not see the repeats that defaults would make in one. */
static bool has_repeat(const struct tenon_parser *parser)
{
    for (size_t i = 0; i < parser->violation_count; i++)
        if (strcmp(parser->violations[i].code, tenon_constraints[TENON_CONSTRAINT_UNIQUE_ITEMS].code) == 0)
            return true;
    return false;
}

static enum tenon_status parse(struct checker *checker, struct tenon_string json)
{
    if (!needs_value(checker)) {
        enum tenon_status status = parse_by(checker, storing_nothing(checker), json);

        if (!has_repeat(&checker->parser))
            return status;
    }
    return parse_by(checker, checker->definition, json);
}

static bool add_value(struct checker *checker)
{
    struct text *scratch = &checker->scratch;
    const struct tenon_type *root = checker->definition->root;
    enum tenon_write_status status;
    size_t size;

    while ((status = tenon_write(root, checker->value, scratch->data, scratch->capacity, &size)) ==
           TENON_WRITE_TOO_SMALL) {
        scratch->capacity = 2 * size + 1;
        scratch->data = arena_alloc(&checker->arena, scratch->capacity, 1);
    }
    if (status != TENON_WRITTEN) {
        checker->failure = "an accepted value could not be written back";
        return false;
    }
    checker->accepted_count++;
    text_add(&checker->verdicts, "{\"outcome\":\"accepted\",\"violations\":[],\"value\":");
    text_append(&checker->verdicts, scratch->data, size);
    text_add(&checker->verdicts, "}\n");
    return true;
}

static void add_acceptance(struct checker *checker)
{
    static const char accepted[] = "{\"outcome\":\"accepted\",\"violations\":[]}\n";

    checker->accepted_count++;
    if (checker->validation->json)
        text_append(&checker->verdicts, accepted, sizeof accepted - 1);
}

bool add_verdict(struct checker *checker, const struct payload *payload, enum tenon_status status)
{
    if (status == TENON_REJECTED) {
        checker->rejected_count++;
        add_rejection(checker, payload);
        return true;
    }
    if (status != TENON_ACCEPTED) {
        checker->failure = status == TENON_OUT_OF_MEMORY
                               ? "the value needs over 512 MiB of memory, and over 64 times its payload's "
                                 "size; bound the schema's arrays with maxItems"
                               : checker->parser.misuse;
        return false;
    }
    if (checker->validation->with_value)
        return add_value(checker);
    add_acceptance(checker);
    return true;
}

static const struct tenon_definition *definition_for(const struct validation *validation,
                                                     const struct envelope *envelope)
{
    for (size_t i = 0; i < validation->entries.count; i++)
        if (strcmp(validation->entries.items[i].name, envelope->key) == 0 &&
            (!envelope->is_call || i < validation->tool_count))
            return validation->entries.items[i].definition;
    return NULL;
}

static bool check_envelope(struct checker *checker, const struct payload *payload, struct arena *scratch)
{
    struct envelope envelope;
    size_t tag;

    if (!open_envelope(scratch, payload, &envelope) ||
        (envelope.is_call && !checker->validation->tool_count)) {
        checker->failure =
            "DEF is a whole module, so name the payload's entry: give DEF#KEY, or a payload such as "
            "{\"entry\": KEY, \"value\": ...}, or for a tool {\"name\": KEY, \"arguments\": ...}";
        return false;
    }
    checker->definition = definition_for(checker->validation, &envelope);
    if (checker->definition)
        return add_verdict(checker, &envelope.content, parse(checker, envelope.content.source.text));
    /* A model may call a tool that there is not, but it is the user who names an entry. */
    if (envelope.is_call)
        return add_verdict(checker, payload,
                           tenon_parse_call(NULL, 0, &checker->parser, envelope.key, NULL, 0, NULL, &tag));
    checker->failure = arena_printf(&checker->arena, "the module has no entry '%s'", envelope.key);
    return false;
}

bool check_payload(struct checker *checker, const struct payload *payload)
{
    if (checker->validation->definition)
        return add_verdict(checker, payload, parse(checker, payload->source.text));

    struct arena scratch = {0};
    bool has_verdict = check_envelope(checker, payload, &scratch);

    arena_free(&scratch);
    return has_verdict;
}

size_t accept_lines(struct checker *checker, const struct line *lines, size_t count)
{
    size_t accepted;

    if (!checker->validation->definition || needs_value(checker) || checker->parser.route)
        return 0;
    accepted = count_accepted(storing_nothing(checker), &checker->parser, lines, count);
    for (size_t i = 0; i < accepted; i++)
        add_acceptance(checker);
    return accepted;
}

bool hand_in_verdicts(struct checker *checker, struct validation *validation)
{
    if (validation->json && validation->on_terminal)
        print_json(validation->output, checker->verdicts.data);
    else
        fwrite(checker->verdicts.data, 1, checker->verdicts.size, validation->output);
    text_truncate(&checker->verdicts, 0);
    validation->accepted_count += checker->accepted_count;
    validation->rejected_count += checker->rejected_count;
    checker->accepted_count = checker->rejected_count = 0;
    return fflush(validation->output) == 0 && !ferror(validation->output);
}

bool close_checker(struct checker *checker, struct diagnostics *diagnostics)
{
    if (checker->failure)
        report_error(diagnostics, (struct span){0}, "no-verdict", "%s", checker->failure);
    free(checker->parser.memory);
    arena_free(&checker->arena);
    return !checker->failure;
}

size_t payload_limit(const struct validation *validation)
{
    if (!validation->definition) /* the entries share their limit, which an envelope and its escapes add to */
        return 2 * validation->entries.items[0].definition->max_output_bytes + ENVELOPE_BYTES;

    size_t own = validation->definition->max_output_bytes, narrowed = validation->parser.max_output_bytes;

    return narrowed && narrowed < own ? narrowed : own;
}

bool finish_file(struct checker *checker, struct diagnostics *diagnostics, struct validation *validation,
                 const char *judged)
{
    bool is_written;

    if (judged && checker->accepted_count && !validation->json) {
        text_add_visible(&checker->verdicts, string_of(judged));
        text_add(&checker->verdicts, ": accepted\n");
    }
    is_written = hand_in_verdicts(checker, validation);
    return close_checker(checker, diagnostics) && is_written && judged;
}

bool validate_file(struct diagnostics *diagnostics, struct validation *validation, const char *path)
{
    struct checker checker;

    open_checker(&checker, validation);

    const struct source *source = read_file(
        diagnostics, path,
        (struct read_options){.limit = payload_limit(validation), .cuts = true, .arena = &checker.arena});
    bool has_verdict = source && check_payload(&checker, &(struct payload){*source, 1});

    return finish_file(&checker, diagnostics, validation, has_verdict ? source->path : NULL);
}
