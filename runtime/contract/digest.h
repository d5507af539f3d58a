/* SHA-256. It needs no generated code, so the generator can be built with it alone. */
#ifndef TENON_DIGEST_H
#define TENON_DIGEST_H

#include "tenon/contract.h"

/* Lower case, and a NUL. */
void tenon_hex(const unsigned char *bytes, size_t size, char *text);

#endif
