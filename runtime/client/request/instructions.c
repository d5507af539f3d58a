/* Adds system text to whatever conversation a body already has. */
#include "request/sections.h"

static json_t *plain_turn(const struct tenon_wording *wording, const char *role, const char *text)
{
    if (wording->parts)
        return json_pack("{s:s,s:[{s:s}]}", "role", role, wording->parts, "text", text);
    return json_pack("{s:s,s:s}", "role", role, "content", text);
}

/* A bare string is what the user said. */
json_t *tenon_turns_of(struct tenon_draft *draft, const struct tenon_wording *wording)
{
    const char *said = tenon_draft_text(tenon_draft_get(draft->body, wording->turns));

    if (said)
        tenon_draft_set(draft, draft->body, wording->turns,
                        json_pack("[o]", plain_turn(wording, "user", said)));
    return tenon_draft_list(draft, wording->turns);
}

static void append_part(struct tenon_draft *draft, const struct tenon_wording *wording, json_t *parts,
                        const char *text)
{
    tenon_draft_append(draft, parts, tenon_text_part(wording->style, json_string(text)));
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
        json_t *turns = tenon_turns_of(draft, wording), *first = json_array_get(turns, 0);
        const char *role = tenon_draft_text(tenon_draft_get(first, "role"));

        /* Many chat templates take only one system turn. */
        if (role && strcmp(role, "system") == 0)
            continue_text(draft, wording, first, "content", text);
        else
            tenon_draft_insert(draft, turns, 0, plain_turn(wording, "system", text));
    }
}
