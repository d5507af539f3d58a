#include "runtime/client/events.h"

#include <string.h>

#include "provider.h"
#include "view.h"

/* In these, $K is a block's index, $N a name, $S a piece as a string, $W all as one, and $V all as a value.
 */
struct block_form {
    const char *opening, *piece, *closing;
};

static const struct form {
    enum tenon_style style;
    const char *prefix, *suffix;
    struct block_form text, call;
    const char *stopped, *called, *end_mark;
} forms[] = {
    {TENON_STYLE_CHAT,
     "data: ",
     "\n\n",
     {.piece = "{'choices':[{'delta':{'content':$S}}]}"},
     {.opening = "{'choices':[{'delta':{'tool_calls':[{'index':$K,'id':'c$K','function':{'name':'$N','"
                 "arguments':''}}]}}"
                 "]}",
      .piece = "{'choices':[{'delta':{'tool_calls':[{'index':$K,'function':{'arguments':$S}}]}}]}"},
     "{'choices':[{'finish_reason':'stop'}]}",
     "{'choices':[{'finish_reason':'tool_calls'}]}",
     "[DONE]"},
    {TENON_STYLE_RESPONSES,
     "data: ",
     "\n\n",
     {"{'type':'response.output_item.added','output_index':$K,'item':{'type':'message'}}",
      "{'type':'response.output_text.delta','output_index':$K,'delta':$S}",
      "{'type':'response.output_item.done','item':{'type':'message','content':[{'type':'output_text','text':$"
      "W}]}}"},
     {"{'type':'response.output_item.added','output_index':$K,'item':{'type':'function_call','name':'$N'}}",
      "{'type':'response.function_call_arguments.delta','output_index':$K,'delta':$S}",
      "{'type':'response.output_item.done','item':{'type':'function_call','call_id':'c$K','name':'$N','"
      "arguments':$W}}"},
     NULL,
     NULL,
     "{'type':'response.completed','response':{'status':'completed'}}"},
    {TENON_STYLE_ANTHROPIC,
     "data: ",
     "\n\n",
     {.opening = "{'type':'content_block_start','index':$K,'content_block':{'type':'text','text':''}}",
      .piece = "{'type':'content_block_delta','index':$K,'delta':{'type':'text_delta','text':$S}}"},
     {.opening = "{'type':'content_block_start','index':$K,'content_block':{'type':'tool_use','id':'c$K','"
                 "name':'$N','"
                 "input':{}}}",
      .piece =
          "{'type':'content_block_delta','index':$K,'delta':{'type':'input_json_delta','partial_json':$S}}"},
     "{'type':'message_delta','delta':{'stop_reason':'end_turn'}}",
     "{'type':'message_delta','delta':{'stop_reason':'tool_use'}}",
     "{'type':'message_stop'}"},
    {TENON_STYLE_GOOGLE,
     "data: ",
     "\n\n",
     {.piece = "{'candidates':[{'content':{'parts':[{'text':$S}]}}]}"},
     {.opening = "{'candidates':[{'content':{'parts':[{'functionCall':{'name':'$N','args':$V}}]}}]}"},
     NULL,
     NULL,
     "{'candidates':[{'finishReason':'STOP'}]}"},
    {TENON_STYLE_BEDROCK,
     "",
     "\n",
     {.piece = "{'contentBlockDelta':{'contentBlockIndex':$K,'delta':{'text':$S}}}"},
     {.opening = "{'contentBlockStart':{'contentBlockIndex':$K,'start':{'toolUse':{'toolUseId':'c$K','name':'"
                 "$N'}}}}",
      .piece = "{'contentBlockDelta':{'contentBlockIndex':$K,'delta':{'toolUse':{'input':$S}}}}"},
     "{'messageStop':{'stopReason':'end_turn'}}",
     "{'messageStop':{'stopReason':'tool_use'}}",
     NULL},
    {TENON_STYLE_OLLAMA,
     "",
     "\n",
     {.piece = "{'message':{'content':$S}}"},
     {.opening = "{'message':{'tool_calls':[{'function':{'name':'$N','arguments':$V}}]}}"},
     NULL,
     NULL,
     "{'done':true,'done_reason':'stop'}"},
};

static const struct form *form_of(const struct events *events)
{
    const struct form *form = forms;

    while (form->style != tenon_provider_of(events->route, NULL)->wording->style)
        form++;
    return form;
}

static const char *quoted(struct arena *arena, const char *text, size_t size)
{
    struct tenon_bytes bytes = {0};

    assert_true(tenon_bytes_add_quoted(&bytes, text, size));

    const char *string = arena_printf(arena, "%s", tenon_bytes_text(&bytes));

    tenon_bytes_free(&bytes);
    return string;
}

static void add_filled(struct events *events, const char *event, const char *name, const char *whole,
                       struct tenon_string piece)
{
    struct arena *arena = events->arena;
    struct text text = text_new(arena);

    if (!event)
        return;
    text_add(&text, form_of(events)->prefix);
    for (const char *at = spelled(arena, event); *at; at++)
        if (*at != '$')
            text_add_char(&text, *at);
        else if (*++at == 'K')
            text_printf(&text, "%zu", events->blocks);
        else if (*at == 'N' || *at == 'V')
            text_add(&text, *at == 'N' ? name : whole);
        else
            text_add(&text, *at == 'S' ? quoted(arena, piece.data, piece.size)
                                       : quoted(arena, whole, strlen(whole)));
    text_add(&text, form_of(events)->suffix);
    LIST_PUSH(arena, events->list, text.data);
}

void add_event(struct events *events, const char *event)
{
    add_filled(events, event, "", "", string_of(""));
}

static void add_block(struct events *events, const struct block_form *form, const char *name,
                      const char *whole, size_t piece_size)
{
    add_filled(events, form->opening, name, whole, string_of(""));
    for (size_t at = 0, size = strlen(whole); at < size; at += piece_size)
        add_filled(events, form->piece, name, whole,
                   (struct tenon_string){whole + at, size - at < piece_size ? size - at : piece_size});
    add_filled(events, form->closing, name, whole, string_of(""));
    events->blocks++;
}

struct events begin_events(struct arena *arena, enum tenon_route route)
{
    return (struct events){.arena = arena, .route = route};
}

void add_text_events(struct events *events, const char *text, size_t piece_size)
{
    add_block(events, &form_of(events)->text, "", text, piece_size);
}

void add_call_events(struct events *events, const char *name, const char *arguments, size_t piece_size)
{
    add_block(events, &form_of(events)->call, name, arguments, piece_size);
    events->has_call = true;
}

void add_answer_events(struct events *events, const char *answer, size_t piece_size)
{
    if (events->route == TENON_ROUTE_ANTHROPIC_TOOL)
        add_call_events(events, "ticket", answer, piece_size);
    else
        add_text_events(events, answer, piece_size);
}

void end_events(struct events *events)
{
    add_event(events, events->has_call ? form_of(events)->called : form_of(events)->stopped);
    add_event(events, form_of(events)->end_mark);
}

const char *body_of(const struct events *events)
{
    struct text body = text_new(events->arena);

    for (size_t i = 0; i < events->list.count; i++)
        text_add(&body, events->list.items[i]);
    return body.data;
}

const char *answer_stream(struct arena *arena, enum tenon_route route, const char *answer, size_t piece_size)
{
    struct events events = begin_events(arena, route);

    add_answer_events(&events, answer, piece_size);
    end_events(&events);
    return body_of(&events);
}
