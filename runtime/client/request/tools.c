/* The tool that carries an answer, and the caller's own tools, which must stay usable. */
#include "request/sections.h"

#include "sent.h"

/* Takes out an earlier copy of tenon's tool, and refuses to take out one of the caller's. True if it did. */
static bool make_room(struct tenon_draft *draft, const struct tenon_tooling *tooling, json_t *tools,
                      const char *name)
{
    size_t count = json_array_size(tools);

    for (size_t i = count; i-- > 0;) {
        if (!tenon_draft_has_text(json_array_get(tools, i), tooling->name, name))
            continue;
        if (tenon_draft_has_text(json_array_get(tools, i), tooling->description, TENON_TOOL_DESCRIPTION))
            json_array_remove(tools, i);
        else
            tenon_draft_fail(draft, "the request body has its own tool named %s: rename one", name);
    }
    return json_array_size(tools) < count;
}

/* Whether the body lets the model call the caller's tools. Fails the draft if it leaves no way to answer. */
static bool offers_tools(struct tenon_draft *draft, const struct tenon_tooling *tooling, const char *name,
                         bool had_answer_tool)
{
    if (tenon_draft_holds(draft, tooling->none) ||
        tenon_draft_has_text(draft->body, tooling->chosen_name, name))
        return false;
    if (tenon_draft_get(draft->body, tooling->choice) && !tenon_draft_holds(draft, tooling->optional) &&
        !(had_answer_tool && tenon_draft_holds(draft, tooling->some)))
        tenon_draft_fail(
            draft,
            "the request body's '%s' requires one of its own tools, but the answer needs a tool too: "
            "leave the choice to the model",
            tooling->choice);
    return true;
}

static void write_choice(struct tenon_draft *draft, const struct tenon_tooling *tooling, const char *name,
                         bool is_shared)
{
    tenon_draft_erase(draft->body, tooling->choice);
    tenon_draft_fix(draft, is_shared ? tooling->some : tooling->mark);
    if (!is_shared)
        tenon_draft_set(draft, draft->body, tooling->chosen_name, json_string(name));
    tenon_draft_fix(draft, tooling->single);
}

const char *tenon_write_answer_tool(struct tenon_draft *draft, const struct tenon_tooling *tooling,
                                    struct tenon_answer_tool answer)
{
    json_t *tools = tenon_draft_list(draft, tooling->list), *tool = json_object();
    json_t *thinking = tenon_draft_get(draft->body, tooling->thinking);
    bool had_answer_tool = make_room(draft, tooling, tools, answer.name);
    bool is_shared = json_array_size(tools) > 0 && offers_tools(draft, tooling, answer.name, had_answer_tool);

    tenon_draft_set(draft, tool, tooling->name, json_string(answer.name));
    tenon_draft_set(draft, tool, tooling->description, json_string(TENON_TOOL_DESCRIPTION));
    if (answer.strict)
        tenon_draft_set(draft, tool, tooling->strict, json_true());
    tenon_draft_set(draft, tool, tooling->schema,
                    tenon_verbatim(draft, answer.schema, strlen(answer.schema)));
    tenon_draft_insert(draft, tools, json_array_size(tools), tool);
    write_choice(draft, tooling, answer.name, is_shared);
    if (!thinking || tenon_draft_has_text(thinking, "type", "disabled"))
        return NULL;
    tenon_draft_fix(draft, (struct tenon_fixed){tooling->thinking, "{\"type\":\"disabled\"}"});
    return "thinking is turned off, since a forced tool does not allow it";
}

void tenon_refuse_tools(struct tenon_draft *draft, const struct tenon_tool_clash *clash)
{
    if (json_array_size(tenon_draft_get(draft->body, "tools")) > 0 && !tenon_draft_holds(draft, clash->none))
        tenon_draft_fail(
            draft, "this model cannot call the request body's tools while its answer is held to a format: "
                   "let it call them first and then ask without them, or use the method 'prompt'");
}
