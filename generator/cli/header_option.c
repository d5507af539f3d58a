#include "cli/header_option.h"

#include <stdlib.h>
#include <string.h>

#include "cli/request_options.h"
#include "support/text.h"

enum {
    MAX_FILE_BYTES = 64 << 10
};

/* Replaces each ${NAME}. NULL after an error. */
static const char *expand(struct invocation *invocation, const char *header)
{
    struct text text = text_new(invocation->arena);

    for (const char *mark; (mark = strstr(header, "${")) != NULL;) {
        const char *start = mark + strlen("${"), *end = strchr(start, '}');
        const char *name = end ? arena_printf(invocation->arena, "%.*s", (int)(end - start), start) : NULL;
        const char *value = name ? getenv(name) : NULL;

        if (!value || !*value) {
            if (name)
                usage_error(invocation, "--header needs the variable %s: set and export it", name);
            else
                usage_error(invocation, "--header has a '${' that no '}' closes");
            return NULL;
        }
        text_append(&text, header, (size_t)(mark - header));
        text_add(&text, value);
        header = end + 1;
    }
    text_add(&text, header);
    return text.data;
}

static bool read_header_file(struct invocation *invocation, const char *path, word_list *headers)
{
    if (strcmp(path, "-") == 0) {
        usage_error(invocation, "--header reads a file, not standard input: give its path");
        return false;
    }

    const char *text = read_text_file(invocation, path, MAX_FILE_BYTES);

    for (const char *line = text; line && *(line += strspn(line, " \t\r\n"));) {
        size_t size = strcspn(line, "\r\n");

        LIST_PUSH(invocation->arena, *headers, arena_printf(invocation->arena, "%.*s", (int)size, line));
        line += size;
    }
    return text != NULL;
}

static bool read_header(struct invocation *invocation, const char *header, word_list *plain,
                        word_list *secret)
{
    if (*header == '@')
        return read_header_file(invocation, header + 1, secret);
    if (strstr(header, "${")) {
        header = expand(invocation, header);
        LIST_PUSH(invocation->arena, *secret, header);
        return header != NULL;
    }
    if (tenon_header_is_credential(header)) {
        usage_error(invocation, "a --header holds a credential, and other users can read an argument list: "
                                "write 'Name: ${VARIABLE}' in single quotes, or give @FILE");
        return false;
    }
    LIST_PUSH(invocation->arena, *plain, header);
    return true;
}

bool read_header_options(struct invocation *invocation, struct tenon_client *client)
{
    word_list given = option_values(invocation, "--header"), plain = {0}, secret = {0};

    for (size_t i = 0; i < given.count; i++)
        if (!read_header(invocation, given.items[i], &plain, &secret))
            return false;
    LIST_PUSH(invocation->arena, plain, NULL);
    LIST_PUSH(invocation->arena, secret, NULL);
    client->headers = plain.items;
    client->secret_headers = secret.items;
    return true;
}
