# `make help` lists the targets, and V=1 shows each command. docs/architecture.md says how to add a test.
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3

WARNINGS := -Wall -Wextra -pedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)

# The system that CC builds for: ELF, unless it is Apple's. Linux's C libraries show POSIX only when asked, while the
# others then hide flock and more. Without 64-bit offsets, a 32-bit build fails on large logs and on some folders.
MACHINE := $(shell $(CC) -dumpmachine)
APPLE := $(findstring -apple-,$(MACHINE))$(findstring -macos,$(MACHINE))
STANDARD := -std=c11 $(if $(findstring linux,$(MACHINE)),-D_XOPEN_SOURCE=700) -D_FILE_OFFSET_BITS=64
PIC := -fPIC $(if $(APPLE),,-fno-semantic-interposition)
INCLUDES := -Iruntime/include -Igenerated

PACKAGES := yaml-0.1 jansson libcrypto libcurl
PACKAGE_CFLAGS = $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
PACKAGE_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -ldl -lm

# $(call files,FOLDERS,PATTERN) finds files at any depth.
files = $(sort $(foreach entry,$(wildcard $(1:=/*)),$(filter $(2),$(entry)) $(call files,$(entry),$(2))))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

# $(call say,STEP) starts a recipe, and prints the one line that stands for it.
ifneq ($(V),1)
.SILENT:
ifeq ($(findstring s,$(firstword -$(MAKEFLAGS))),)
say = $(info $(1) $(@:$(BUILD)/%=%))
endif
endif

COMPILE = $(call say,cc  )$(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(call say,link)$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(PACKAGE_LIBS) -o $@

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean deps help

all: ## the tenon command and the libraries

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(PIC) $(PACKAGE_CFLAGS) -c $< -o $@

$(BUILD)/%.o: $(BUILD)/%.c
	$(COMPILE) -c $< -o $@

$(BUILD)/%.a:
	@mkdir -p $(@D)
	rm -f $@
	$(call say,ar  )$(AR) qcs $@ $^

include $(addprefix mk/,products.mk install.mk parsers.mk test.mk checks.mk fuzz.mk portability.mk bench.mk lint.mk)

# Other builds and downloads may lie inside this one.
include $(filter-out %.tenon.d,$(call files,$(addprefix $(BUILD)/,runtime generator generated packaging tests examples benchmark),%.d))

clean: ## remove all that was built
	rm -rf $(BUILD)

# Debian's and Ubuntu's names. Elsewhere, install the same libraries with the system's package manager.
DEPS := build-essential pkg-config libyaml-dev libjansson-dev libssl-dev libcurl4-openssl-dev libcmocka-dev
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

deps: ## install the libraries that tenon is built with (Debian, Ubuntu)
	@dpkg -s $(DEPS) >/dev/null 2>&1 || { $(AS_ROOT) apt-get update -q && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $(DEPS); }

# In `make -j deps test`, nothing is compiled before its libraries are there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
$(call objects,$(call files,runtime generator generated packaging tests examples,%.c)): | deps
endif

help: ## list the targets
	@grep -hE '^[a-z0-9-]+:.*## ' Makefile mk/*.mk | sed -E 's/:.*## /\t/' | expand -t 20
