/* The first pass over a payload: the only code that minds where the input ends. */
#ifndef TENON_SCAN_H
#define TENON_SCAN_H

#include "tenon.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The copy is whole blocks of 64 bytes with at least 64 NULs after the text. */
#define TENON_SCAN_COPY_SIZE(size) (((size) / 64 + 2) * 64)

/* The bitmap has two more words of ones, so that three can be loaded from the bit of any byte of the text. */
#define TENON_SCAN_BITMAP_SIZE(size) (TENON_SCAN_COPY_SIZE(size) / 8 + 16)

/*
 * Copies the input, pads it with NULs, and sets bit i % 8 of bitmap[i / 8] if copy[i] is a quote, a backslash
 * or below 0x20, the padding included. Neither buffer needs alignment. Returns whether the input is UTF-8.
 */
bool tenon_scan(enum tenon_kernel kernel, const char *input, size_t size, char *copy, unsigned char *bitmap);

bool tenon_kernel_available(enum tenon_kernel kernel);
enum tenon_kernel tenon_fastest_kernel(void);

/* The size of the longest prefix that is whole, valid UTF-8. */
size_t tenon_utf8_valid_size(const char *text, size_t size);

/* These three take valid UTF-8 and scalar values. */
size_t tenon_utf8_length(const char *text, size_t size);
uint32_t tenon_utf8_decode(const char **cursor);
size_t tenon_utf8_encode(uint32_t code_point, char bytes[4]);

#ifdef __cplusplus
}
#endif

#endif
