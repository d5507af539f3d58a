/* What a run of many asks adds to its log's lines, and takes back from them when it is run again. */
#ifndef GENERATOR_JOURNAL_H
#define GENERATOR_JOURNAL_H

#include "request/request.h"
#include "tools/many/outcomes.h"
#include "tools/many/tasks.h"

/* What every task is asked under. The client has a contract. */
struct setup {
    const struct tenon_protocol *protocol;
    struct tenon_client *client;
    enum tenon_route route;
    const char *model;
};

static inline struct tenon_question question_of(const struct setup *setup)
{
    return (struct tenon_question){setup->protocol, setup->route, setup->model, setup->client->request,
                                   .contract = setup->client->contract};
}

struct journal {
    struct diagnostics *diagnostics;
    const struct setup *setup;
    const char *setup_sha256, *instructions_sha256; /* the second may be NULL */
    struct shelf finished;                          /* the last lines of asks, by task */
};

/* Reads the client's log, if it is a file that is there. False after an error. Close the journal either way.
 */
bool open_journal(struct diagnostics *diagnostics, const struct setup *setup, struct journal *journal);
void close_journal(struct journal *journal);

/* Says on an attempt's line which task it is for, and on the last how it scores. */
void annotate_line(struct arena *arena, const struct journal *journal, const struct task *task,
                   const struct tenon_attempt *attempt, struct tenon_log_line *line);

/* Prints the task's outcome if the log has it, and logs its score again if that is another now. */
bool recall_task(struct journal *journal, const struct task *task, struct outcomes *outcomes);

#endif
