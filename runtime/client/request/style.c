/* Holds a caller's body to the route's own family, since providers pass over what they do not know. */
#include "request/sections.h"

enum {
    CHAT = TENON_STYLE_CHAT,
    RESPONSES = TENON_STYLE_RESPONSES,
    ANTHROPIC = TENON_STYLE_ANTHROPIC,
    GOOGLE = TENON_STYLE_GOOGLE,
    BEDROCK = TENON_STYLE_BEDROCK,
    OLLAMA = TENON_STYLE_OLLAMA
};

/* A key, or a key with this text, and the families that have it. Keys that no table lists are let through. */
struct sign {
    const char *key, *text;
    unsigned styles;
};

static const struct sign body_signs[] = {
    {"messages", NULL, CHAT | ANTHROPIC | BEDROCK | OLLAMA},
    {"input", NULL, RESPONSES},
    {"contents", NULL, GOOGLE},
    {"prompt", NULL, RESPONSES},
    {"previous_response_id", NULL, RESPONSES},
    {"system", NULL, ANTHROPIC | BEDROCK},
    {"instructions", NULL, RESPONSES},
    {"systemInstruction", NULL, GOOGLE},
    {"system_instruction", NULL, GOOGLE},
    {"tools", NULL, CHAT | RESPONSES | ANTHROPIC | GOOGLE | OLLAMA},
    {"tool_choice", NULL, CHAT | RESPONSES | ANTHROPIC},
    {"toolConfig", NULL, GOOGLE | BEDROCK},
    {"toolConfig.tools", NULL, BEDROCK},
    {"toolConfig.functionCallingConfig", NULL, GOOGLE},
    {"response_format", NULL, CHAT},
    {"text", NULL, RESPONSES},
    {"output_config", NULL, ANTHROPIC},
    {"outputConfig", NULL, BEDROCK},
    {"format", NULL, OLLAMA},
    {"generationConfig", NULL, GOOGLE},
    {"generation_config", NULL, GOOGLE},
    {"safetySettings", NULL, GOOGLE},
    {"inferenceConfig", NULL, BEDROCK},
    {"additionalModelRequestFields", NULL, BEDROCK},
    {"options", NULL, OLLAMA},
    {"stop", NULL, CHAT | RESPONSES},
    {"stop_sequences", NULL, ANTHROPIC},
    {"stream", NULL, CHAT | RESPONSES | ANTHROPIC | OLLAMA},
    {0},
};

static const struct sign first_turn_signs[] = {
    {"role", "system", CHAT | RESPONSES | OLLAMA},
    {0},
};

static const struct sign turn_signs[] = {
    {"parts", NULL, GOOGLE},
    {"content", NULL, CHAT | RESPONSES | ANTHROPIC | BEDROCK | OLLAMA},
    {"images", NULL, OLLAMA},
    {"tool_calls", NULL, CHAT | OLLAMA},
    {"role", "tool", CHAT | GOOGLE | OLLAMA},
    {"role", "developer", CHAT | RESPONSES},
    {"role", "model", GOOGLE},
    {0},
};

static const struct sign part_signs[] = {
    {"type", NULL, CHAT | RESPONSES | ANTHROPIC},
    {"type", "input_text", RESPONSES},
    {"type", "input_image", RESPONSES},
    {"type", "image_url", CHAT},
    {"type", "tool_use", ANTHROPIC},
    {"type", "tool_result", ANTHROPIC},
    {"source", NULL, ANTHROPIC},
    {"toolUse", NULL, BEDROCK},
    {"toolResult", NULL, BEDROCK},
    {0},
};

static const struct sign tool_signs[] = {
    {"function", NULL, CHAT | OLLAMA},
    {"parameters", NULL, RESPONSES},
    {"input_schema", NULL, ANTHROPIC},
    {"functionDeclarations", NULL, GOOGLE},
    {"function_declarations", NULL, GOOGLE},
    {"toolSpec", NULL, BEDROCK},
    {0},
};

#define REMEDY                                                                                              \
    "which is not how this route's API spells it: rewrite the body, or take the route that it was written " \
    "for"

static void check_signs(struct tenon_draft *draft, enum tenon_style style, const char *owner, json_t *object,
                        const struct sign *signs)
{
    for (const struct sign *sign = signs; sign->key; sign++) {
        if (sign->styles & style)
            continue;
        if (!sign->text && tenon_draft_get(object, sign->key))
            tenon_draft_fail(draft, "%s has '%s', " REMEDY, owner, sign->key);
        if (sign->text && tenon_draft_has_text(object, sign->key, sign->text))
            tenon_draft_fail(draft, "%s has the %s '%s', " REMEDY, owner, sign->key, sign->text);
    }
}

static void check_turn(struct tenon_draft *draft, const struct tenon_wording *wording, json_t *turn)
{
    static const char owner[] = "a turn of the request body";
    json_t *content = tenon_draft_get(turn, wording->parts ? wording->parts : "content");

    check_signs(draft, wording->style, owner, turn, turn_signs);
    if (wording->parts && json_is_string(content))
        tenon_draft_fail(draft, "%s has text in place of a list of parts, " REMEDY, owner);
    if (wording->style == TENON_STYLE_OLLAMA && json_is_array(content))
        tenon_draft_fail(draft, "%s has a list of parts in place of text, " REMEDY, owner);
    for (size_t i = 0; i < json_array_size(content); i++) {
        json_t *part = json_array_get(content, i);

        check_signs(draft, wording->style, owner, part, part_signs);
        if (!wording->parts && tenon_draft_get(part, "text") && !tenon_draft_get(part, "type"))
            tenon_draft_fail(draft, "%s has a part without a type, " REMEDY, owner);
    }
}

static void respell(struct tenon_draft *draft, const struct tenon_alias *alias)
{
    json_t *value = tenon_draft_get(draft->body, alias->other);

    if (value && tenon_draft_get(draft->body, alias->usual))
        tenon_draft_fail(draft, "the request body has both '%s' and '%s': keep one", alias->other,
                         alias->usual);
    else if (value)
        tenon_draft_set(draft, draft->body, alias->usual, json_incref(value));
    tenon_draft_erase(draft->body, alias->other);
}

void tenon_settle_style(struct tenon_draft *draft, const struct tenon_wording *wording)
{
    if (json_object_size(draft->body) == 0)
        return;

    json_t *turns = tenon_draft_get(draft->body, wording->turns),
           *tools = tenon_draft_get(draft->body, "tools");

    check_signs(draft, wording->style, "the request body", draft->body, body_signs);
    check_signs(draft, wording->style, "the request body's first turn", json_array_get(turns, 0),
                first_turn_signs);
    for (size_t i = 0; i < json_array_size(turns); i++)
        check_turn(draft, wording, json_array_get(turns, i));
    for (size_t i = 0; i < json_array_size(tools); i++)
        check_signs(draft, wording->style, "a tool of the request body", json_array_get(tools, i),
                    tool_signs);
    for (const struct tenon_alias *alias = wording->aliases; alias && alias->other; alias++)
        respell(draft, alias);
}
