/* What hand-written checks call, and the data that declared rules read. Include tenon.h, not this. */
#ifndef TENON_HOOKS_H
#define TENON_HOOKS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_judgement;

/* Handed to every hook. */
struct tenon_check {
    void *context;                     /* the parser's context */
    struct tenon_judgement *judgement; /* the runtime's own */
};

/* Rejects the value, blaming a member of it: TENON_REJECT(check, invoice->total, "wrong_total", "..."). */
#define TENON_REJECT(check, member, code, message) \
    tenon_reject(check, &(member), sizeof(member), code, message)

/* The address and size find the member, and so the path. The code and message are copied. */
void tenon_reject(struct tenon_check *check, const void *member, size_t size, const char *code,
                  const char *message);

#ifdef __cplusplus
}
#endif

#endif
