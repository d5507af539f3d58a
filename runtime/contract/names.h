/* The words of a generation, read back. */
#ifndef TENON_NAMES_H
#define TENON_NAMES_H

#include "tenon/contract.h"

/* 0 for NULL, and for a word that is not known. */
enum tenon_decoding_mode tenon_decoding_mode_named(const char *name);
enum tenon_finish_reason tenon_finish_reason_named(const char *name);

#endif
