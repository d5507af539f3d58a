/* SHA-256, as the records and the manifest spell it. */
#ifndef GENERATOR_DIGEST_H
#define GENERATOR_DIGEST_H

#include "support/text.h"

/* 64 digits of lower-case hex. */
const char *sha256_of(struct arena *arena, struct tenon_string text);

#endif
