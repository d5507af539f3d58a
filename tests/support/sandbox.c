#include "support/sandbox.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"
#include "support/test.h"
#include "support/texts.h"

int open_sandbox(void **state)
{
    struct sandbox *box = test_calloc(1, sizeof *box);

    *state = box;
    box->folder = mkdtemp(arena_printf(&box->arena, "/tmp/tenon-test-XXXXXX"));
    return box->folder ? 0 : -1;
}

int close_sandbox(void **state)
{
    struct sandbox *box = *state;
    int status = system(arena_printf(&box->arena, "rm -rf '%s'", box->folder));

    arena_free(&box->arena);
    test_free(box);
    return status;
}

void put_file(struct sandbox *box, const char *name, const char *text)
{
    struct diagnostics diagnostics = {.arena = &box->arena};
    struct output_file file = {arena_printf(&box->arena, "%s/%s", box->folder, name), string_of(text), false};

    assert_true(replace_files(&diagnostics, &file, 1));
}

const char *file_text(struct sandbox *box, const char *name)
{
    return text_of_file(&box->arena, arena_printf(&box->arena, "%s/%s", box->folder, name));
}

void expect_exit(struct sandbox *box, int status, const char *command)
{
    int result = system(
        arena_printf(&box->arena, "TOP=$PWD; tenon() { \"$TENON\" \"$@\"; }; cd '%s' && { %s\n} >.out 2>.err",
                     box->folder, command));

    box->out = file_text(box, ".out");
    box->err = file_text(box, ".err");
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status) {
        fprintf(stderr, "%s%s", box->out, box->err);
        fail_msg("expected exit %d, not %d, from: %s", status, WEXITSTATUS(result), command);
    }
}

/* Nothing is read until the command ends, so it must print no more than a terminal holds: a few KB. */
void expect_on_terminal(struct sandbox *box, int status, const char *command)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    const char *path =
        terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0 ? ptsname(terminal) : NULL;
    struct text shown = text_new(&box->arena);
    char bytes[1024];

    assert_non_null(path);
    expect_exit(box, status, arena_printf(&box->arena, "export TERM=xterm; (%s) >%s 2>&1", command, path));
    for (ssize_t size; (size = read(terminal, bytes, sizeof bytes)) > 0;)
        text_append(&shown, bytes, (size_t)size);
    close(terminal);
    box->out = shown.data;
}

void expect_mention(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected '%s' in: %s", part, text);
}
