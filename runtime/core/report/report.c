#include "report/report.h"

#include <string.h>

#include "tenon/gen/number.h"

/* Ends a step that was cut short. No key is spelt this way, so the step cannot name another member. */
#define CUT_MARK "~*"

struct pointer_text {
    char bytes[TENON_MAX_PATH_BYTES];
    size_t size;
    const char *cut_mark;
};

/* The longest prefix of the UTF-8 that has no more bytes than the limit, and no NUL. */
static size_t size_within(const char *text, size_t size, size_t limit)
{
    size_t kept = size < limit ? size : limit;
    const char *nul = (const char *)memchr(text, '\0', kept);

    if (nul)
        return (size_t)(nul - text);
    while (kept > 0 && kept < size && (text[kept] & 0xc0) == 0x80)
        kept--;
    return kept;
}

/* Adds the whole token or nothing. */
static bool add_pointer_token(struct pointer_text *pointer, const char *token, size_t size)
{
    size_t needed = 1 + size;

    for (size_t i = 0; i < size; i++)
        needed += token[i] == '~' || token[i] == '/';
    if (needed > sizeof pointer->bytes - pointer->size)
        return false;
    pointer->bytes[pointer->size++] = '/';
    for (size_t i = 0; i < size; i++) {
        char byte = token[i];

        if (byte == '~' || byte == '/') {
            pointer->bytes[pointer->size++] = '~';
            byte = byte == '~' ? '0' : '1';
        }
        pointer->bytes[pointer->size++] = byte;
    }
    return true;
}

static bool add_cut_mark(struct pointer_text *pointer)
{
    size_t size = strlen(pointer->cut_mark);

    if (size > sizeof pointer->bytes - pointer->size)
        return false;
    memcpy(pointer->bytes + pointer->size, pointer->cut_mark, size);
    pointer->size += size;
    return true;
}

static bool add_pointer_step(struct pointer_text *pointer, const struct tenon_path *step)
{
    char index[TENON_NUMBER_TEXT_MAX];
    size_t size_before = pointer->size, kept;

    if (!step->key)
        return add_pointer_token(pointer, index, tenon_integer_to_text(step->size, false, index));
    kept = size_within(step->key, step->size, step->chosen ? TENON_MAX_KEY_BYTES : SIZE_MAX);
    if (add_pointer_token(pointer, step->key, kept) && (kept == step->size || add_cut_mark(pointer)))
        return true;
    pointer->size = size_before;
    return false;
}

/* False once a step did not fit. */
static bool spell_pointer(struct pointer_text *pointer, const struct tenon_path *path)
{
    return !path || (spell_pointer(pointer, path->parent) && add_pointer_step(pointer, path));
}

/* Puts a step of the mark alone in place of those that did not fit. */
static void end_cut_pointer(struct pointer_text *pointer)
{
    while (sizeof pointer->bytes - pointer->size < sizeof "/" CUT_MARK - 1)
        while (pointer->bytes[--pointer->size] != '/') {
        }
    pointer->bytes[pointer->size++] = '/';
    add_cut_mark(pointer);
}

static void spell_whole_pointer(struct pointer_text *pointer, const struct tenon_path *path,
                                const char *cut_mark)
{
    pointer->size = 0;
    pointer->cut_mark = cut_mark;
    if (!spell_pointer(pointer, path) && *cut_mark)
        end_cut_pointer(pointer);
}

void tenon_spell_path(const struct tenon_path *path, char text[TENON_MAX_PATH_BYTES + 1])
{
    struct pointer_text pointer;

    spell_whole_pointer(&pointer, path, CUT_MARK);
    memcpy(text, pointer.bytes, pointer.size);
    text[pointer.size] = '\0';
}

static bool is_same_text(const char *kept, struct tenon_string text)
{
    return strncmp(kept, text.data, text.size) == 0 && !kept[text.size];
}

static const char *keep_violation_text(struct tenon_judgement *judgement, struct tenon_string text)
{
    char *kept = (char *)tenon_keep(&judgement->memory, text.size + 1);

    if (!kept) {
        judgement->out_of_memory = true;
        return "";
    }
    memcpy(kept, text.data, text.size);
    kept[text.size] = '\0';
    return kept;
}

/* Whether a violation of this stage can still count. Forgets those of a later one. */
static bool open_stage(struct tenon_parser *parser, enum tenon_stage stage)
{
    if (parser->violation_count && stage < parser->violations->stage) {
        parser->violation_count = 0;
        parser->more_violations = false;
    }
    return !parser->violation_count || (stage == parser->violations->stage && !parser->more_violations);
}

static bool stands_already(const struct tenon_parser *parser, const struct tenon_violation *violation,
                           struct tenon_string path, struct tenon_string message)
{
    for (size_t i = 0; i < parser->violation_count; i++) {
        const struct tenon_violation *other = &parser->violations[i];

        if (is_same_text(other->path, path) && strcmp(other->code, violation->code) == 0 &&
            strcmp(other->keyword, violation->keyword) == 0 && is_same_text(other->message, message))
            return true;
    }
    return false;
}

static void add_violation(struct tenon_judgement *judgement, struct tenon_violation violation,
                          struct tenon_string path, struct tenon_string message)
{
    struct tenon_parser *parser = judgement->parser;

    if (!parser->violations)
        parser->violations = (const struct tenon_violation *)tenon_keep(
            &judgement->memory, TENON_MAX_VIOLATIONS * sizeof violation);
    if (!parser->violations) {
        judgement->out_of_memory = true;
        return;
    }
    violation.path = keep_violation_text(judgement, path);
    violation.message = keep_violation_text(judgement, message);
    ((struct tenon_violation *)parser->violations)[parser->violation_count++] = violation;
}

void tenon_report(struct tenon_judgement *judgement, enum tenon_stage stage, const struct tenon_path *path,
                  size_t offset, const char *code, const char *keyword, const char *message)
{
    struct tenon_parser *parser = judgement->parser;
    struct tenon_violation violation = {stage, NULL, code, keyword, NULL, offset, 0, 0};
    struct tenon_string spelt,
        cut = {message, size_within(message, strlen(message), TENON_MAX_MESSAGE_BYTES)};
    struct pointer_text pointer;

    if (judgement->out_of_memory || !open_stage(parser, stage))
        return;
    spell_whole_pointer(&pointer, path, tenon_is_edition_1(judgement) ? "" : CUT_MARK);
    spelt.data = pointer.bytes;
    spelt.size = pointer.size;
    if (stands_already(parser, &violation, spelt, cut))
        return;
    if (parser->violation_count == TENON_MAX_VIOLATIONS)
        parser->more_violations = true;
    else
        add_violation(judgement, violation, spelt, cut);
}
