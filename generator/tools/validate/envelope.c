/* The content is only skipped here, so that the entry's parser is the one to judge it. */
#include "tools/validate/checker.h"

#include "load/document/document.h"
#include "json/syntax.h"

enum {
    MOST_DEPTH = 2048 /* past any definition's own limit */
};

enum part {
    PART_ENTRY,
    PART_VALUE,
    PART_NAME,
    PART_ARGUMENTS,
    PART_COUNT
};

/* False for a key that repeats, or that has escapes and so might. */
static bool note_member(const char *key, struct tenon_string value, struct tenon_string parts[PART_COUNT])
{
    static const char *const keys[PART_COUNT] = {"\"entry\"", "\"value\"", "\"name\"", "\"arguments\""};

    for (size_t i = 0; i < PART_COUNT; i++) {
        if (strncmp(key, keys[i], strlen(keys[i])) != 0)
            continue;
        if (parts[i].data)
            return false;
        parts[i] = value;
    }
    return key[1 + strcspn(key + 1, "\"\\")] == '"';
}

/* A NUL follows the text. */
static bool split_object(char *text, size_t size, struct tenon_string parts[PART_COUNT])
{
    struct tenon_reader reader = {.text = text, .size = size, .depth_left = MOST_DEPTH};
    char *at = tenon_next_token(&reader, text);

    if (*at != '{')
        return false;
    for (at = tenon_enter(&reader, at); at && *at != '}'; at = tenon_advance(&reader, at, '}')) {
        char *key = at, *value = tenon_read_key(&reader, at, NULL);

        at = value ? tenon_skip_value(&reader, value) : NULL;
        if (!at || !note_member(key, (struct tenon_string){value, (size_t)(at - value)}, parts))
            return false;
    }
    return tenon_ends_text(&reader, tenon_leave(&reader, at));
}

/* NULL unless the JSON is a string. */
static const struct node *read_string(struct arena *arena, struct tenon_string json)
{
    if (!json.data || json.data[0] != '"')
        return NULL;

    struct source source = {"", {arena_copy(arena, json.data, json.size), json.size}};

    return parse_json(&(struct diagnostics){.arena = arena}, arena_copy(arena, &source, sizeof source));
}

bool open_envelope(struct arena *arena, const struct payload *payload, struct envelope *envelope)
{
    char *text = arena_copy(arena, payload->source.text.data, payload->source.text.size);
    struct tenon_string parts[PART_COUNT] = {0};

    if (!split_object(text, payload->source.text.size, parts))
        return false;

    bool is_call = !parts[PART_ENTRY].data;
    const struct node *key = read_string(arena, parts[is_call ? PART_NAME : PART_ENTRY]);
    struct tenon_string content = parts[is_call ? PART_ARGUMENTS : PART_VALUE];
    const struct node *quoted = is_call ? read_string(arena, content) : NULL; /* as OpenAI gives arguments */

    if (!key || strlen(key->text.data) != key->text.size || (!is_call && !content.data))
        return false;
    *envelope = (struct envelope){key->text.data, is_call, *payload};
    envelope->content.source.text = quoted ? quoted->text : content;
    if (envelope->content.source.text.size == 0)
        envelope->content.source.text = string_of("{}");
    if (content.data)
        envelope->content.first_line += position_after(text, (size_t)(content.data - text)).line - 1;
    return true;
}
