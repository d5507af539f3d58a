#include "tools/corpus/junit.h"

#include <string.h>

#include "support/printable.h"

/* XML cannot hold most control characters even as references, so they are spelt out first. */
static void add_attribute(struct text *text, const char *name, const char *value)
{
    text_printf(text, " %s=\"", name);
    for (const char *at = printable(text->arena, value); *at; at++) {
        if (strchr("&<>\"", *at))
            text_printf(text, "&#%d;", *at);
        else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0)
            at += 2;
        else
            text_add_char(text, *at);
    }
    text_add_char(text, '"');
}

struct tenon_string junit_report(struct arena *arena, const char *name, const case_list *cases,
                                 const char *const *failures)
{
    struct text text = text_new(arena);
    size_t failure_count = 0;

    for (size_t i = 0; i < cases->count; i++)
        failure_count += failures[i] != NULL;
    text_add(&text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite");
    add_attribute(&text, "name", name);
    text_printf(&text, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", cases->count, failure_count);
    for (size_t i = 0; i < cases->count; i++) {
        const struct stored_case *stored = &cases->items[i];

        text_add(&text, "  <testcase");
        add_attribute(&text, "classname", name);
        add_attribute(&text, "name",
                      arena_printf(arena, "%s%s%s", case_place(arena, stored), stored->about ? " " : "",
                                   stored->about ? stored->about : ""));
        if (failures[i]) {
            text_add(&text, "><failure");
            add_attribute(&text, "message", failures[i]);
        }
        text_add(&text, failures[i] ? "/></testcase>\n" : "/>\n");
    }
    text_add(&text, "</testsuite>\n");
    return text_string(&text);
}
