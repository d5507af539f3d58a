/*
 * An assistant for a house. For each wish the model must call a tool, and it ends with a typed report. No
 * tool checks its arguments: a call that breaks home.yaml never gets here.
 *
 *     main URL ROUTE MODEL WISH...
 */
#include <stdarg.h>

#include "home.h"
#include "report.h"
#include "tenon/client.h"

static void answer(struct tenon_chat *chat, const struct home_call *call, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static void answer(struct tenon_chat *chat, const struct home_call *call, const char *format, ...)
{
    char result[80];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(result, sizeof result, format, arguments);
    va_end(arguments);
    printf("%s: %s\n", home_tools.tools[call->tag - 1].name, result);
    tenon_chat_answer(chat, call->id, result);
}

static void run(struct tenon_chat *chat, const struct home_call *call)
{
    switch (call->tag) {
    case HOME_DIM_LAMP:
        answer(chat, call, "the %s is at %" PRId64 "%%", home_dim_lamp_room_to_text(call->as.dim_lamp.room),
               call->as.dim_lamp.percent);
        break;
    case HOME_SET_ALARM:
        answer(chat, call, "the alarm rings at %02" PRId64 ":%02" PRId64, call->as.set_alarm.hour,
               call->as.set_alarm.minute);
        break;
    case HOME_READ_TEMPERATURE:
        answer(chat, call, "it is 19 degrees");
        break;
    case HOME_LOCK_DOOR:
        if (call->as.lock_door.door == HOME_LOCK_DOOR_DOOR_BACK)
            tenon_chat_fail(chat, call->id, "the back door is open, and cannot be locked");
        else
            answer(chat, call, "the front door is locked");
        break;
    }
}

/* Lets the model go on until it has called tools, which are then run, or has ended. */
static enum tenon_status take_turn(struct tenon_chat *chat, struct report *report)
{
    enum tenon_status status = report_next(chat, report);
    struct home_call call;

    while (home_take_call(chat, &call))
        run(chat, &call);
    return status;
}

static enum tenon_status serve(struct tenon_chat *chat, char **wishes, struct report *report)
{
    enum tenon_status status = TENON_CALLED;

    tenon_chat_instruct(chat, "You look after a house. Call the tool that the user's wish needs.");
    tenon_chat_offer(chat, &home_tools);
    for (; *wishes && status == TENON_CALLED; wishes++) {
        tenon_chat_say(chat, *wishes);
        tenon_chat_require(chat, NULL);
        status = take_turn(chat, report);
    }
    if (status != TENON_CALLED)
        return status;
    tenon_chat_say(chat, "Report what you have done.");
    tenon_chat_conclude(chat);
    return take_turn(chat, report);
}

int main(int argc, char **argv)
{
    struct tenon_client client;
    struct report report;

    if (argc < 5) {
        fputs("usage: main URL ROUTE MODEL WISH...\n", stderr);
        return 2;
    }
    tenon_client_init(&client);
    client.url = argv[1];

    struct tenon_chat *chat = tenon_chat_new(&client, tenon_route_named(argv[2]), argv[3]);
    enum tenon_status status = serve(chat, argv + 4, &report);

    if (status == TENON_ACCEPTED)
        printf("%s: %s\n", report.all_done ? "done" : "not done", report.summary.data);
    else
        fprintf(stderr, "%s\n", tenon_chat_report(chat)->error.message);
    tenon_chat_free(chat);
    tenon_client_free(&client);
    return status == TENON_ACCEPTED ? 0 : 1;
}
