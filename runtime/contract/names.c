/* The words of records. */
#include <string.h>

#include "generation.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const char *const modes[] = {NULL,        "strict_schema", "grammar",   "forced_tool",
                                    "json_mode", "unconstrained", "token_mask"};
static const char *const reasons[] = {
    NULL, "stop", "refusal", "length", "content_filter", "provider_error", "no_output", "stopped_early"};

/* These two are in the order of their bits. */
static const char *const capabilities[] = {"schema",       "grammar",      "json_mode",   "stream",
                                           "tools",        "strict_tools", "forced_tool", "tools_with_format",
                                           "lifted_limits"};
static const struct drift_words {
    const char *name, *meaning;
} drifts[] = {
    {"contract", "the contract was changed, or bound for another request, definition or version"},
    {"schema", "the definition's schema is not the one that was bound"},
    {"rules", "the definition's rules or limits are not those that were bound"},
    {"evidence", "the evidence manifest is not the one that was bound"},
    {"generation", "the generation is not the one that was judged"},
    {"hooks", "the verdict was reached with other hooks, or with other checks left out"},
    {"receipt", "the receipt does not say what the replay found"},
    {"signature", "the receipt was not signed as it stands, or not with this key"},
    {"signer", "the receipt is signed, but without the signer's public key anyone could have made it"},
    {"edition",
     "the receipt is of an earlier edition, which read definitions otherwise; 'tenon verify' replays it"},
};

static size_t index_of(const char *const *words, size_t count, const char *word)
{
    for (size_t i = 1; word && i < count; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return 0;
}

const char *tenon_decoding_mode_name(enum tenon_decoding_mode mode)
{
    return (size_t)mode < COUNT_OF(modes) ? modes[mode] : NULL;
}

const char *tenon_finish_reason_name(enum tenon_finish_reason reason)
{
    return (size_t)reason < COUNT_OF(reasons) ? reasons[reason] : NULL;
}

enum tenon_decoding_mode tenon_decoding_mode_named(const char *name)
{
    return (enum tenon_decoding_mode)index_of(modes, COUNT_OF(modes), name);
}

enum tenon_finish_reason tenon_finish_reason_named(const char *name)
{
    return (enum tenon_finish_reason)index_of(reasons, COUNT_OF(reasons), name);
}

const char *tenon_capability_name(enum tenon_capability capability)
{
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (capability == 1u << i)
            return capabilities[i];
    return NULL;
}

unsigned tenon_capability_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (strcmp(capabilities[i], name) == 0)
            return 1u << i;
    return 0;
}

bool tenon_decoding_is_strict(enum tenon_decoding_mode mode)
{
    return mode == TENON_DECODING_STRICT_SCHEMA || mode == TENON_DECODING_GRAMMAR ||
           mode == TENON_DECODING_TOKEN_MASK;
}

static struct drift_words words_of(enum tenon_drift drift)
{
    for (size_t i = 0; i < COUNT_OF(drifts); i++)
        if (drift == 1u << i)
            return drifts[i];
    return (struct drift_words){NULL, NULL};
}

const char *tenon_drift_name(enum tenon_drift drift)
{
    return words_of(drift).name;
}

const char *tenon_drift_meaning(enum tenon_drift drift)
{
    return words_of(drift).meaning;
}
