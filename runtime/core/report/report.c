#include "report/report.h"

#include <string.h>

/* Ends a step that was cut short. No key is spelt this way, so the step cannot name another member. */
#define CUT_MARK "~*"

struct pointer_text {
    char *bytes; /* TENON_MAX_PATH_BYTES of them, and a NUL */
    size_t size;
    const char *cut_mark;
};

/* The longest prefix of the UTF-8 that has no more bytes than the limit. */
static size_t size_within(const char *text, size_t size, size_t limit)
{
    size_t kept = size < limit ? size : limit;

    while (kept > 0 && kept < size && (text[kept] & 0xc0) == 0x80)
        kept--;
    return kept;
}

/* Adds a token as far as its first NUL, and returns how many of its bytes that is; SIZE_MAX if they do not
 * fit. */
static size_t add_pointer_token(struct pointer_text *pointer, const char *token, size_t size)
{
    char *out = pointer->bytes + pointer->size, *end = pointer->bytes + TENON_MAX_PATH_BYTES;
    size_t taken = 0;

    if (out == end)
        return SIZE_MAX;
    for (*out++ = '/'; taken < size && token[taken]; taken++) {
        char byte = token[taken];
        bool is_escaped = byte == '~' || byte == '/';

        if (end - out <= is_escaped)
            return SIZE_MAX;
        if (is_escaped) {
            *out++ = '~';
            byte = byte == '~' ? '0' : '1';
        }
        *out++ = byte;
    }
    pointer->size = (size_t)(out - pointer->bytes);
    return taken;
}

static bool add_cut_mark(struct pointer_text *pointer)
{
    size_t size = tenon_size_of_text(pointer->cut_mark);

    if (size > TENON_MAX_PATH_BYTES - pointer->size)
        return false;
    memcpy(pointer->bytes + pointer->size, pointer->cut_mark, size);
    pointer->size += size;
    return true;
}

const char *tenon_spell_count(size_t count, char buffer[TENON_COUNT_TEXT_MAX])
{
    char *digits = buffer + TENON_COUNT_TEXT_MAX - 1;

    *digits = '\0';
    do
        *--digits = (char)('0' + count % 10);
    while (count /= 10);
    return digits;
}

static bool add_pointer_step(struct pointer_text *pointer, const struct tenon_path *step)
{
    char buffer[TENON_COUNT_TEXT_MAX];
    size_t size_before = pointer->size, taken;

    if (!step->key)
        return add_pointer_token(pointer, tenon_spell_count(step->size, buffer), SIZE_MAX) != SIZE_MAX;
    taken =
        add_pointer_token(pointer, step->key,
                          size_within(step->key, step->size, step->chosen ? TENON_MAX_KEY_BYTES : SIZE_MAX));
    if (taken == step->size || (taken != SIZE_MAX && add_cut_mark(pointer)))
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
    while (TENON_MAX_PATH_BYTES - pointer->size < sizeof "/" CUT_MARK - 1)
        while (pointer->bytes[--pointer->size] != '/') {
        }
    pointer->bytes[pointer->size++] = '/';
    add_cut_mark(pointer);
}

/* Returns its size. */
static size_t spell_whole_pointer(const struct tenon_path *path, const char *cut_mark, char *text)
{
    struct pointer_text pointer = {text, 0, cut_mark};

    if (!spell_pointer(&pointer, path) && *cut_mark)
        end_cut_pointer(&pointer);
    text[pointer.size] = '\0';
    return pointer.size;
}

void tenon_spell_path(const struct tenon_path *path, char text[TENON_MAX_PATH_BYTES + 1])
{
    spell_whole_pointer(path, CUT_MARK, text);
}

/* Whether the kept text is the start of the other that has this size, or with SIZE_MAX, all of it. */
static bool is_same_text(const char *kept, const char *text, size_t size)
{
    for (; size && *text && *kept == *text; size--)
        kept++, text++;
    return !*kept && (!size || !*text);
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

const char tenon_hook_keyword[] = "hook";

/* With its NUL, or 0 if it needs no copy. */
static size_t code_size_of(const struct tenon_violation *violation)
{
    return violation->keyword == tenon_hook_keyword ? tenon_size_of_text(violation->code) + 1 : 0;
}

static bool stands_already(const struct tenon_parser *parser, const struct tenon_violation *violation,
                           size_t message_size)
{
    for (size_t i = 0; i < parser->violation_count; i++) {
        const struct tenon_violation *other = &parser->violations[i];

        if (is_same_text(other->path, violation->path, SIZE_MAX) &&
            is_same_text(other->code, violation->code, SIZE_MAX) &&
            is_same_text(other->keyword, violation->keyword, SIZE_MAX) &&
            is_same_text(other->message, violation->message, message_size))
            return true;
    }
    return false;
}

/* Returns the copy, which ends in a NUL, and moves past it. */
TENON_INLINE const char *keep_text_in(char **room, const char *text, size_t size)
{
    char *copy = tenon_copy_text(*room, text, size);

    copy[size] = '\0';
    *room += size + 1;
    return copy;
}

/* Copies the violation's texts, and starts a list of that capacity if there is none. */
TENON_INLINE bool append_violation(struct tenon_parser *parser, struct tenon_memory *memory, size_t capacity,
                                   const struct tenon_violation *violation, size_t path_size,
                                   size_t message_size)
{
    size_t code_size = code_size_of(violation);
    struct tenon_violation *kept;
    char *room;

    if (!parser->violations)
        parser->violations = (const struct tenon_violation *)tenon_keep(memory, capacity * sizeof *violation);
    if (!parser->violations || !(room = (char *)tenon_keep(memory, path_size + code_size + message_size + 2)))
        return false;
    kept = (struct tenon_violation *)&parser->violations[parser->violation_count++];
    *kept = *violation;
    kept->path = keep_text_in(&room, violation->path, path_size);
    if (code_size)
        kept->code = keep_text_in(&room, violation->code, code_size - 1);
    kept->message = keep_text_in(&room, violation->message, message_size);
    return true;
}

static size_t message_size_within(const char *message, size_t limit)
{
    return size_within(message, tenon_size_of_text(message),
                       limit < TENON_MAX_MESSAGE_BYTES ? limit : TENON_MAX_MESSAGE_BYTES);
}

bool tenon_keep_alone(struct tenon_parser *parser, struct tenon_memory *memory,
                      struct tenon_violation violation)
{
    size_t room = (size_t)(memory->high - memory->low);
    size_t path_size = tenon_size_of_text(violation.path);
    size_t least = tenon_aligned(sizeof violation) + path_size + code_size_of(&violation) + 2;

    parser->violations = NULL;
    parser->violation_count = 0;
    return least <= room && append_violation(parser, memory, 1, &violation, path_size,
                                             message_size_within(violation.message, room - least));
}

void tenon_report(struct tenon_judgement *judgement, enum tenon_stage stage, const struct tenon_path *path,
                  size_t offset, const char *code, const char *keyword, const char *message)
{
    struct tenon_parser *parser = judgement->parser;
    const struct tenon_thrift *thrift = judgement->thrift;
    size_t capacity = thrift ? thrift->violation_limit : TENON_MAX_VIOLATIONS;
    char pointer[TENON_MAX_PATH_BYTES + 1];
    struct tenon_violation violation = {stage, pointer, code, keyword, message, offset, 0, 0};

    if (judgement->out_of_memory || !open_stage(parser, stage))
        return;

    size_t path_size = spell_whole_pointer(path, tenon_is_edition_1(judgement) ? "" : CUT_MARK, pointer);
    size_t message_size = message_size_within(message, SIZE_MAX);

    judgement->has_reported = true;
    if (stands_already(parser, &violation, message_size))
        return;
    if (parser->violation_count == capacity) {
        parser->more_violations = true;
    } else if (thrift && thrift->aside.low) {
        struct tenon_memory aside = thrift->aside;

        judgement->out_of_memory = !tenon_keep_alone(parser, &aside, violation);
    } else {
        judgement->out_of_memory =
            !append_violation(parser, &judgement->memory, capacity, &violation, path_size, message_size);
    }
}
