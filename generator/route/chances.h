/* What holds of all, some or none of the values that a dialect offers. */
#ifndef GENERATOR_CHANCES_H
#define GENERATOR_CHANCES_H

#include "route/lowering.h"

enum chance {
    NEVER,
    MAYBE,
    ALWAYS
};

/* That the member is there once the answer has been read back. */
enum chance chance_of_member(const struct draft *draft, const struct type *object, size_t index);

bool offers_other_keys(const struct draft *draft, const struct type *object);

/* One of the owner's that no offered value of the subject meets, or NULL. The subject is it or its branch. */
const struct assertion *hopeless_assertion(const struct draft *draft, const struct type *subject,
                                           const struct type *owner);

#endif
