#include "live/intake.h"

#include "tenon/gen/read.h"

enum {
    ESCAPE_BYTES = 6 /* \uXXXX */
};

/* Whether the text ends in the first half of a surrogate pair. It starts between two characters. */
static bool ends_in_half_a_pair(const char *text, size_t size)
{
    size_t at = 0;

    while (at + ESCAPE_BYTES < size)
        at += text[at] == '\\' ? 2 : 1;
    return at + ESCAPE_BYTES == size && text[at] == '\\' && text[at + 1] == 'u' &&
           strchr("dD", text[at + 2]) && strchr("89abAB", text[at + 3]);
}

static void decode_gain(struct tenon_intake *intake, const struct tenon_arrival *arrival)
{
    const char *gain = arrival->text.data + intake->taken;
    size_t size = arrival->text.size - intake->taken, from = intake->text.size;

    if (arrival->is_escaped && ends_in_half_a_pair(gain, size))
        size -= ESCAPE_BYTES;
    tenon_bytes_append(&intake->text, gain, size);
    if (arrival->is_escaped && !intake->text.failed)
        tenon_bytes_unescape(&intake->text, from);
    intake->taken += size;
}

static struct tenon_string unseen(const struct tenon_intake *intake)
{
    return (struct tenon_string){tenon_bytes_text(&intake->text) + intake->seen,
                                 intake->text.size - intake->seen};
}

static bool starts_with(struct tenon_string text, const char *word)
{
    return tenon_has_prefix(text.data, text.size, word);
}

/* Whether more text could make it start with the word. */
static bool may_become(struct tenon_string text, const char *word)
{
    return text.size < strlen(word) && memcmp(text.data, word, text.size) == 0;
}

static struct tenon_string skip_space(struct tenon_intake *intake)
{
    while (intake->seen < intake->text.size && tenon_is_space(intake->text.data[intake->seen]))
        intake->seen++;
    return unseen(intake);
}

/* The payload starts there, unless what is unseen opens a fence, or may yet. */
static void begin_payload(struct tenon_intake *intake, size_t start)
{
    struct tenon_string rest = unseen(intake);

    if (rest.size == 0 || (intake->may_be_fenced &&
                           (may_become(rest, TENON_FENCE "json") || may_become(rest, TENON_FENCE "JSON"))))
        return;

    const char *inside = intake->may_be_fenced ? tenon_after_fence_opening(rest).data : rest.data;

    intake->is_fenced = inside != rest.data;
    intake->start = intake->is_fenced ? (size_t)(inside - intake->text.data) : start;
    intake->seen = intake->end = intake->start;
    intake->part = TENON_INTAKE_PAYLOAD;
}

static void read_opening(struct tenon_intake *intake)
{
    struct tenon_string rest = skip_space(intake);

    if (starts_with(rest, TENON_REASONING_OPENING))
        intake->part = TENON_INTAKE_REASONING;
    else if (!may_become(rest, TENON_REASONING_OPENING))
        begin_payload(intake, 0);
}

static void read_reasoning(struct tenon_intake *intake)
{
    for (; unseen(intake).size >= strlen(TENON_REASONING_CLOSING); intake->seen++)
        if (starts_with(unseen(intake), TENON_REASONING_CLOSING)) {
            intake->seen += strlen(TENON_REASONING_CLOSING);
            intake->part = TENON_INTAKE_AFTER_REASONING;
            return;
        }
}

/* False if a secret starts at what is unseen, or may yet. */
static bool is_clear_of_secrets(struct tenon_intake *intake, const char *secrets)
{
    struct tenon_string rest = unseen(intake);
    bool is_clear = true;

    for (const char *secret = secrets; *secret; secret += strlen(secret) + 1) {
        if (*secret != *rest.data || strlen(secret) < TENON_MIN_ISSUED_KEY_BYTES)
            continue;
        if (starts_with(rest, secret))
            intake->part = TENON_INTAKE_SPOILT;
        is_clear = is_clear && !starts_with(rest, secret) && !may_become(rest, secret);
    }
    return is_clear;
}

/* In a fence, backticks and the white space after them wait for more, since they may be its end. */
static void read_payload(struct tenon_intake *intake, const char *secrets)
{
    while (intake->seen < intake->text.size && is_clear_of_secrets(intake, secrets)) {
        bool is_waiting = intake->end < intake->seen;
        char byte = intake->text.data[intake->seen++];

        if (!intake->is_fenced || !(byte == '`' || (is_waiting && tenon_is_space(byte))))
            intake->end = intake->seen;
    }
}

void tenon_take_in(struct tenon_intake *intake, const struct tenon_arrival *arrival, const char *secrets)
{
    decode_gain(intake, arrival);
    if (intake->text.failed)
        intake->part = TENON_INTAKE_SPOILT;
    if (intake->part == TENON_INTAKE_OPENING)
        read_opening(intake);
    if (intake->part == TENON_INTAKE_REASONING)
        read_reasoning(intake);
    if (intake->part == TENON_INTAKE_AFTER_REASONING && skip_space(intake).size > 0)
        begin_payload(intake, intake->seen);
    if (intake->part == TENON_INTAKE_PAYLOAD)
        read_payload(intake, secrets);
}
