#include "request/draft.h"

#include <stdarg.h>
#include <stdlib.h>

#include "tenon/gen/scan.h"
#include "view.h"

/* In the tree, verbatim JSON is a string after a byte that no UTF-8 has. */
#define VERBATIM "\xFF"

enum {
    OPEN_LEVELS = 5, /* of the caller's body; no path is longer */
    MAX_STEP_BYTES = 32
};

void tenon_draft_fail_for_memory(struct tenon_draft *draft)
{
    if (!draft->failed)
        tenon_fail_for_memory(draft->error);
    draft->failed = true;
}

void tenon_draft_fail(struct tenon_draft *draft, const char *format, ...)
{
    char message[2 * sizeof draft->error->message]; /* tenon_fail does the cutting */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!draft->failed)
        tenon_fail(draft->error, "%s", message);
    draft->failed = true;
}

static void fail_at(struct tenon_draft *draft, const char *key, const char *complaint)
{
    tenon_draft_fail(draft, "in the request body, '%s' %s", key, complaint);
}

json_t *tenon_verbatim(const char *json, size_t size)
{
    struct tenon_bytes marked = {0};

    tenon_bytes_add(&marked, VERBATIM);
    tenon_bytes_append(&marked, json, size);
    return tenon_take_string(&marked);
}

json_t *tenon_draft_string(struct tenon_string text)
{
    return json_stringn_nocheck(text.data, text.size);
}

json_t *tenon_take_string(struct tenon_bytes *text)
{
    json_t *string = text->failed ? NULL : json_stringn_nocheck(tenon_bytes_text(text), text->size);

    tenon_bytes_free(text);
    return string;
}

static bool is_verbatim(const json_t *value)
{
    return json_is_string(value) && *json_string_value(value) == *VERBATIM;
}

static const char *verbatim_text(const json_t *value)
{
    return json_string_value(value) + strlen(VERBATIM);
}

const char *tenon_draft_text(const json_t *value)
{
    return is_verbatim(value) ? NULL : json_string_value(value);
}

static bool is_text(const struct tenon_bytes *bytes)
{
    return strlen(tenon_bytes_text(bytes)) == bytes->size &&
           tenon_utf8_valid_size(tenon_bytes_text(bytes), bytes->size) == bytes->size;
}

static json_t *import_leaf(const struct tenon_span *span)
{
    struct tenon_bytes text = {0};
    json_t *value = NULL;
    uint64_t count;

    if (tenon_span_has_type(span, 'n'))
        return json_null();
    if (strspn(span->text, "0123456789") == span->size && tenon_span_count(span, &count))
        return json_integer((json_int_t)count);
    tenon_span_decode(span, &text);
    if (tenon_span_has_type(span, '"') && is_text(&text)) {
        value = text.failed ? NULL : json_string_nocheck(tenon_bytes_text(&text));
    } else {
        text.size = 0;
        tenon_span_compact(span, &text);
        value = text.failed ? NULL : tenon_verbatim(text.data, text.size);
    }
    tenon_bytes_free(&text);
    return value;
}

static json_t *import(struct tenon_draft *draft, const struct tenon_span *span, unsigned levels);

static void import_members(struct tenon_draft *draft, const struct tenon_span *span, unsigned levels,
                           json_t *object)
{
    struct tenon_bytes name = {0};

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(span, key));) {
        name.size = 0;
        tenon_span_decode(key, &name);

        const char *text = tenon_bytes_text(&name);

        if (!name.failed && (!is_text(&name) || json_object_get(object, text)))
            fail_at(draft, text, "is a key that is repeated, or is not text");
        else if (name.failed || json_object_set_new(object, text, import(draft, key + 1, levels)) != 0)
            tenon_draft_fail_for_memory(draft);
    }
    tenon_bytes_free(&name);
}

static json_t *import(struct tenon_draft *draft, const struct tenon_span *span, unsigned levels)
{
    bool is_object = tenon_span_has_type(span, '{');

    if (levels == 0 || (!is_object && !tenon_span_has_type(span, '[')))
        return import_leaf(span);

    json_t *value = is_object ? json_object() : json_array();

    import_members(draft, span, levels - 1, value);
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(span, item));)
        tenon_draft_append(draft, value, import(draft, item, levels - 1));
    return value;
}

struct tenon_draft tenon_draft_start(const char *body, struct tenon_error *error)
{
    struct tenon_draft draft = {.error = error};
    struct tenon_view view = {0};
    size_t size = body ? strlen(body) : 0;
    const struct tenon_span *span = tenon_view_read(&view, body, size);

    if (!body)
        draft.body = json_object();
    else if (tenon_span_has_type(span, '{') && tenon_utf8_valid_size(body, size) == size)
        draft.body = import(&draft, span, OPEN_LEVELS);
    else if (!tenon_view_failed(&view))
        draft.failed = !tenon_fail(error, "the request body must be one JSON object, in UTF-8");
    if (!draft.body)
        tenon_draft_fail_for_memory(&draft);
    tenon_view_free(&view);
    return draft;
}

static void write_value(json_t *value, struct tenon_bytes *out);

static void write_members(json_t *object, struct tenon_bytes *out)
{
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);

        tenon_bytes_add(out, member == json_object_iter(object) ? "" : ",");
        tenon_bytes_add_quoted(out, key, strlen(key));
        tenon_bytes_add(out, ":");
        write_value(json_object_iter_value(member), out);
    }
}

static void write_value(json_t *value, struct tenon_bytes *out)
{
    if (json_is_object(value)) {
        tenon_bytes_add(out, "{");
        write_members(value, out);
        tenon_bytes_add(out, "}");
    } else if (json_is_array(value)) {
        tenon_bytes_add(out, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            tenon_bytes_add(out, i > 0 ? "," : "");
            write_value(json_array_get(value, i), out);
        }
        tenon_bytes_add(out, "]");
    } else if (is_verbatim(value)) {
        tenon_bytes_add(out, verbatim_text(value));
    } else if (json_is_string(value)) {
        tenon_bytes_add_quoted(out, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        tenon_bytes_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        tenon_bytes_add(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

bool tenon_draft_finish(struct tenon_draft *draft, struct tenon_bytes *out)
{
    if (!draft->failed)
        write_value(draft->body, out);
    if (out->failed)
        tenon_draft_fail_for_memory(draft);
    json_decref(draft->body);
    return !draft->failed;
}

/* Copies the path's first key, and returns the rest, or NULL if there is none. */
static const char *take_step(const char *path, char key[MAX_STEP_BYTES])
{
    size_t size = strcspn(path, ".");

    memcpy(key, path, size);
    key[size] = '\0';
    return path[size] ? path + size + 1 : NULL;
}

json_t *tenon_draft_get(json_t *object, const char *path)
{
    char key[MAX_STEP_BYTES];

    while (path) {
        path = take_step(path, key);
        object = json_object_get(object, key);
    }
    return json_is_null(object) ? NULL : object;
}

bool tenon_draft_has_text(json_t *object, const char *path, const char *text)
{
    const char *found = tenon_draft_text(tenon_draft_get(object, path));

    return found && strcmp(found, text) == 0;
}

bool tenon_draft_holds(const struct tenon_draft *draft, struct tenon_fixed fixed)
{
    json_t *value = fixed.path ? tenon_draft_get(draft->body, fixed.path) : NULL;
    const char *text = json_string_value(value);

    if (!text)
        return json_is_object(value) && fixed.json[0] == '{';
    if (is_verbatim(value))
        return strcmp(verbatim_text(value), fixed.json) == 0;
    return fixed.json[0] == '"' && strlen(fixed.json) == strlen(text) + 2 &&
           memcmp(fixed.json + 1, text, strlen(text)) == 0;
}

void tenon_draft_erase(json_t *object, const char *path)
{
    char key[MAX_STEP_BYTES];

    while ((path = take_step(path, key)) != NULL)
        object = json_object_get(object, key);
    json_object_del(object, key);
}

void tenon_draft_set(struct tenon_draft *draft, json_t *object, const char *path, json_t *value)
{
    char key[MAX_STEP_BYTES];

    while ((path = take_step(path, key)) != NULL) {
        if (!tenon_draft_get(object, key))
            json_object_set_new(object, key, json_object());
        object = tenon_draft_get(object, key);
        if (object && !json_is_object(object))
            fail_at(draft, key, "must be an object");
    }
    if (json_object_set_new(object, key, value) != 0)
        tenon_draft_fail_for_memory(draft);
}

void tenon_draft_insert(struct tenon_draft *draft, json_t *list, size_t index, json_t *value)
{
    if (json_array_insert_new(list, index, value) != 0)
        tenon_draft_fail_for_memory(draft);
}

void tenon_draft_append(struct tenon_draft *draft, json_t *list, json_t *value)
{
    tenon_draft_insert(draft, list, json_array_size(list), value);
}

void tenon_draft_fix(struct tenon_draft *draft, struct tenon_fixed fixed)
{
    if (fixed.path)
        tenon_draft_set(draft, draft->body, fixed.path, tenon_verbatim(fixed.json, strlen(fixed.json)));
}

json_t *tenon_draft_list(struct tenon_draft *draft, const char *path)
{
    if (!tenon_draft_get(draft->body, path))
        tenon_draft_set(draft, draft->body, path, json_array());

    json_t *list = tenon_draft_get(draft->body, path);

    if (!json_is_array(list))
        fail_at(draft, path, "must be a list");
    return json_is_array(list) ? list : NULL;
}
