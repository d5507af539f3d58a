#include "tools/validate/violations.h"

#include "load/document/document.h"
#include "load/pointer.h"
#include "support/printable.h"
#include "tenon/gen/number.h"

/* Rules and hooks know only paths, so for them the payload is read again, with positions. */
struct finder {
    struct arena arena;
    struct table indexes;
    const struct node *root;
    bool has_read;
};

static size_t offset_of_path(struct finder *finder, const struct source *source, const char *path)
{
    step_list steps = {0};

    if (!finder->has_read)
        finder->root = parse_json(&(struct diagnostics){.arena = &finder->arena}, source);
    finder->has_read = true;
    if (!finder->root || !split_pointer(&finder->arena, string_of(path), &steps))
        return 0;

    const struct node *node = finder->root, *next;

    for (size_t i = 0;
         i < steps.count && (next = node_step(&finder->arena, &finder->indexes, node, steps.items[i])); i++)
        node = next;
    return node->at.offset;
}

static size_t offset_of(struct finder *finder, const struct source *source,
                        const struct tenon_violation *violation)
{
    if (violation->offset != TENON_NO_OFFSET)
        return violation->offset < source->text.size ? violation->offset : source->text.size;
    return violation->path[0] ? offset_of_path(finder, source, violation->path) : 0;
}

static void add_count(struct text *text, const char *before, uint64_t count)
{
    char digits[TENON_NUMBER_TEXT_MAX];

    text_add(text, before);
    text_append(text, digits, tenon_integer_to_text(count, false, digits));
}

static void add_visible(struct text *text, const char *before, const char *words)
{
    text_add(text, before);
    text_add_visible(text, string_of(words));
}

static void add_string(struct text *text, const char *before, const char *words)
{
    text_add(text, before);
    text_add_json_string(text, string_of(words));
}

static void add_for_programs(struct checker *checker, const struct tenon_violation *violation, uint64_t line,
                             size_t column)
{
    if (violation != checker->parser.violations)
        text_add_char(&checker->verdicts, ',');
    add_string(&checker->verdicts, "{\"stage\":", tenon_stage_name(violation->stage));
    add_string(&checker->verdicts, ",\"path\":", violation->path);
    add_string(&checker->verdicts, ",\"code\":", violation->code);
    add_string(&checker->verdicts, ",\"keyword\":", violation->keyword);
    add_string(&checker->verdicts, ",\"message\":", violation->message);
    add_count(&checker->verdicts, ",\"line\":", line);
    add_count(&checker->verdicts, ",\"column\":", column);
    text_add_char(&checker->verdicts, '}');
}

static void add_for_people(struct checker *checker, const struct tenon_violation *violation, struct span at,
                           uint64_t line, size_t column)
{
    struct text *text = &checker->verdicts;

    add_visible(text, "", at.source->path);
    add_count(text, ":", line);
    add_count(text, ":", column);
    add_visible(text, ": ", tenon_stage_name(violation->stage));
    if (violation->path[0])
        add_visible(text, " at ", violation->path);
    add_visible(text, ": ", violation->message);
    add_visible(text, " [", violation->code);
    if (violation->keyword[0])
        add_visible(text, ", ", violation->keyword);
    text_add(text, "]\n");
    if (checker->validation->on_terminal)
        text_add_excerpt(text, at, line);
}

void add_rejection(struct checker *checker, const struct payload *payload)
{
    const struct tenon_parser *parser = &checker->parser;
    bool json = checker->validation->json;
    struct finder finder = {0};

    if (json)
        text_add(&checker->verdicts, "{\"outcome\":\"rejected\",\"violations\":[");
    for (size_t i = 0; i < parser->violation_count; i++) {
        const struct tenon_violation *violation = &parser->violations[i];
        struct span at = {&payload->source, (uint32_t)offset_of(&finder, &payload->source, violation), 1};
        struct position position = position_after(payload->source.text.data, at.offset);
        uint64_t line = payload->first_line + position.line - 1;

        if (json)
            add_for_programs(checker, violation, line, position.column);
        else
            add_for_people(checker, violation, at, line, position.column);
    }
    if (json)
        text_add(&checker->verdicts, parser->more_violations ? "],\"more_violations\":true}\n" : "]}\n");
    else if (parser->more_violations) {
        add_visible(&checker->verdicts, "", payload->source.path);
        add_count(&checker->verdicts, ":", payload->first_line);
        text_add(&checker->verdicts, ": further violations were left out\n");
    }
    arena_free(&finder.arena);
}
