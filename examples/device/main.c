/*
 * A lamp that takes commands from a model, with no heap. It runs as it is on a Cortex-M4: see
 * docs/guides/device.md.
 */
#include <stdio.h>
#include <string.h>

#include "command.h"

static unsigned char memory[COMMAND_MEMORY_MAX];

static void obey(const struct command *command)
{
    for (size_t i = 0; i < command->steps.count; i++) {
        const struct command_step *step = &command->steps.items[i];

        printf("%s %s to %d%% after %d ms\n", command_action_to_text(command->action), step->room.data,
               step->level, step->delay_ms);
    }
}

static void receive(enum tenon_route route, const char *answer)
{
    struct tenon_parser parser;
    struct command command;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.route = route;
    if (command_parse(&parser, answer, strlen(answer), &command) == TENON_ACCEPTED)
        obey(&command);
    for (size_t i = 0; i < parser.violation_count; i++)
        printf("refused \"%s\": %s\n", parser.violations[i].path, parser.violations[i].message);
}

int main(void)
{
    receive(TENON_ROUTE_NONE, "{\"action\": \"fade\", \"steps\": [{\"room\": \"hall\", \"level\": 20}, "
                              "{\"room\": \"caf\\u00e9\", \"level\": 0, \"delay_ms\": 1.5e3}]}");

    /* OpenAI's models write null for a member that they leave out. */
    receive(TENON_ROUTE_OPENAI_CHAT, "{\"action\": \"set\", \"scene\": null, \"steps\": "
                                     "[{\"room\": \"porch\", \"level\": 100, \"delay_ms\": null}]}");

    receive(TENON_ROUTE_NONE, "{\"action\": \"set\", \"steps\": [{\"room\": \"\", \"level\": 300}]}");
    receive(TENON_ROUTE_NONE, "{\"action\": \"strobe\", \"steps\": []}");
    receive(TENON_ROUTE_NONE, "{\"action\": \"set\", \"steps\": [{\"room\": \"hall\", \"level\": 1");
    return 0;
}
