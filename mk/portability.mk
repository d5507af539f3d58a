# tenon on machines that this one is not. docs/testing.md says what each check covers.
PORTS := $(abspath $(BUILD))/ports
PORT_NAMES := arm64 armhf s390x musl
PORT_DEFINITIONS := $(wildcard tests/system/cross/*.yaml tests/runtime/core/lane/*.yaml schemas/*.yaml) tests/generator/emit/awkward/odd.yaml \
                    examples/invoice/invoice.json examples/incident/incident.yaml

.PHONY: check-portability check-portability-full check-threads check-freestanding check-systems
check-portability: check-threads check-freestanding check-device check-systems check-cross same-bytes-armhf same-bytes-s390x ## threads under TSan, other processors and systems, and bare metal
check-portability-full: check-portability $(PORT_NAMES:%=same-bytes-%) $(PORT_NAMES:%=test-on-%) ## also the tests on arm64, armhf, s390x and musl

# Threads

INCIDENT := $(BUILD)/examples/incident/incident

check-threads: tests/system/threads/test_sharing.c $(INCIDENT).c $(INCIDENT)_routes.c examples/incident/incident_hooks.c
	@mkdir -p $(PORTS)
	$(CC) $(STANDARD) -g -fsanitize=thread $(INCLUDES) $(TEST_INCLUDES) -I$(BUILD)/examples -I$(dir $(INCIDENT)) \
	    $^ $(CONTRACT_SOURCES) $(CORE_SOURCES) $(shell $(PKG_CONFIG) --libs libcrypto cmocka) -pthread -o $(PORTS)/test_sharing
	$(PORTS)/test_sharing

# The number and scan tests on machines that this one is not. Each NAME has a compiler, a runner, and the kernel
# that it must choose.
CROSS_MACHINES := aarch64 armhf s390x $(if $(filter x86_64,$(shell uname -m)),x87 avx512)
CROSS_TESTS := number/test_powers number/test_decimal number/test_double json/test_scan json/test_escapes
CROSS_SOURCES := $(addprefix runtime/core/,number/decimal.c number/read.c number/write.c number/powers.c \
                   json/escapes.c json/scan.c json/scan_neon.c json/scan_x86.c json/utf8.c)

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
CROSS_CC_avx512 := gcc -msse4.2 -Wno-psabi -Itests/system/cross/simulated -include immintrin.h -DEXPECTED_KERNEL=TENON_KERNEL_AVX512

CROSS_COMPILE_TEST = $(CROSS_CC_$*) $(STANDARD) $(WARNINGS) -Werror -O1 -DROUNDS=4000 \
                     -Iruntime/include -Iruntime/core -Igenerator -Itests -Itests/system/cross

.PHONY: check-cross
check-cross: $(addprefix check-cross-,$(CROSS_MACHINES)) ## test numbers and kernels on other processors (qemu-user, SIMDe)

check-cross-avx512: CROSS_TESTS := json/test_scan
check-cross-%:
	@mkdir -p $(BUILD)/cross/$*
	cat $(CROSS_SOURCES) | $(CROSS_COMPILE_TEST) -x c -c - -o $(BUILD)/cross/$*/leaves.o
	for test in $(CROSS_TESTS); do \
	    $(CROSS_COMPILE_TEST) -static tests/runtime/core/$$test.c $(BUILD)/cross/$*/leaves.o -o $(BUILD)/cross/$*/test && \
	    $(CROSS_RUN_$*) $(BUILD)/cross/$*/test || exit; \
	done
	@echo '$*: passed'

# Windows and bare metal: linked, not run

VENDORED := $(PORTS)/vendored
VENDORED_CC_windows := x86_64-w64-mingw32-gcc
VENDORED_CC_cortex-m4 := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -fshort-enums --specs=nano.specs --specs=nosys.specs

VENDORED_DEFINITIONS := $(filter-out schemas/%,$(PORT_DEFINITIONS))
vendored = $(VENDORED)/$(basename $(notdir $(1)))

$(foreach definition,$(VENDORED_DEFINITIONS),$(call parser,$(call vendored,$(definition)),$(definition)))

$(VENDORED)/use.c: tests/generator/emit/awkward/use.c.in $(addsuffix .h,$(foreach definition,$(VENDORED_DEFINITIONS),$(call vendored,$(definition))))
	$(TENON) runtime -o $(@D)
	cp $< $@

check-freestanding: link-for-windows link-for-cortex-m4
link-for-%: $(VENDORED)/use.c
	$(VENDORED_CC_$*) -std=c99 -Os $(WARNINGS) -Werror -I$(VENDORED) $(VENDORED)/*.c -o $(PORTS)/$*.exe

# A device: the example runs on qemu's Cortex-M4 board, and whole programs keep within their sizes

DEVICE := $(BUILD)/device
M4_TOOLS ?= arm-none-eabi-
M4_CC = $(M4_TOOLS)gcc -std=c99 -mcpu=cortex-m4 -mthumb -Os -ffunction-sections -fdata-sections -Wl,--gc-sections \
        --specs=nano.specs -I$(DEVICE)
LINK_FOR_BOARD = $(M4_CC) $(WARNINGS) -Werror --specs=rdimon.specs -Wl,--section-start=.vectors=0,--undefined=vectors \
                 $(filter %.o,$^) -x c $(filter-out %.o,$^) examples/device/vectors.c -o $@
RUN_ON_BOARD := timeout 60 qemu-system-arm -machine mps2-an386 -nographic -monitor none -serial none -semihosting -kernel
DEVICE_COMMAND := $(addprefix $(DEVICE)/,command.c command_hooks.c tenon.o)

$(call parser,$(DEVICE)/command,examples/device/command.yaml,--small)
$(call parser,$(DEVICE)/flag,bench/size/flag.yaml,--small)

$(DEVICE)/tenon.o: $(TENON)
	$(TENON) runtime -o $(@D)
	$(M4_CC) -c $(@:.o=.c) -o $@

$(DEVICE)/command.elf: $(DEVICE_COMMAND)
$(DEVICE)/flag.elf: $(addprefix $(DEVICE)/,flag.c flag_hooks.c tenon.o)
$(DEVICE)/%.elf: bench/size/%.c.in
	@mkdir -p $(@D)
	$(M4_CC) --specs=nosys.specs $(filter %.o,$^) -x c $(filter-out %.o,$^) -o $@

$(DEVICE)/lamp.elf: examples/device/main.c $(DEVICE_COMMAND)
	$(LINK_FOR_BOARD)

.PHONY: check-device
check-device: $(addprefix $(DEVICE)/,empty.elf flag.elf command.elf lamp.elf) ## run the device example on a Cortex-M4 (qemu-system-arm)
	$(RUN_ON_BOARD) $(DEVICE)/lamp.elf > $(DEVICE)/output.txt
	diff -u examples/device/expected.txt $(DEVICE)/output.txt
	$(M4_TOOLS)size $(filter-out %/lamp.elf,$^) | awk -f bench/size/table.awk

# macOS and FreeBSD: compiled against the headers that Zig carries, and linked into shared libraries, but not run

ZIG = $(shell $(PYTHON) -c 'import ziglang; print(ziglang.__path__[0])')/zig
SYSTEM_LDFLAGS_aarch64-macos := -Wl,-undefined,dynamic_lookup
SYSTEM_SOURCES := $(call files,generator packaging,%.c)

$(PORTS)/headers/ready: tests/system/cross/lend_headers.sh
	sh $< $(@D)
	touch $@

check-systems: compile-for-aarch64-macos compile-for-x86_64-freebsd ## compile for macOS and FreeBSD (PyPI's ziglang)
compile-for-%: $(PORTS)/headers/ready
	+$(MAKE) BUILD=$(PORTS)/$* CC='$(ZIG) cc -target $*' CFLAGS='-O0 -g0 -fno-sanitize=undefined' WERROR=1 \
	    CPPFLAGS='-idirafter $(PORTS)/headers -DOPENSSL_NO_DEPRECATED' LDFLAGS='$(SYSTEM_LDFLAGS_$*)' PKG_CONFIG=true \
	    LIBCURL_SONAME=libcurl shared-libraries $(SYSTEM_SOURCES:%.c=$(PORTS)/$*/%.o)

# Whole builds. The libraries come from Debian's archive, and are unpacked here.

emulating = sh $(CURDIR)/tests/system/cross/cc.sh $(1) qemu-$(2) $(PORTS)/$*/sysroot
PORT_CC_arm64 = $(call emulating,aarch64-linux-gnu,aarch64)
PORT_CC_armhf = $(call emulating,arm-linux-gnueabihf,arm)
PORT_CC_s390x = $(call emulating,s390x-linux-gnu,s390x)
PORT_CC_musl = musl-gcc -idirafter $(PORTS)/musl/sysroot/include -L$(PORTS)/musl/sysroot/lib \
               -Wl,-rpath,$(PORTS)/musl/sysroot/lib,--no-as-needed,--allow-shlib-undefined,-lcurl
PORT_MAKE = $(MAKE) BUILD=$(PORTS)/$* CC='$(PORT_CC_$*)' CFLAGS=-O0 WERROR=1 PACKAGE_CFLAGS=

# These measure or tamper with their own process, which would be qemu's. The manual's commands call the host's c++ and
# pkg-config. And musl has no libcurl here.
NATIVE_TESTS := $(addprefix tests/system/,limits/% faults/test_gen_faults faults/test_locale docs/test_examples)
PORT_SKIPS_musl := tests/generator/tools/many/test_lines $(addprefix tests/runtime/client/test_,commands \
    conversation_commands http log memory repair steps stopping stream_commands targets tools turns viewer)

$(PORTS)/musl/sysroot/ready: tests/system/cross/musl_sysroot.sh tests/system/cross/glibc_names.c.in
	sh $< $(@D)
	touch $@

$(PORTS)/%/sysroot/ready:
	sh tests/system/cross/sysroot.sh $* $(@D)
	touch $@

build-for-%: $(PORTS)/%/sysroot/ready
	+$(PORT_MAKE) all

same-bytes-%: build-for-% $(TENON)
	sh tests/system/cross/same_bytes.sh $(TENON) $(PORTS)/$*/tenon $(PORTS)/$*/written $(PORT_DEFINITIONS)

# Unoptimised frames on s390x are so large that the deepest payload needs over 8 MiB.
test-on-s390x: export QEMU_STACK_SIZE := 16M
test-on-%: build-for-%
	+$(PORT_MAKE) LEFT_OUT='$(NATIVE_TESTS) $(PORT_SKIPS_$*)' test
