/* What closed values mean for those to come: which words are taken at a site, and which are listed for it. */
#ifndef TENON_MASK_FACTS_H
#define TENON_MASK_FACTS_H

#include "tenon/gen/number.h"
#include "trail.h"

/* A value, as values are compared. */
struct word {
    char kind;                /* '0' for a number; otherwise the first byte of its JSON */
    struct tenon_string text; /* a decoded string, a number, or a holder's normal form; empty for the rest */
};

enum fact_kind {
    FACT_PEER,     /* an item or key of the holder */
    FACT_VALUE,    /* of the trail */
    FACT_FINISHED, /* the trail has no more values */
    FACT_CONTENT   /* not all of the trail's operands in the holder are empty */
};

/* The distinct references that were written before their targets, and have none yet. */
struct debt {
    uint32_t count, bytes;
    uint32_t target_count; /* so far */
};

struct fact {
    const struct fact *earlier;
    enum fact_kind kind;
    const struct trail *trail;
    uint32_t holder; /* 1 + its start, for a local fact */
    uint32_t offset; /* of the value */
    struct word word;
    struct debt debt; /* after it, for a reference or a target */
};

/* Stands in for a long search of listed or taken words, in a string that only these can begin with. */
struct shortlist {
    uint32_t count;
    struct word words[];
};

/* Returns true to end the search. */
typedef bool word_test(void *context, struct word word);

/* A test that adds 1 to a uint32_t. */
bool tenon_count_word(void *count, struct word word);

static inline bool any_shortlisted(const struct shortlist *list, word_test *test, void *context)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (test(context, list->words[i]))
            return true;
    return false;
}

/* Whether the value must be one of a list. */
bool tenon_is_listed(const struct cursor *cursor, const struct tenon_type *type, const struct site *site);

/* Searches such a list. It may hold words that tenon_admits_word refuses. */
bool tenon_any_listed(const struct cursor *cursor, const struct tenon_type *type, const struct site *site,
                      word_test *test, void *context);

/* Searches the words that the value must differ from. For a key, the record's members are among them. */
bool tenon_any_taken(const struct cursor *cursor, const struct site *site, word_test *test, void *context);

/* Whether a scalar suits the type, the rules and its peers. */
bool tenon_admits_word(const struct cursor *cursor, const struct tenon_type *type, const struct site *site,
                       struct word word);

/* The same for the rules and its peers alone, and for any value. */
bool tenon_site_admits(const struct cursor *cursor, const struct site *site, struct word word);

struct debt tenon_debt_of(const struct cursor *cursor, const struct trail *target);
bool tenon_is_new_debt(const struct cursor *cursor, const struct trail *reference, struct word word);

/* Once the word is a value of the trail: a target, or a reference that is a new debt. */
struct debt tenon_debt_after(const struct cursor *cursor, const struct trail *trail, struct word word);

/* The local facts, without those of the values that start at that offset or later. */
const struct fact *tenon_facts_outside(const struct cursor *cursor, uint32_t start);

/* The latest such fact, or NULL. A holder of 0 is any. */
const struct fact *tenon_find_fact(const struct cursor *cursor, enum fact_kind kind,
                                   const struct trail *trail, uint32_t holder);

/* A number as the type would store it, which for a double may be another one. That is put in the buffer. */
struct word tenon_word_as_stored(const struct tenon_type *type, struct word word,
                                 char buffer[TENON_NUMBER_TEXT_MAX]);

struct word tenon_word_of_normal(struct tenon_string normal);

#endif
