/* Runs PROGRAM TOOL for each call, with no shell: the arguments on its input, the result on its output. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/conversation.h"
#include "cli/request_options.h"

extern char **environ;

enum {
    POLL_MS = 50
};

struct run {
    struct waiting *waiting;
    uint64_t deadline_ms;
    size_t max_result_bytes;

    pid_t child;
    int input, output; /* our ends; -1 once closed */
    struct tenon_string unsent;
    struct text result;
    int status;
    bool has_ended, is_interrupted;
};

static uint64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

/* Our end does not block, and neither is inherited as it is. */
static bool open_pipe(int *ours, int *theirs, bool we_write)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return fcntl(*ours, F_SETFD, FD_CLOEXEC) == 0 && fcntl(*theirs, F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

/* The program gets the signals that tenon blocks or ignores for its own sake. Returns 0 or an errno. */
static int spawn(struct run *run, const char *const *arguments, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t ignored;

    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setsigmask(&attributes, &run->waiting->mask_before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    int error =
        posix_spawnp(&run->child, arguments[0], &actions, &attributes, (char *const *)arguments, environ);

    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Returns 0 or an errno. */
static int start(struct run *run, const char *program, const char *tool)
{
    int input = -1, output = -1;
    int error = open_pipe(&run->input, &input, true) && open_pipe(&run->output, &output, false)
                    ? spawn(run, (const char *const[]){program, tool, NULL}, input, output)
                    : errno;

    close_end(&input);
    close_end(&output);
    return error;
}

/* A program need not read its arguments. */
static void send_arguments(struct run *run)
{
    ssize_t written = run->input < 0 ? 0 : write(run->input, run->unsent.data, run->unsent.size);

    if (written > 0)
        run->unsent = (struct tenon_string){run->unsent.data + written, run->unsent.size - (size_t)written};
    if (run->unsent.size == 0 || (written < 0 && errno != EAGAIN))
        close_end(&run->input);
}

static void take_result(struct run *run)
{
    char bytes[1 << 14];
    ssize_t size = -1;

    while (run->output >= 0 && run->result.size <= run->max_result_bytes &&
           (size = read(run->output, bytes, sizeof bytes)) > 0)
        text_append(&run->result, bytes, (size_t)size);
    if (size == 0)
        close_end(&run->output);
}

static bool may_go_on(struct run *run)
{
    run->is_interrupted = run->is_interrupted || was_interrupted(run->waiting);
    return !run->is_interrupted && now_ms() <= run->deadline_ms && run->result.size <= run->max_result_bytes;
}

/* Until the program ends, and not its output, which something that it has started may keep open. */
static void follow(struct run *run)
{
    while (!run->has_ended && may_go_on(run)) {
        struct pollfd ends[] = {{.fd = run->input, .events = POLLOUT}, {.fd = run->output, .events = POLLIN}};

        poll(ends, COUNT_OF(ends), run->output < 0 ? 1 : POLL_MS);
        run->has_ended = waitpid(run->child, &run->status, WNOHANG) != 0;
        send_arguments(run);
        take_result(run);
    }
    if (!run->has_ended) {
        kill(run->child, SIGKILL);
        waitpid(run->child, NULL, 0);
    }
}

/* A program that was ended may have done its work, so its call has a result too, and is never run again. */
static void give_result(struct tenon_chat *chat, const char *id, struct run *run)
{
    struct text *result = &run->result;

    if (result->size > 0 && result->data[result->size - 1] == '\n')
        text_truncate(result, result->size - 1);
    if (run->result.size > run->max_result_bytes)
        tenon_chat_fail(chat, id, "the tool's result is too large");
    else if (!run->has_ended)
        tenon_chat_fail(chat, id, "the tool was stopped before it had finished");
    else if (strlen(result->data) < result->size)
        tenon_chat_fail(chat, id, "the tool's result is not text");
    else if (WIFEXITED(run->status) && WEXITSTATUS(run->status) == 0)
        tenon_chat_answer(chat, id, result->data);
    else if (result->size > 0)
        tenon_chat_fail(chat, id, result->data);
    else if (WIFEXITED(run->status))
        tenon_chat_fail(
            chat, id,
            arena_printf(result->arena, "the tool failed with exit status %d", WEXITSTATUS(run->status)));
    else
        tenon_chat_fail(
            chat, id, arena_printf(result->arena, "the tool was ended by signal %d", WTERMSIG(run->status)));
}

static void report_cannot_run(struct invocation *invocation, const char *program, int error)
{
    report_error(invocation->diagnostics, (struct span){0}, "cannot-run", "cannot run '%s': %s", program,
                 strerror(error));
}

bool check_tool_program(struct invocation *invocation)
{
    const char *program = option_value(invocation, "--run");

    if (!program || !strchr(program, '/') || access(program, X_OK) == 0)
        return true;
    report_cannot_run(invocation, program, errno);
    return false;
}

static bool run_call(struct invocation *invocation, struct conversation *conversation, struct run *run,
                     const char *tool, const char *id)
{
    const char *program = option_value(invocation, "--run");
    void (*on_broken_pipe)(int) = signal(SIGPIPE, SIG_IGN);
    int error = start(run, program, tool);

    if (error) {
        report_cannot_run(invocation, program, error);
    } else {
        follow(run);
        give_result(conversation->chat, id, run);
        conversation->has_run_tools = true;
    }
    close_end(&run->input);
    close_end(&run->output);
    signal(SIGPIPE, on_broken_pipe);
    return !error;
}

static size_t size_of_largest(const struct tenon_toolset *toolset)
{
    size_t size = 1;

    for (size_t i = 0; i < toolset->count; i++)
        size = toolset->tools[i].protocol->definition->size > size
                   ? toolset->tools[i].protocol->definition->size
                   : size;
    return size;
}

bool run_calls(struct invocation *invocation, struct conversation *conversation, uint64_t most_ms,
               size_t max_result_bytes)
{
    struct arena *arena = invocation->arena;
    void *arguments = arena_alloc(arena, size_of_largest(conversation->tools), 1);
    struct run limits = {&conversation->waiting, most_ms < UINT64_MAX ? now_ms() + most_ms : most_ms,
                         max_result_bytes, .input = -1, .output = -1};
    const char *id;

    hide_waiting(&conversation->waiting);
    for (size_t tag; may_go_on(&limits) &&
                     (tag = tenon_chat_take_call(conversation->chat, conversation->tools, &id, arguments));) {
        const struct tenon_tool *tool = &conversation->tools->tools[tag - 1];
        const char *json = json_of_value(invocation, tool->protocol->definition->root, arguments);
        struct run run = limits;

        run.unsent = string_of(json ? arena_printf(arena, "%s\n", json) : "");
        run.result = text_new(arena);
        if (!json || !run_call(invocation, conversation, &run, tool->name, id))
            return false;
        limits.is_interrupted = run.is_interrupted;
    }
    if (limits.is_interrupted)
        tenon_chat_cancel(conversation->chat);
    return true;
}
