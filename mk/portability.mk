# tenon on machines that this one is not. docs/portability.md says what each check covers.
PORTS := $(abspath $(BUILD))/ports
PORT_NAMES := arm64 armhf s390x musl
PORT_DEFINITIONS := $(wildcard tests/cross/*.yaml tests/engine/*.yaml schemas/*.yaml) tests/emit/awkward/odd.yaml \
                    examples/invoice/invoice.json examples/incident/incident.yaml

# Without it, a 32-bit build fails on a large log, and on any folder of a file system with 64-bit offsets.
STANDARD += -D_FILE_OFFSET_BITS=64

.PHONY: check-portability check-portability-full check-threads check-freestanding check-systems
check-portability: check-threads check-freestanding check-systems check-cross same-bytes-armhf same-bytes-s390x ## threads under TSan, other processors and systems, and bare metal
check-portability-full: check-portability $(PORT_NAMES:%=same-bytes-%) $(PORT_NAMES:%=test-on-%) ## also the tests on arm64, armhf, s390x and musl

# Threads

$(BUILD)/tests/threads/test_sharing.o: private INCLUDES += -I$(CONTRACT_PARSERS)
$(BUILD)/tests/threads/test_sharing.o: | $(CONTRACT_PARSERS)/incident.h
$(BUILD)/tests/threads/test_sharing: $(INCIDENT_OBJECTS)

check-threads: $(CONTRACT_PARSERS)/incident.h $(JOINED)/tenon.c
	@mkdir -p $(PORTS)
	$(CC) $(STANDARD) -g -fsanitize=thread $(INCLUDES) -Iruntime/core -Igenerator -Itests -I$(CONTRACT_PARSERS) \
	    tests/threads/test_sharing.c $(CONTRACT_PARSERS)/incident.c $(CONTRACT_PARSERS)/incident_routes.c \
	    examples/incident/incident_hooks.c $(CONTRACT_SOURCES) $(CORE_SOURCES) \
	    $(shell $(PKG_CONFIG) --libs libcrypto cmocka) -pthread -o $(PORTS)/test_sharing
	$(PORTS)/test_sharing

# Windows and bare metal: linked, not run

VENDORED := $(PORTS)/vendored
VENDORED_CC_windows := x86_64-w64-mingw32-gcc
VENDORED_CC_cortex-m4 := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -fshort-enums --specs=nano.specs --specs=nosys.specs

$(VENDORED)/use.c: tests/emit/awkward/use.c.in $(PORT_DEFINITIONS) $(TENON)
	rm -rf $(@D)
	$(TENON) runtime -o $(@D)
	for definition in $(filter tests/%.yaml examples/%,$^); do $(TENON) gen $$definition -o $(@D) 2>/dev/null || exit; done
	cp $< $@

check-freestanding: link-for-windows link-for-cortex-m4
link-for-%: $(VENDORED)/use.c
	$(VENDORED_CC_$*) -std=c99 -Os $(WARNINGS) -Werror -I$(VENDORED) $(VENDORED)/*.c -o $(PORTS)/$*.exe

# macOS and FreeBSD: compiled against the headers that Zig carries, and linked into shared libraries, but not run

ZIG = $(shell $(PYTHON) -c 'import ziglang; print(ziglang.__path__[0])')/zig
SYSTEM_LDFLAGS_aarch64-macos := -Wl,-undefined,dynamic_lookup
SYSTEM_SOURCES := $(wildcard generator/*/*.c generator/*/*/*.c packaging/*.c)

$(PORTS)/headers/ready: tests/cross/lend_headers.sh
	sh $< $(@D)
	touch $@

check-systems: compile-for-aarch64-macos compile-for-x86_64-freebsd ## compile for macOS and FreeBSD (PyPI's ziglang)
compile-for-%: $(PORTS)/headers/ready
	+$(MAKE) BUILD=$(PORTS)/$* CC='$(ZIG) cc -target $*' CFLAGS='-O0 -g0 -fno-sanitize=undefined' WERROR=1 \
	    CPPFLAGS='-idirafter $(PORTS)/headers -DOPENSSL_NO_DEPRECATED' LDFLAGS='$(SYSTEM_LDFLAGS_$*)' PKG_CONFIG=true \
	    LIBCURL_SONAME=libcurl shared-libraries $(SYSTEM_SOURCES:%.c=$(PORTS)/$*/%.o)

# Whole builds. The libraries come from Debian's archive, and are unpacked here.

emulating = sh $(CURDIR)/tests/cross/cc.sh $(1) qemu-$(2) $(PORTS)/$*/sysroot
PORT_CC_arm64 = $(call emulating,aarch64-linux-gnu,aarch64)
PORT_CC_armhf = $(call emulating,arm-linux-gnueabihf,arm)
PORT_CC_s390x = $(call emulating,s390x-linux-gnu,s390x)
PORT_CC_musl = musl-gcc -idirafter $(PORTS)/musl/sysroot/include -L$(PORTS)/musl/sysroot/lib \
               -Wl,-rpath,$(PORTS)/musl/sysroot/lib,--no-as-needed,--allow-shlib-undefined,-lcurl
PORT_MAKE = $(MAKE) BUILD=$(PORTS)/$* CC='$(PORT_CC_$*)' CFLAGS=-O0 WERROR=1 PACKAGE_CFLAGS=

# These measure or tamper with their own process, which would be qemu's; and musl has no libcurl here.
NATIVE_TESTS := tests/limits/% tests/faults/test_gen_faults.c tests/faults/test_locale.c
PORT_SKIPS_musl := $(patsubst %,tests/client/test_%.c,commands http log memory repair targets)

$(PORTS)/musl/sysroot/ready: tests/cross/musl_sysroot.sh tests/cross/glibc_names.c.in
	sh $< $(@D)
	touch $@

$(PORTS)/%/sysroot/ready:
	sh tests/cross/sysroot.sh $* $(@D)
	touch $@

build-for-%: $(PORTS)/%/sysroot/ready
	+$(PORT_MAKE) all

same-bytes-%: build-for-% $(TENON)
	sh tests/cross/same_bytes.sh $(TENON) $(PORTS)/$*/tenon $(PORTS)/$*/written $(PORT_DEFINITIONS)

test-on-%: build-for-%
	+$(PORT_MAKE) TEST_SOURCES='$(filter-out $(NATIVE_TESTS) $(PORT_SKIPS_$*),$(wildcard tests/*/test_*.c))' test
