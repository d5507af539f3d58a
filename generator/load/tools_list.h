/* Lists of tools, in the forms of OpenAI, Anthropic, Gemini, Bedrock and MCP. */
#ifndef GENERATOR_LOAD_TOOLS_LIST_H
#define GENERATOR_LOAD_TOOLS_LIST_H

#include "load/definition.h"

struct listed_tool {
    struct tool tool;
    const struct node *arguments; /* a schema, also for a tool that takes none */
    const struct node *output;    /* a schema, or NULL */
};

typedef LIST(struct listed_tool) listed_tools;

bool is_tools_list(struct arena *arena, const struct node *document);

/* A provider's built-in tools are left out. What is neither one of those nor a function is an error. */
listed_tools read_tools_list(struct diagnostics *diagnostics, const struct node *document);

#endif
