/* The token cap, the temperature, streaming, and what a route must be told in order to behave. */
#include "request/sections.h"
#include "tenon/gen/number.h"

/* Every way in which a body may spell a cap. */
static const char *const cap_paths[] = {
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "max_new_tokens",
    "maxTokens",
    "maxOutputTokens",
    "n_predict",
    "num_predict",
    "options.num_predict",
    "options.max_tokens",
    "generationConfig.maxOutputTokens",
    "generationConfig.max_output_tokens",
    "inferenceConfig.maxTokens",
    "additionalModelRequestFields.max_tokens",
    NULL,
};

/* NULL if the body has no cap. */
static json_t *find_cap(struct tenon_draft *draft)
{
    const char *found = NULL;

    for (const char *const *path = cap_paths; *path; path++) {
        json_t *cap = tenon_draft_get(draft->body, *path);

        if (cap && found && !json_equal(cap, tenon_draft_get(draft->body, found)))
            tenon_draft_fail(draft, "the request body's '%s' and '%s' disagree: keep one", found, *path);
        found = cap ? *path : found;
    }
    return found ? tenon_draft_get(draft->body, found) : NULL;
}

static const char *cap_path(const struct tenon_draft *draft, const struct tenon_wording *wording)
{
    bool keeps_older = wording->older_max_tokens && tenon_draft_get(draft->body, wording->older_max_tokens) &&
                       !tenon_draft_get(draft->body, wording->max_tokens);

    return keeps_older ? wording->older_max_tokens : wording->max_tokens;
}

/* Leaves at most one cap, where the route looks for it. */
static void write_cap(struct tenon_draft *draft, const struct tenon_wording *wording, uint32_t wish,
                      uint32_t fallback)
{
    const char *path = cap_path(draft, wording);
    json_t *own = wish ? NULL : find_cap(draft);
    /* Thinking spends the cap, which must be above its budget. */
    json_int_t thinking = json_integer_value(tenon_draft_get(draft->body, "thinking.budget_tokens"));

    if (own)
        tenon_draft_set(draft, draft->body, path, json_incref(own));
    else if (wish || wording->needs_max_tokens)
        tenon_draft_set(draft, draft->body, path, json_integer(wish ? wish : fallback + thinking));
    for (const char *const *other = cap_paths; *other; other++)
        if (strcmp(*other, path) != 0)
            tenon_draft_erase(draft->body, *other);
}

static void write_default(struct tenon_draft *draft, struct tenon_fixed fixed)
{
    if (fixed.path && !tenon_draft_get(draft->body, fixed.path))
        tenon_draft_fix(draft, fixed);
}

static void write_temperature(struct tenon_draft *draft, const struct tenon_question *question,
                              const struct tenon_plan *plan)
{
    const struct tenon_wording *wording = tenon_provider_of(question->route, NULL)->wording;
    double temperature = question->options.temperature;
    char text[TENON_NUMBER_TEXT_MAX];

    if (!plan->takes_temperature)
        tenon_draft_fail(draft, "%s takes no temperature: leave it out", question->model);
    /* The core writes the shortest digits, where jansson would write seventeen. */
    if (temperature >= 0 && temperature <= wording->max_temperature)
        tenon_draft_set(draft, draft->body, wording->temperature,
                        tenon_verbatim(text, tenon_double_to_text(temperature, text)));
    else
        tenon_draft_fail(draft, "the temperature on the route %s must be from 0 to %g",
                         tenon_route_name(question->route), wording->max_temperature);
}

void tenon_write_settings(struct tenon_draft *draft, const struct tenon_question *question,
                          const struct tenon_plan *plan)
{
    const struct tenon_wording *wording = tenon_provider_of(question->route, NULL)->wording;
    const struct tenon_request_options *options = &question->options;

    if (options->body || options->max_tokens || wording->needs_max_tokens)
        write_cap(draft, wording, options->max_tokens, plan->default_max_tokens);
    if (options->has_temperature)
        write_temperature(draft, question, plan);
    if (options->stream)
        tenon_draft_fix(draft, wording->streamed);
    if (tenon_draft_holds(draft, wording->streamed))
        write_default(draft, wording->streamed_usage);
    for (size_t i = 0; i < sizeof wording->defaults / sizeof wording->defaults[0]; i++)
        write_default(draft, wording->defaults[i]);
}
