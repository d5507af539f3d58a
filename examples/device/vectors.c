/* All that qemu's mps2-an386 board needs besides the C library: where the stack ends, and where to start. */
#include <stdint.h>

void start_c_library(void) __asm__("_start");

__attribute__((section(".vectors"))) const struct {
    uint32_t stack_end;
    void (*reset)(void);
} vectors = {0x20010000, start_c_library};
