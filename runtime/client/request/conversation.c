/* Adds the instructions and the turns to whatever conversation a body already has. */
#include "request/sections.h"

static void append_part(struct tenon_draft *draft, const struct tenon_wording *wording, json_t *parts,
                        const char *text)
{
    json_t *part = json_object();

    if (!wording->parts)
        tenon_draft_set(draft, part, "type", json_string("text"));
    tenon_draft_set(draft, part, "text", json_string(text));
    tenon_draft_insert(draft, parts, json_array_size(parts), part);
}

static json_t *new_turn(struct tenon_draft *draft, const struct tenon_wording *wording, const char *role,
                        const char *text)
{
    json_t *turn = json_object();

    tenon_draft_set(draft, turn, "role", json_string(role));
    if (wording->parts) {
        tenon_draft_set(draft, turn, wording->parts, json_array());
        append_part(draft, wording, tenon_draft_get(turn, wording->parts), text);
    } else {
        tenon_draft_set(draft, turn, "content", json_string(text));
    }
    return turn;
}

/* The body's turns as a list. A bare string is what the user said. */
static json_t *turns_of(struct tenon_draft *draft, const struct tenon_wording *wording)
{
    const char *said = tenon_draft_text(tenon_draft_get(draft->body, wording->turns));

    if (said) {
        json_t *turns = json_array();

        tenon_draft_insert(draft, turns, 0, new_turn(draft, wording, "user", said));
        tenon_draft_set(draft, draft->body, wording->turns, turns);
    }
    return tenon_draft_list(draft, wording->turns);
}

/* Continues a string or a list of parts. */
static void continue_text(struct tenon_draft *draft, const struct tenon_wording *wording, json_t *object,
                          const char *path, const char *text)
{
    json_t *before = tenon_draft_get(object, path);
    struct tenon_bytes joined = {0};

    if (json_is_array(before)) {
        append_part(draft, wording, before, text);
        return;
    }
    if (before && !tenon_draft_text(before))
        tenon_draft_fail(draft, "in the request body, '%s' must be text or a list", path);
    if (tenon_draft_text(before))
        tenon_bytes_printf(&joined, "%s\n\n", tenon_draft_text(before));
    tenon_bytes_add(&joined, text);
    tenon_draft_set(draft, object, path, joined.failed ? NULL : json_string(tenon_bytes_text(&joined)));
    tenon_bytes_free(&joined);
}

void tenon_add_instructions(struct tenon_draft *draft, const struct tenon_wording *wording, const char *text)
{
    if (!text || !*text)
        return;
    if (wording->system && wording->parts) {
        append_part(draft, wording, tenon_draft_list(draft, wording->system), text);
    } else if (wording->system) {
        continue_text(draft, wording, draft->body, wording->system, text);
    } else {
        json_t *turns = turns_of(draft, wording), *first = json_array_get(turns, 0);
        const char *role = tenon_draft_text(tenon_draft_get(first, "role"));

        /* Many chat templates take only one system turn. */
        if (role && strcmp(role, "system") == 0)
            continue_text(draft, wording, first, "content", text);
        else
            tenon_draft_insert(draft, turns, 0, new_turn(draft, wording, "system", text));
    }
}

void tenon_add_turn(struct tenon_draft *draft, const struct tenon_wording *wording, const char *role,
                    const char *text)
{
    if (!text || !*text)
        return;

    json_t *turns = turns_of(draft, wording);

    tenon_draft_insert(draft, turns, json_array_size(turns), new_turn(draft, wording, role, text));
}
