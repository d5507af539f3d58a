# Run `make help` for the targets. Each part of the house keeps its own rules in mk/.
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
SHARED ?= ../shared

WARNINGS := -Wall -Wextra -pedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)

# The system that CC builds for: ELF, unless it is Apple's. Linux's C libraries show POSIX only when asked, while the
# others then hide flock and more.
MACHINE := $(shell $(CC) -dumpmachine)
APPLE := $(findstring -apple-,$(MACHINE))$(findstring -macos,$(MACHINE))
STANDARD := -std=c11 $(if $(findstring linux,$(MACHINE)),-D_XOPEN_SOURCE=700)
PIC := -fPIC $(if $(APPLE),,-fno-semantic-interposition)

INCLUDES := -Iruntime/include -Igenerated

CORE_SOURCES := $(wildcard runtime/core/*.c runtime/core/*/*.c)
CONTRACT_SOURCES := $(wildcard runtime/contract/*.c generated/tenon/*.c)
CLIENT_SOURCES := $(wildcard runtime/client/*.c runtime/client/*/*.c)
GENERATOR_SOURCES := $(filter-out $(patsubst %,generator/cli/%.c,main bootstrap load_libcurl),$(wildcard generator/*/*.c generator/*/*/*.c))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
TENON := $(BUILD)/tenon
LIBRARIES := $(addprefix $(BUILD)/lib,generator.a tenon-client.a tenon-contract.a tenon.a)
PACKAGES := yaml-0.1 jansson libcrypto libcurl
PACKAGE_CFLAGS = $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
PACKAGE_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -ldl -lm

COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(TENON) $(LIBRARIES) ## the tenon command and the libraries

$(BUILD)/runtime/core/%.o: STANDARD := -std=c99
$(BUILD)/runtime/core/%.o: INCLUDES += -Iruntime/core
$(BUILD)/runtime/core/%.o: PACKAGE_CFLAGS :=
$(BUILD)/runtime/client/%.o: INCLUDES += -Iruntime/client
$(BUILD)/generator/%.o: INCLUDES += -Igenerator -I$(BUILD)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(PIC) $(PACKAGE_CFLAGS) -c $< -o $@

$(BUILD)/libtenon.a: $(call objects,$(CORE_SOURCES))
$(BUILD)/libtenon-contract.a: $(call objects,$(CONTRACT_SOURCES))
$(BUILD)/libtenon-client.a: $(call objects,$(CLIENT_SOURCES))
$(BUILD)/libgenerator.a: $(call objects,$(GENERATOR_SOURCES))

$(BUILD)/%.a:
	@mkdir -p $(@D)
	rm -f $@
	$(AR) qcs $@ $^

$(TENON): $(BUILD)/generator/cli/main.o $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(PACKAGE_LIBS) -o $@

clean: ## remove all that was built
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
# Other builds and downloads may lie inside this one.
-include $(shell find $(BUILD) \( -name ports -o -name sanitize -o -name venv -o -name e2e -o -name simdjson \) -path '$(BUILD)/*' \
    -prune -o -type f -name '*.d' -print 2>/dev/null)
