/* Reads when a provider wants to be tried again. */
#include <strings.h>
#include <time.h>

#include "envelope/notes.h"
#include "libcurl.h"
#include "tenon/gen/read.h"

#define LONGEST_DELAY 1e12

/* strtod would follow the locale. */
bool tenon_advise_delay(struct tenon_retry_advice *advice, const char *text, uint64_t unit_ms)
{
    double units = 0, place = 1;

    if (!tenon_is_digit(*text))
        return false;
    for (; tenon_is_digit(*text); text++)
        units = units < LONGEST_DELAY ? units * 10 + (*text - '0') : units;
    for (text += *text == '.'; tenon_is_digit(*text); text++) {
        place /= 10;
        units += place * (*text - '0');
    }
    advice->delay_ms = (uint64_t)(units * (double)unit_ms + 0.5);
    advice->delay_ms += advice->delay_ms == 0;
    return true;
}

static void advise_date(struct tenon_retry_advice *advice, const char *text)
{
    time_t date = tenon_libcurl()->getdate(text, NULL), now = time(NULL);

    if (date > now)
        advice->delay_ms = (uint64_t)(date - now) * 1000;
}

bool tenon_status_may_pass(uint64_t http_status)
{
    return http_status == 408 || http_status == 409 || http_status == 429 || http_status >= 500;
}

/* A status as a number or a string; 0 for anything else. */
static uint64_t status_in(const struct tenon_span *kind)
{
    struct tenon_span digits = *kind;
    uint64_t status = 0;

    if (tenon_span_has_type(kind, '"')) {
        digits.text++;
        digits.size -= 2;
    }
    return digits.size == 3 && tenon_span_count(&digits, &status) && status >= 400 && status < 600 ? status
                                                                                                   : 0;
}

static bool is_among(const struct tenon_span *kind, const char *const *words)
{
    while (*words && !tenon_span_is(kind, *words))
        words++;
    return *words != NULL;
}

bool tenon_advise_by_kind(struct tenon_retry_advice *advice, const struct tenon_span *kind)
{
    static const char *const throttling[] = {/* OpenAI */
                                             "rate_limit_exceeded", "too_many_requests",
                                             "server_is_overloaded",
                                             /* Anthropic */
                                             "rate_limit_error", "overloaded_error",
                                             /* Google and Bedrock */
                                             "RESOURCE_EXHAUSTED", "throttlingException", NULL};
    static const char *const passing[] = {/* OpenAI and Anthropic */
                                          "server_error", "api_error", "timeout_error",
                                          "schema_enforcement_failed",
                                          /* Google */
                                          "INTERNAL", "UNAVAILABLE", "DEADLINE_EXCEEDED",
                                          /* Bedrock */
                                          "internalServerException", "serviceUnavailableException",
                                          "modelTimeoutException", "modelStreamErrorException", NULL};
    uint64_t status = kind ? status_in(kind) : 0;

    if (status)
        advice->error_passes = tenon_status_may_pass(status);
    advice->is_throttled = advice->is_throttled || status == 429 || is_among(kind, throttling);
    advice->error_passes = advice->error_passes || is_among(kind, throttling) || is_among(kind, passing);
    return status != 0;
}

void tenon_advise_by_header(struct tenon_retry_advice *advice, const char *name, const char *value)
{
    if (strcasecmp(name, "x-should-retry") == 0 && strcmp(value, "true") == 0)
        advice->verdict = TENON_ADVICE_RETRY;
    else if (strcasecmp(name, "x-should-retry") == 0 && strcmp(value, "false") == 0)
        advice->verdict = TENON_ADVICE_GIVE_UP;
    else if (strcasecmp(name, "retry-after-ms") == 0)
        advice->delay_is_precise = tenon_advise_delay(advice, value, 1);
    else if (strcasecmp(name, "retry-after") == 0 && !advice->delay_is_precise &&
             !tenon_advise_delay(advice, value, 1000))
        advise_date(advice, value);
}
