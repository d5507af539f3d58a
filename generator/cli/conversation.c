#include "cli/conversation.h"

#include <stdlib.h>
#include <string.h>

#include "cli/definition_operand.h"
#include "cli/request_options.h"
#include "driver/compile_module.h"
#include "support/file.h"

#define MAX_CONVERSATION_BYTES ((size_t)1 << 30)

static void choose_tool(struct tenon_chat *chat, const char *choice)
{
    if (strcmp(choice, "none") == 0)
        tenon_chat_conclude(chat);
    else if (strcmp(choice, "auto") != 0)
        tenon_chat_require(chat, strcmp(choice, "required") == 0 ? NULL : choice);
}

static bool offer_tools(struct invocation *invocation, struct conversation *conversation)
{
    const char *choice = option_value(invocation, "--tool-choice");

    if (!has_option(invocation, "--tools")) {
        if (choice)
            usage_error(invocation, "--tool-choice needs --tools");
        return !choice;
    }

    struct load_options options;

    /* No route is insisted on, since a tool that the route cannot say is still offered, as a hint. */
    if (!read_load_options(invocation, &options) ||
        !(conversation->tools = compile_toolset(invocation->diagnostics, option_value(invocation, "--tools"),
                                                &options, TENON_ROUTE_NONE)))
        return false;
    tenon_chat_offer(conversation->chat, conversation->tools);
    choose_tool(conversation->chat, choice ? choice : "auto");
    return true;
}

/* An empty file is a conversation that has not begun. */
static bool read_earlier_turns(struct invocation *invocation, struct tenon_chat *chat)
{
    const char *path = option_value(invocation, "--conversation");
    struct arena passing = {0};

    if (!path)
        return true;

    const struct source *saved =
        read_file(invocation->diagnostics, path,
                  (struct read_options){.limit = MAX_CONVERSATION_BYTES, .arena = &passing});
    bool is_open =
        saved && (saved->text.size == 0 || tenon_chat_open(chat, saved->text.data, saved->text.size));

    if (saved && !is_open)
        report_error(invocation->diagnostics, (struct span){0}, "bad-conversation", "%s: %s",
                     file_label(path), tenon_chat_report(chat)->error.message);
    arena_free(&passing);
    return is_open;
}

/* Only a file's own name is sent, since its folders are no business of the provider's. */
static bool attach(struct invocation *invocation, struct tenon_chat *chat, const char *path)
{
    struct arena passing = {0};
    const struct source *file =
        read_file(invocation->diagnostics, path,
                  (struct read_options){.limit = TENON_MAX_ATTACHMENT_BYTES, .raw = true, .arena = &passing});
    const char *slash = strrchr(path, '/');

    if (file)
        tenon_chat_attach(chat,
                          names_standard_input(path) ? NULL
                          : slash                    ? slash + 1
                                                     : path,
                          file->text.data, file->text.size);
    arena_free(&passing);
    return file != NULL;
}

bool open_conversation(struct invocation *invocation, struct conversation *conversation,
                       struct tenon_client *client, enum tenon_route route, const char *prompt)
{
    struct tenon_chat *chat = tenon_chat_new(client, route, option_value(invocation, "--model"));
    word_list attachments = option_values(invocation, "--attach");

    *conversation = (struct conversation){.chat = chat};
    if (!read_prompt(invocation, &prompt) || !read_earlier_turns(invocation, chat) ||
        !offer_tools(invocation, conversation))
        return false;
    if (has_option(invocation, "--system"))
        tenon_chat_instruct(chat, option_value(invocation, "--system"));
    for (size_t i = 0; i < attachments.count; i++)
        if (!attach(invocation, chat, attachments.items[i]))
            return false;
    if (prompt && *prompt)
        tenon_chat_say(chat, prompt);
    return true;
}

bool save_conversation(struct invocation *invocation, const struct conversation *conversation)
{
    const char *path = option_value(invocation, "--conversation");
    struct tenon_error error;
    char *json = path ? tenon_chat_save(conversation->chat, &error) : NULL;
    bool is_saved = json && replace_file_durably(invocation->diagnostics, path,
                                                 string_of(arena_printf(invocation->arena, "%s\n", json)));

    if (path && !json)
        report_failure(invocation, "cannot-save", &error);
    free(json);
    return !path || is_saved;
}
