#include "system/limits/strain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "support/test.h"
#include "tenon/gen/read.h"

/* ASan takes terabytes of addresses, and neither it nor an unoptimised build is what the limits are for. */
#if TENON_UNDER_ASAN || !defined(__OPTIMIZE__)
#define SECONDS 100
#define ADDRESSES RLIM_INFINITY
#else
#define SECONDS 5
#define ADDRESSES ((rlim_t)1 << 30)
#endif

static void add_turn(struct text *text, const char *pattern, const char *end, unsigned long turn)
{
    for (; pattern < end; pattern++) {
        if (*pattern == '%' || *pattern == '@')
            text_printf(text, "%lu", turn + (*pattern == '@'));
        else
            text_append(text, *pattern == '\'' ? "\"" : pattern, 1);
    }
}

struct tenon_string expand(struct arena *arena, const char *pattern)
{
    struct text text = text_new(arena);

    for (const char *open; (open = strchr(pattern, '<')); pattern = strchr(open, '>') + 1) {
        char *colon;
        unsigned long count = strtoul(open + 1, &colon, 10);
        const char *close = strchr(colon, '>');

        add_turn(&text, pattern, open, 0);
        for (unsigned long turn = 0; turn < count; turn++)
            add_turn(&text, colon + 1, close, turn);
    }
    add_turn(&text, pattern, pattern + strlen(pattern), 0);
    return text_string(&text);
}

static void set_limit(int resource, rlim_t value)
{
    struct rlimit limit;

    assert_int_equal(getrlimit(resource, &limit), 0);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    assert_int_equal(setrlimit(resource, &limit), 0);
}

void start_allowance(void)
{
    struct rusage usage;

    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_AS, ADDRESSES);
    set_limit(RLIMIT_CPU, (rlim_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 1 + SECONDS));
}

void expect_in_time(struct sandbox *box, int status, const char *command, const char *text)
{
    start_allowance();
    expect_exit(
        box, status,
        arena_printf(
            &box->arena,
            "(ulimit -S -t %d; %s) > all 2> errors; status=$?; head -q -c 20000 errors all; exit $status",
            SECONDS, command));
    expect_mention(box->out, text);
}

bool includes_slow_cases(void)
{
    return getenv("SLOW_CASES") != NULL;
}
