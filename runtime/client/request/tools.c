/* Declares tools, and says which must be called. The body's own must stay usable. */
#include "request/sections.h"
#include "sent.h"
#include "tenon/gen/shape.h"

struct declarer {
    struct tenon_draft *draft;
    const struct tenon_tooling *tooling;
    json_t *tools;
};

static json_t *find_declarations(struct tenon_draft *draft, const struct tenon_tooling *tooling)
{
    json_t *list = tenon_draft_list(draft, tooling->list);
    size_t index = 0;

    if (!tooling->group)
        return list;
    while (index < json_array_size(list) &&
           !json_is_array(tenon_draft_get(json_array_get(list, index), tooling->group)))
        index++;
    if (index == json_array_size(list))
        tenon_draft_append(draft, list, json_pack("{s:[]}", tooling->group));
    return tenon_draft_get(json_array_get(list, index), tooling->group);
}

/* Returns the declaration, which still lacks its schema. */
static json_t *declare(const struct declarer *declarer, const char *name, const char *description,
                       bool is_strict)
{
    const struct tenon_tooling *tooling = declarer->tooling;
    struct tenon_draft *draft = declarer->draft;

    tenon_draft_append(draft, declarer->tools, json_object());

    json_t *tool = json_array_get(declarer->tools, json_array_size(declarer->tools) - 1);

    if (tooling->kind.path)
        tenon_draft_set(draft, tool, tooling->kind.path,
                        tenon_verbatim(tooling->kind.json, strlen(tooling->kind.json)));
    tenon_draft_set(draft, tool, tooling->name, json_string(name));
    if (description && *description)
        tenon_draft_set(draft, tool, tooling->description, json_string(description));
    if (is_strict || tooling->always_states_strict)
        tenon_draft_set(draft, tool, tooling->strict, json_boolean(is_strict));
    return tool;
}

static void declare_offered(const struct declarer *declarer, const struct tenon_offered_tool *offered)
{
    const struct tenon_tooling *tooling = declarer->tooling;
    bool is_plain = tooling->plain_schema && offered->dialect.route == TENON_ROUTE_NONE;
    json_t *tool = declare(declarer, offered->name, offered->tool->description, offered->is_strict);

    /* Without arguments, Google's own language needs no schema, and so no filler. */
    if ((tenon_route_shapes(offered->dialect.route) & TENON_SHAPE_FILLER) &&
        tenon_needs_filler(offered->tool->protocol->definition->root))
        return;

    struct tenon_bytes room = {0};
    const char *schema = tenon_joined(&room, offered->dialect.schema, offered->dialect.pieces);

    if (room.failed)
        tenon_draft_fail_for_memory(declarer->draft);
    else
        tenon_draft_set(declarer->draft, tool, is_plain ? tooling->plain_schema : tooling->schema,
                        tooling->drops_references ? tenon_without_references(schema)
                                                  : tenon_verbatim(schema, strlen(schema)));
    tenon_bytes_free(&room);
}

/* All of them for NULL. */
static void declare_offering(const struct declarer *declarer, const struct tenon_offering *offering,
                             const struct tenon_tool *only)
{
    for (size_t i = 0; i < json_array_size(declarer->tools); i++) {
        const char *name =
            tenon_draft_text(tenon_draft_get(json_array_get(declarer->tools, i), declarer->tooling->name));

        if (name && tenon_offering_find(offering, name))
            tenon_draft_fail(declarer->draft, "the request body has its own tool named %s: rename one", name);
    }
    for (size_t i = 0; i < offering->count; i++)
        if (!only || offering->tools[i].tool == only)
            declare_offered(declarer, &offering->tools[i]);
}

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

/* Requires a call of that tool, or for NULL of any. Returns a notice, or NULL. */
static const char *require_call(struct tenon_draft *draft, const struct tenon_tooling *tooling,
                                const char *name)
{
    json_t *thinking = tooling->thinking ? tenon_draft_get(draft->body, tooling->thinking) : NULL;
    bool is_named = name && tooling->chosen_name;

    tenon_draft_erase(draft->body, tooling->choice);
    tenon_draft_fix(draft, is_named ? tooling->mark : tooling->some);
    if (is_named)
        tenon_draft_set(draft, draft->body, tooling->chosen_name,
                        json_pack(tooling->chooses_in_list ? "[s]" : "s", name));
    if (!thinking || tenon_draft_has_text(thinking, "type", "disabled"))
        return NULL;
    tenon_draft_fix(draft, (struct tenon_fixed){tooling->thinking, "{\"type\":\"disabled\"}"});
    return "thinking is turned off, since a forced tool does not allow it";
}

static const char *write_with_answer_tool(const struct declarer *declarer,
                                          const struct tenon_offering *offering,
                                          struct tenon_answer_tool answer)
{
    const struct tenon_tooling *tooling = declarer->tooling;
    struct tenon_draft *draft = declarer->draft;
    bool had_answer_tool = make_room(draft, tooling, declarer->tools, answer.name);
    bool may_call = offering->count > 0 && offering->choice != TENON_CHOICE_NONE;
    bool is_shared =
        json_array_size(declarer->tools) > 0 && offers_tools(draft, tooling, answer.name, had_answer_tool);

    if (tenon_offering_find(offering, answer.name))
        tenon_draft_fail(draft, "a tool is named %s, as the answer is: rename one", answer.name);
    if (may_call || tooling->chosen_name)
        declare_offering(declarer, offering, NULL);
    tenon_draft_set(draft, declare(declarer, answer.name, TENON_TOOL_DESCRIPTION, answer.strict),
                    tooling->schema, tenon_verbatim(answer.schema, strlen(answer.schema)));

    const char *notice = require_call(draft, tooling, is_shared || may_call ? NULL : answer.name);

    if (!may_call)
        tenon_draft_fix(draft, tooling->single);
    return notice;
}

/* Beside no format, a named tool would be read as the answer's. It is then offered alone, as where none can
 * be named. */
static const char *write_requirement(const struct declarer *declarer, const struct tenon_question *question,
                                     const struct tenon_plan *plan)
{
    const struct tenon_offering *offering = &question->offering;
    bool can_name = declarer->tooling->chosen_name && plan->carrier && !plan->tool_clash;

    if (!plan->can_require_tool) {
        tenon_draft_fail(declarer->draft,
                         "%s cannot be made to call a tool on the route %s: ask for the call in words",
                         question->model, tenon_route_name(question->route));
        return NULL;
    }
    declare_offering(declarer, offering, can_name ? NULL : offering->required);
    return require_call(declarer->draft, declarer->tooling, can_name ? tenon_required_name(offering) : NULL);
}

static void write_free_choice(const struct declarer *declarer, const struct tenon_question *question,
                              const struct tenon_plan *plan)
{
    const struct tenon_tooling *tooling = declarer->tooling;
    struct tenon_draft *draft = declarer->draft;

    declare_offering(declarer, &question->offering, NULL);
    if (question->offering.choice == TENON_CHOICE_NONE && tooling->none.path) {
        tenon_draft_erase(draft->body, tooling->choice);
        tenon_draft_fix(draft, tooling->none);
    } else if (plan->validates_calls && !tenon_draft_get(draft->body, tooling->choice)) {
        tenon_draft_fix(draft, tooling->validated);
    }
}

const char *tenon_write_tools(struct tenon_draft *draft, const struct tenon_question *question,
                              const struct tenon_plan *plan, struct tenon_answer_tool answer)
{
    const struct tenon_tooling *tooling = tenon_provider_of(question->route, NULL)->tooling;
    struct declarer declarer = {draft, tooling, find_declarations(draft, tooling)};
    const char *notice = NULL;

    if (answer.schema)
        notice = write_with_answer_tool(&declarer, &question->offering, answer);
    else if (question->offering.choice == TENON_CHOICE_REQUIRED)
        notice = write_requirement(&declarer, question, plan);
    else
        write_free_choice(&declarer, question, plan);
    if (tooling->most_tools && json_array_size(declarer.tools) > tooling->most_tools)
        tenon_draft_fail(draft, "the request has %zu tools, and the route %s takes %zu: offer fewer",
                         json_array_size(declarer.tools), tenon_route_name(question->route),
                         tooling->most_tools);
    return notice;
}

void tenon_refuse_tools(struct tenon_draft *draft, const struct tenon_tool_clash *clash)
{
    if (json_array_size(tenon_draft_get(draft->body, "tools")) > 0 && !tenon_draft_holds(draft, clash->none))
        tenon_draft_fail(
            draft, "this model cannot call the request body's tools while its answer is held to a format: "
                   "let it call them first and then ask without them, or use the method 'prompt'");
}
