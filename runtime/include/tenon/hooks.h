/* What hand-written checks call, and the data that declared rules read. Programs get this through tenon.h. */
#ifndef TENON_HOOKS_H
#define TENON_HOOKS_H

#include <stdbool.h>
#include <stddef.h>

#define TENON_MAX_CODE_BYTES 63 /* a hook's longer code is cut between code points */

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_hook_call;

/* Handed to every hook. */
struct tenon_check {
    void *context;       /* the parser's context */
    const char *release; /* for receipts: the definition's, unless a hook sets a literal of its own */
    struct tenon_hook_call *call; /* the runtime's own */
};

/* Rejects the value, blaming a member of it: TENON_REJECT(check, invoice->total, "wrong_total", "..."). */
#define TENON_REJECT(check, member, code, message) \
    tenon_reject(check, &(member), sizeof(member), code, message)

/* The address and size find the member, and so the path. The code and message are copied. */
void tenon_reject(struct tenon_check *check, const void *member, size_t size, const char *code,
                  const char *message);

/* Something that the model was shown, and the places in it that may be cited. */
struct tenon_evidence {
    const char *id;
    const char *sha256; /* of its content; only a contract needs it */
    const char *const *locators;
    size_t locator_count;
};

/* All that an answer may cite. Any order is right; strcmp's order, of ids and of locators, is fast. */
struct tenon_manifest {
    const struct tenon_evidence *entries;
    size_t count;
    bool known_sorted; /* leave this to tenon_manifest_of */
};

/* Looks once at the order, so that in a sorted manifest a citation that is missing costs no scan either. */
struct tenon_manifest tenon_manifest_of(const struct tenon_evidence *entries, size_t count);

/* Narrows the rules that name it. */
struct tenon_setting {
    const char *name;
    const char *const *values; /* for `allowed`: strings as they are, integers and booleans as in JSON */
    size_t count;              /* of the values; for `max_items`, where values is NULL, the limit */
};

struct tenon_settings {
    const struct tenon_setting *items;
    size_t count;
};

#ifdef __cplusplus
}
#endif

#endif
