#include "runtime/client/script.h"

#include <string.h>

#include "provider.h"

static const struct tenon_tool tools[] = {{"home.dim", "Dims a lamp.", &lamp_protocol},
                                          {"read_clock", NULL, &read_clock_protocol}};
const struct tenon_toolset house_tools = {tools, COUNT_OF(tools)};

bool house_take_call(struct tenon_chat *chat, struct house_call *call)
{
    size_t tag = tenon_chat_take_call(chat, &house_tools, &call->id, &call->as);

    call->tag = tag == HOUSE_DIM ? HOUSE_DIM : HOUSE_READ_CLOCK;
    return tag != 0;
}

static enum tenon_style style_of(enum tenon_route route)
{
    return tenon_provider_of(route, NULL)->wording->style;
}

const char *model_for(enum tenon_route route)
{
    if (style_of(route) == TENON_STYLE_GOOGLE)
        return route == TENON_ROUTE_GEMINI ? "gemini-2.5-pro" : "gemini-3-pro";
    return style_of(route) & (TENON_STYLE_ANTHROPIC | TENON_STYLE_BEDROCK) ? "claude-sonnet-4-5" : "m";
}

bool shuts_out_calls(enum tenon_route route)
{
    return route == TENON_ROUTE_GEMINI || route >= TENON_ROUTE_LLAMA_CPP;
}

/* In these, $I is an id, $N a name, $V a value and $S the same as a string; $L is a list, and $R a reason. */
static const struct form {
    enum tenon_style style;
    const char *body, *reasoning, *call, *text_body, *text;
    const char *called, *stopped, *cut_off;
} forms[] = {
    {TENON_STYLE_CHAT,
     "{'choices':[{'finish_reason':'$R','message':{'role':'assistant','content':null,'reasoning_content':"
     "'" SIGNATURE "','tool_calls':[$L]}}]}",
     "", "{'id':'$I','type':'function','function':{'name':'$N','arguments':$S}}",
     "{'choices':[{'finish_reason':'$R','message':{'role':'assistant','content':$L}}]}", "$S", "tool_calls",
     "stop", "length"},
    {TENON_STYLE_RESPONSES, "{'status':$R,'output':[$L]}",
     "{'type':'reasoning','id':'rs','summary':[],'encrypted_content':'" SIGNATURE "'},",
     "{'type':'function_call','id':'fc_$I','call_id':'$I','name':'$N','arguments':$S}", NULL,
     "{'type':'message','role':'assistant','content':[{'type':'output_text','text':$S}]}", "'completed'",
     "'completed'", "'incomplete','incomplete_details':{'reason':'max_output_tokens'}"},
    {TENON_STYLE_ANTHROPIC, "{'role':'assistant','stop_reason':'$R','content':[$L]}",
     "{'type':'thinking','thinking':'Hm','signature':'" SIGNATURE "'},",
     "{'type':'tool_use','id':'$I','name':'$N','input':$V}", NULL, "{'type':'text','text':$S}", "tool_use",
     "end_turn", "max_tokens"},
    {TENON_STYLE_GOOGLE, "{'candidates':[{'finishReason':'$R','content':{'role':'model','parts':[$L]}}]}",
     "{'text':'Hm','thought':true,'thoughtSignature':'" SIGNATURE "'},",
     "{'functionCall':{'id':'$I','name':'$N','args':$V}}", NULL, "{'text':$S}", "STOP", "STOP", "MAX_TOKENS"},
    {TENON_STYLE_BEDROCK, "{'stopReason':'$R','output':{'message':{'role':'assistant','content':[$L]}}}",
     "{'reasoningContent':{'reasoningText':{'text':'Hm','signature':'" SIGNATURE "'}}},",
     "{'toolUse':{'toolUseId':'$I','name':'$N','input':$V}}", NULL, "{'text':$S}", "tool_use", "end_turn",
     "max_tokens"},
    {TENON_STYLE_OLLAMA,
     "{'done':true,'done_reason':'$R','message':{'role':'assistant','content':'','thinking':'" SIGNATURE
     "','tool_calls':[$L]}}",
     "", "{'id':'$I','function':{'name':'$N','arguments':$V}}",
     "{'done':true,'done_reason':'$R','message':{'role':'assistant','content':$L}}", "$S", "stop", "stop",
     "length"},
};

static const struct form *form_of(enum tenon_route route)
{
    const struct form *form = forms;

    while (form->style != style_of(route))
        form++;
    return form;
}

static const char *as_string(struct arena *arena, const char *value)
{
    struct text text = text_new(arena);

    for (; *value; value++)
        text_printf(&text, "%s%c", *value == '\'' ? "~" : "", *value);
    return arena_printf(arena, "'%s'", text.data);
}

static const char *fill(struct arena *arena, const char *form, const char *letters, const char *const *values)
{
    struct text text = text_new(arena);

    for (; *form; form++)
        if (*form == '$')
            text_add(&text, values[strchr(letters, *++form) - letters]);
        else
            text_printf(&text, "%c", *form);
    return text.data;
}

const char *response_with_calls(struct arena *arena, enum tenon_route route,
                                const struct scripted_call *calls, bool is_cut_off)
{
    const struct form *form = form_of(route);
    struct text list = text_new(arena);

    text_add(&list, form->reasoning);
    for (const struct scripted_call *call = calls; call->name; call++)
        text_printf(
            &list, "%s%s", call == calls ? "" : ",",
            fill(arena, form->call, "INVS",
                 (const char *[]){call->id, call->name, call->arguments, as_string(arena, call->arguments)}));
    return spelled(arena, fill(arena, form->body, "LR",
                               (const char *[]){list.data, is_cut_off ? form->cut_off : form->called}));
}

const char *response_with_answer(struct arena *arena, enum tenon_route route, const char *ticket)
{
    const struct form *form = form_of(route);
    const char *text = fill(arena, form->text, "S", (const char *[]){as_string(arena, ticket)});

    if (route == TENON_ROUTE_ANTHROPIC_TOOL)
        return CALLS(arena, route, {"last", "ticket", ticket});
    return spelled(arena, fill(arena, form->text_body ? form->text_body : form->body, "LR",
                               (const char *[]){text, form->stopped}));
}

const char *exchange(struct arena *arena, struct tenon_chat *chat, const char *response)
{
    struct ticket ticket;
    struct tenon_step step = tenon_chat_step(chat, &ticket_protocol, &ticket);

    assert_string_equal(tenon_chat_report(chat)->error.message, "");
    assert_int_equal(step.kind, TENON_STEP_SEND);

    const char *request = arena_printf(arena, "%s", step.post->body.data);

    tenon_decoder_feed(step.post->decoder, response, strlen(response));
    tenon_chat_receive(chat, TENON_DELIVERED, NULL);
    return request;
}

void offline_client(struct tenon_client *client)
{
    tenon_client_init(client);
    client->url = "http://127.0.0.1:1";
    client->api_key = "key";
}
