/* The tool that carries an answer, and the caller's own tools, which must stay usable. */
#ifndef TENON_CLIENT_TOOLS_H
#define TENON_CLIENT_TOOLS_H

#include "request/draft.h"

struct tenon_answer_tool {
    const char *name, *schema;
    bool strict;
};

/* Adds the tool, and requires a call. Returns a notice, or NULL. */
const char *tenon_write_answer_tool(struct tenon_draft *draft, const struct tenon_tooling *tooling,
                                    struct tenon_answer_tool answer);

/* Fails the draft if it has tools that may be called. */
void tenon_refuse_tools(struct tenon_draft *draft, const struct tenon_tool_clash *clash);

#endif
