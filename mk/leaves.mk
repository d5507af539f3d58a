# The number and scan tests on machines that this one is not. Each NAME has a compiler, a runner, and the kernel
# that it must choose.
CROSS_MACHINES := aarch64 armhf s390x $(if $(filter x86_64,$(shell uname -m)),x87 avx512)
CROSS_TESTS := number/test_powers number/test_decimal number/test_double scan/test_scan
CROSS_SOURCES := $(addprefix runtime/core/,number/decimal.c number/read.c number/write.c number/powers.c \
                   json/scan.c json/scan_neon.c json/scan_x86.c json/utf8.c)

CROSS_CC_aarch64 := aarch64-linux-gnu-gcc -DEXPECTED_KERNEL=TENON_KERNEL_NEON
CROSS_RUN_aarch64 := qemu-aarch64
CROSS_CC_armhf := arm-linux-gnueabihf-gcc
CROSS_RUN_armhf := qemu-arm
CROSS_CC_s390x := s390x-linux-gnu-gcc
CROSS_RUN_s390x := qemu-s390x
# Extended precision, on a processor without AVX.
CROSS_CC_x87 := gcc -mfpmath=387 -DEXPECTED_KERNEL=TENON_KERNEL_SSE2
CROSS_RUN_x87 := qemu-x86_64 -cpu Nehalem
# qemu has no AVX-512, so SIMDe stands in for the instructions. SIMDe 0.7 models PTEST wrongly: that stays real.
CROSS_CC_avx512 := gcc -msse4.2 -Wno-psabi -Itests/cross/simulated -include immintrin.h -DEXPECTED_KERNEL=TENON_KERNEL_AVX512

CROSS_COMPILE_TEST = $(CROSS_CC_$*) $(STANDARD) $(WARNINGS) -Werror -O1 -DROUNDS=4000 \
                     -Iruntime/include -Iruntime/core -Igenerator -Itests -Itests/cross

.PHONY: check-cross
check-cross: $(addprefix check-cross-,$(CROSS_MACHINES)) ## test numbers and kernels on other processors (qemu-user, SIMDe)

check-cross-avx512: CROSS_TESTS := scan/test_scan
check-cross-%:
	@mkdir -p $(BUILD)/cross/$*
	cat $(CROSS_SOURCES) | $(CROSS_COMPILE_TEST) -x c -c - -o $(BUILD)/cross/$*/leaves.o
	for test in $(CROSS_TESTS); do \
	    $(CROSS_COMPILE_TEST) -static tests/$$test.c $(BUILD)/cross/$*/leaves.o -o $(BUILD)/cross/$*/test && \
	    $(CROSS_RUN_$*) $(BUILD)/cross/$*/test || exit; \
	done
	@echo '$*: passed'
