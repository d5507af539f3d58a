#include "cli/report_option.h"

#include "support/file.h"
#include "support/path.h"

static bool holds_other_than_markup(struct arena *arena, const char *path)
{
    struct diagnostics ignored = {.arena = arena};

    if (!is_regular_file(path))
        return false;

    const struct source *start = read_file(&ignored, path, (struct read_options){.limit = 16, .cuts = true});

    return !start || (start->text.size > 0 && start->text.data[0] != '<');
}

bool check_report_option(struct invocation *invocation, const char *name)
{
    const char *path = option_value(invocation, name);

    if (!path || !holds_other_than_markup(invocation->arena, path))
        return true;
    usage_error(invocation, "%s would replace '%s', which is no report; give the report another name", name,
                path);
    return false;
}
