/* The pieces of a turn, as each style spells them. json_pack gives NULL if a value is, and frees the others.
 */
#include <ctype.h>

#include "request/sections.h"
#include "view.h"

json_t *tenon_text_part(enum tenon_style style, json_t *text)
{
    if (style & (TENON_STYLE_GOOGLE | TENON_STYLE_BEDROCK))
        return json_pack("{s:o}", "text", text);
    return json_pack("{s:s,s:o}", "type", style == TENON_STYLE_RESPONSES ? "input_text" : "text", "text",
                     text);
}

static json_t *data_url(const struct tenon_conversation_attachment *attachment)
{
    struct tenon_bytes url = {0};

    tenon_bytes_printf(&url, "data:%s;base64,", attachment->media_type.data);
    tenon_bytes_append(&url, attachment->base64.data, attachment->base64.size);
    return tenon_take_string(&url);
}

/* Bedrock wants each document's name to be unique, and of letters, digits and a few signs, without a dot. */
static json_t *document_name(const char *name, size_t number)
{
    struct tenon_bytes fit = {0};

    for (; *name && fit.size < TENON_MAX_TOOL_NAME_BYTES; name++)
        tenon_bytes_append(&fit, (unsigned char)*name < 0x80 && isalnum((unsigned char)*name) ? name : "-",
                           1);
    tenon_bytes_printf(&fit, "(%zu)", number);
    return tenon_take_string(&fit);
}

static json_t *document_part(enum tenon_style style, const struct tenon_conversation_attachment *document,
                             size_t number)
{
    switch (style) {
    case TENON_STYLE_CHAT:
        return json_pack("{s:s,s:{s:s,s:o}}", "type", "file", "file", "filename", document->name.data,
                         "file_data", data_url(document));
    case TENON_STYLE_RESPONSES:
        return json_pack("{s:s,s:s,s:o}", "type", "input_file", "filename", document->name.data, "file_data",
                         data_url(document));
    default:
        return json_pack("{s:{s:s,s:o,s:{s:o}}}", "document", "format", "pdf", "name",
                         document_name(document->name.data, number), "source", "bytes",
                         tenon_draft_string(document->base64));
    }
}

static json_t *image_part(enum tenon_style style, const struct tenon_conversation_attachment *image)
{
    switch (style) {
    case TENON_STYLE_CHAT:
        return json_pack("{s:s,s:{s:o}}", "type", "image_url", "image_url", "url", data_url(image));
    case TENON_STYLE_RESPONSES:
        return json_pack("{s:s,s:o,s:s}", "type", "input_image", "image_url", data_url(image), "detail",
                         "auto");
    case TENON_STYLE_BEDROCK:
        return json_pack("{s:{s:s,s:{s:o}}}", "image", "format", strchr(image->media_type.data, '/') + 1,
                         "source", "bytes", tenon_draft_string(image->base64));
    default:
        return tenon_draft_string(image->base64);
    }
}

json_t *tenon_attachment_part(enum tenon_style style, const struct tenon_conversation_attachment *attachment,
                              size_t number)
{
    const char *type = attachment->media_type.data;
    bool is_document = strcmp(type, TENON_PDF) == 0;

    if (style == TENON_STYLE_GOOGLE)
        return json_pack("{s:{s:s,s:o}}", "inlineData", "mimeType", type, "data",
                         tenon_draft_string(attachment->base64));
    if (style == TENON_STYLE_ANTHROPIC)
        return json_pack("{s:s,s:{s:s,s:s,s:o}}", "type", is_document ? "document" : "image", "source",
                         "type", "base64", "media_type", type, "data",
                         tenon_draft_string(attachment->base64));
    return is_document ? document_part(style, attachment, number) : image_part(style, attachment);
}

/* Where arguments are a value, they must be an object, whatever another route's model wrote. */
static json_t *arguments_object(struct tenon_string arguments)
{
    struct tenon_view view = {0};
    bool is_object = tenon_span_has_type(tenon_view_read(&view, arguments.data, arguments.size), '{');
    json_t *object = is_object                  ? tenon_verbatim(arguments.data, arguments.size)
                     : tenon_view_failed(&view) ? NULL
                                                : json_object();

    tenon_view_free(&view);
    return object;
}

/* For a route that does without ids, and so is sent none that was made up. */
static json_t *with_given_id(struct tenon_draft *draft, json_t *part, const char *path,
                             const struct tenon_conversation_call *call)
{
    if (!tenon_has_prefix(call->id.data, call->id.size, TENON_MADE_UP_ID))
        tenon_draft_set(draft, part, path, json_string(call->id.data));
    return part;
}

json_t *tenon_call_part(struct tenon_draft *draft, enum tenon_style style,
                        const struct tenon_conversation_call *call)
{
    const char *id = call->id.data, *name = call->name.data;
    json_t *arguments = style & (TENON_STYLE_CHAT | TENON_STYLE_RESPONSES)
                            ? tenon_draft_string(call->arguments)
                            : arguments_object(call->arguments);

    switch (style) {
    case TENON_STYLE_CHAT:
        return json_pack("{s:s,s:s,s:{s:s,s:o}}", "id", id, "type", "function", "function", "name", name,
                         "arguments", arguments);
    case TENON_STYLE_RESPONSES:
        return json_pack("{s:s,s:s,s:s,s:o}", "type", "function_call", "call_id", id, "name", name,
                         "arguments", arguments);
    case TENON_STYLE_ANTHROPIC:
        return json_pack("{s:s,s:s,s:s,s:o}", "type", "tool_use", "id", id, "name", name, "input", arguments);
    case TENON_STYLE_GOOGLE: /* with Google's word for a call that Gemini did not write */
        return with_given_id(draft,
                             json_pack("{s:{s:s,s:o},s:s}", "functionCall", "name", name, "args", arguments,
                                       "thoughtSignature", "skip_thought_signature_validator"),
                             "functionCall.id", call);
    case TENON_STYLE_BEDROCK:
        return json_pack("{s:{s:s,s:s,s:o}}", "toolUse", "toolUseId", id, "name", name, "input", arguments);
    default:
        return with_given_id(
            draft, json_pack("{s:{s:s,s:o}}", "function", "name", name, "arguments", arguments), "id", call);
    }
}

/* Only Anthropic and Google have a mark for failure that every model takes. Bedrock refuses blank text. */
static json_t *result_text(enum tenon_style style, const struct tenon_conversation_call *call)
{
    struct tenon_bytes text = {0};

    if (call->failed && !(style & (TENON_STYLE_ANTHROPIC | TENON_STYLE_GOOGLE)))
        tenon_bytes_add(&text, "Error: ");
    else if (strspn(call->result.data, " \t\r\n") == call->result.size &&
             (call->failed || style == TENON_STYLE_BEDROCK))
        tenon_bytes_add(&text, "(blank)");
    tenon_bytes_append(&text, call->result.data, call->result.size);
    return tenon_take_string(&text);
}

json_t *tenon_result_part(struct tenon_draft *draft, enum tenon_style style,
                          const struct tenon_conversation_call *call)
{
    const char *id = call->id.data, *name = call->name.data;
    json_t *text = result_text(style, call);

    switch (style) {
    case TENON_STYLE_CHAT:
        return json_pack("{s:s,s:s,s:o}", "role", "tool", "tool_call_id", id, "content", text);
    case TENON_STYLE_RESPONSES:
        return json_pack("{s:s,s:s,s:o}", "type", "function_call_output", "call_id", id, "output", text);
    case TENON_STYLE_ANTHROPIC:
        return json_pack("{s:s,s:s,s:o,s:o*}", "type", "tool_result", "tool_use_id", id, "content", text,
                         "is_error", call->failed ? json_true() : NULL);
    case TENON_STYLE_GOOGLE:
        return with_given_id(draft,
                             json_pack("{s:{s:s,s:{s:o}}}", "functionResponse", "name", name, "response",
                                       call->failed ? "error" : "output", text),
                             "functionResponse.id", call);
    case TENON_STYLE_BEDROCK:
        return json_pack("{s:{s:s,s:[{s:o}]}}", "toolResult", "toolUseId", id, "content", "text", text);
    default:
        return with_given_id(draft,
                             json_pack("{s:s,s:s,s:o}", "role", "tool", "tool_name", name, "content", text),
                             "tool_call_id", call);
    }
}
