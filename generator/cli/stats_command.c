#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/report_option.h"
#include "support/file.h"
#include "support/print_json.h"
#include "tools/stats/report.h"

enum {
    USUAL_WIDTH = 80,
    LEAST_WIDTH = 32
};

static void warn_of_skips(struct diagnostics *diagnostics, const struct summary *summary)
{
    for (size_t i = 0; i < summary->named_skips.count; i++) {
        const struct skip *skip = &summary->named_skips.items[i];

        report_warning(diagnostics, (struct span){0}, "skipped-line", "skipped %s:%" PRIu64 ": %s",
                       skip->file, skip->line, skip->reason);
    }
    if (summary->skipped > summary->named_skips.count)
        report_warning(diagnostics, (struct span){0}, "skipped-line", "skipped %" PRIu64 " more",
                       summary->skipped - summary->named_skips.count);
}

static const struct summary *read_logs(struct invocation *invocation)
{
    struct summary *summary = new_summary(invocation->arena);
    bool is_read = true;

    for (size_t i = 0; is_read && i < invocation->operands.count; i++)
        is_read = add_log(invocation->diagnostics, invocation->operands.items[i], summary);
    finish_summary(summary);
    if (!is_read)
        return NULL;
    warn_of_skips(invocation->diagnostics, summary);
    if (summary->skipped == 0 || attempts_of(&summary->total) > 0)
        return summary;
    report_error(invocation->diagnostics, (struct span){0}, "not-a-log", "no line is an attempt");
    report_note(
        invocation->diagnostics, (struct span){0},
        "give a file that 'tenon ask --log' wrote; for a compressed one, 'zcat FILE | tenon stats -'");
    return NULL;
}

static size_t screen_width(void)
{
    const char *columns = getenv("COLUMNS");
    long width = columns ? strtol(columns, NULL, 10) : 0;
    struct winsize window;

    if (width <= 0)
        width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : USUAL_WIDTH;
    return width < LEAST_WIDTH ? LEAST_WIDTH : (size_t)width;
}

static enum exit_status print(struct tenon_string report)
{
    return fputs(report.data, stdout) >= 0 ? EXIT_YES : EXIT_NO_ANSWER;
}

static enum exit_status run_stats(struct invocation *invocation)
{
    const char *page_path = option_value(invocation, "--html");
    bool as_json = has_option(invocation, "--json"), prints_page = page_path && strcmp(page_path, "-") == 0;

    if (as_json && prints_page)
        return usage_error(invocation, "--json and '--html -' cannot share standard output");
    if (!prints_page && !check_report_option(invocation, "--html"))
        return EXIT_NO_ANSWER;

    const struct summary *summary = read_logs(invocation);

    if (!summary)
        return EXIT_NO_ANSWER;
    if (prints_page)
        return print(summary_as_page(summary));
    if (page_path &&
        !replace_files(invocation->diagnostics,
                       &(struct output_file){.path = page_path, .text = summary_as_page(summary)}, 1))
        return EXIT_NO_ANSWER;
    if (as_json)
        return print_json(stdout, summary_as_json(summary).data) ? EXIT_YES : EXIT_NO_ANSWER;
    return print(summary_as_table(summary, screen_width()));
}

const struct command stats_command = {
    .name = "stats",
    .operands = "LOG...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "sum up logs: acceptance, failures, time and cost",
    .details =
        "A LOG is what 'tenon ask --log' or a client's log_path wrote. Lines that cannot be read are\n"
        "counted and named, and the rest still count. Figures are given in all, and by contract, version,\n"
        "prompt digest, route, model and release.",
    .options =
        (const struct option[]){
            {.name = "--json", .help = "print one JSON object in place of the tables"},
            {.name = "--html", .value = "FILE", .help = "also write a page with charts", .dash = DASH_PRINTS},
            {0}},
    .examples = "tenon stats calls.jsonl\n"
                "zcat calls-*.jsonl.gz | tenon stats - --html calls.html",
    .run = run_stats,
};
