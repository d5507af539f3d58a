/* A cursor in a string or a key. Each function that moves it is false if the string is then a dead end. */
#ifndef TENON_MASK_SPELL_H
#define TENON_MASK_SPELL_H

#include "strand.h"

/* After the guide has taken the opening quote. */
bool tenon_open_strands(struct cursor *cursor);

/* Before the guide takes the next byte, which is in the text. The second is for the closing quote. */
bool tenon_extend_strands(struct cursor *cursor);
bool tenon_close_strands(struct cursor *cursor);

/* One reading, up to the last whole character. False if the limit leaves it nothing. */
bool tenon_spelt_of(const struct cursor *cursor, size_t reading, struct spelt *spelt);

/* The readings that are not listed. */
uint64_t tenon_open_readings(const struct cursor *cursor);

/* Whether a reading takes any so many more characters that make no word, and can close after one. */
bool tenon_takes_any_text(const struct cursor *cursor, uint32_t length);

/* Whether a reading takes any text at all, words included, and can go on after it. */
bool tenon_is_boundless(const struct cursor *cursor);

/* Whether what may follow the closing quote depends on nothing but which readings close, and where. */
bool tenon_ignores_content(const struct cursor *cursor);

/* The same wherever that is, and the same readings close after any plain text that makes no word. */
bool tenon_ends_alike(const struct cursor *cursor);

/* Decoded, up to the last whole character. It lives until the next call. */
struct tenon_string tenon_start_so_far(const struct cursor *cursor);

#endif
