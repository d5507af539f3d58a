/* The Unicode properties that \p{...} can name. */
#ifndef GENERATOR_UNICODE_H
#define GENERATOR_UNICODE_H

#include "pattern/charset.h"

/* Takes what stands between the braces, such as "Lu" or "Script=Greek". False if it is unknown. */
bool unicode_property(struct arena *arena, const char *name, charset *set);

#endif
