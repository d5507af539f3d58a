# The static libraries, the tenon command, and the tables that are kept in the checkout.
CORE_SOURCES := $(call files,runtime/core,%.c)
CONTRACT_SOURCES := $(call files,runtime/contract generated,%.c)
CLIENT_SOURCES := $(call files,runtime/client,%.c)
GENERATOR_SOURCES := $(filter-out $(patsubst %,generator/cli/%.c,main bootstrap load_libcurl),$(call files,generator,%.c))

TENON := $(BUILD)/tenon
LIBRARIES := $(addprefix $(BUILD)/lib,generator.a tenon-client.a tenon-contract.a tenon.a)

all: $(TENON) $(LIBRARIES)

$(BUILD)/libtenon.a: $(call objects,$(CORE_SOURCES))
$(BUILD)/libtenon-contract.a: $(call objects,$(CONTRACT_SOURCES))
$(BUILD)/libtenon-client.a: $(call objects,$(CLIENT_SOURCES))
$(BUILD)/libgenerator.a: $(call objects,$(GENERATOR_SOURCES))

$(BUILD)/runtime/%.o: private INCLUDES += -Iruntime/core
$(BUILD)/runtime/core/%.o: private STANDARD := -std=c99
$(BUILD)/runtime/core/%.o: private PACKAGE_CFLAGS :=
$(BUILD)/runtime/client/%.o: private INCLUDES += -Iruntime/client -Iruntime/contract
$(BUILD)/generator/%.o: private INCLUDES += -Igenerator -Iruntime/core -I$(BUILD)

# The command

$(TENON): $(BUILD)/generator/cli/main.o $(LIBRARIES)
	$(LINK)

# Only `tenon ask` loads libcurl. With an empty LIBCURL_SONAME, as for a static libcurl, the command links it instead.
LIBCURL_SONAME := $(shell objdump -p "$$($(PKG_CONFIG) --variable=libdir libcurl 2>/dev/null)/libcurl.so" 2>/dev/null | \
                    sed -n 's/^ *SONAME *//p')
ifneq ($(LIBCURL_SONAME),)
$(TENON): $(BUILD)/generator/cli/load_libcurl.o
$(TENON): private PACKAGE_LIBS := $(filter-out -lcurl,$(PACKAGE_LIBS))
$(BUILD)/generator/cli/load_libcurl.o: private INCLUDES += -Iruntime/client -DLIBCURL_SONAME='"$(LIBCURL_SONAME)"'
endif

# A parser that the command compiles and loads finds the whole core in it.
$(TENON): $(call objects,$(CORE_SOURCES)) generator/driver/plugin.exports
$(TENON): private PACKAGE_LIBS += $(if $(APPLE),-rdynamic,-Xlinker --dynamic-list=generator/driver/plugin.exports)

# The core as one .c and one .h, which the command carries for `tenon runtime` and for compiling hooks

JOINED := $(BUILD)/joined

$(JOINED)/tenon.c.inc: $(call files,runtime/core runtime/include,%) $(wildcard packaging/join-runtime.*) LICENSE
	$(call say,join)sh packaging/join-runtime.sh runtime $(JOINED)

$(JOINED)/tenon.h.inc $(JOINED)/tenon.h $(JOINED)/tenon.c: $(JOINED)/tenon.c.inc ;
$(BUILD)/generator/driver/joined_runtime.o: $(JOINED)/tenon.c.inc

# A command that has gen alone, and so is built without generated/

BOOTSTRAP := $(BUILD)/tenon-bootstrap
BOOTSTRAP_SOURCES := $(filter-out $(patsubst %,generator/driver/%.c,joined_runtime judge plugin), \
    $(call files,$(addprefix generator/,support pattern load model names route emit driver),%.c)) \
    $(patsubst %,generator/cli/%.c,bootstrap command definition_operand gen_command program route_options) \
    runtime/contract/digest.c

$(BOOTSTRAP): private PACKAGES := yaml-0.1 libcrypto
$(BOOTSTRAP): $(call objects,$(BOOTSTRAP_SOURCES)) $(BUILD)/libtenon.a
	$(LINK)

# Unicode's tables

UNICODE_DATA ?= /usr/share/unicode
UNICODE_FILES := PropertyAliases PropertyValueAliases extracted/DerivedGeneralCategory Scripts PropList \
                 DerivedCoreProperties emoji/emoji-data
IDNA_FILES := idna/IdnaMappingTable extracted/DerivedBidiClass extracted/DerivedJoiningType Scripts \
              extracted/DerivedGeneralCategory extracted/DerivedCombiningClass DerivedNormalizationProps

.PHONY: unicode-table
unicode-table: ## remake the tables behind \p{...} and host names from the Unicode data in UNICODE_DATA
	@mkdir -p $(BUILD)
	awk -f generator/pattern/unicode_table.awk $(UNICODE_FILES:%=$(UNICODE_DATA)/%.txt) > $(BUILD)/unicode_table.new
	mv $(BUILD)/unicode_table.new generator/pattern/unicode_table.inc
	awk -f runtime/core/format/idna.awk $(IDNA_FILES:%=$(UNICODE_DATA)/%.txt) > $(BUILD)/unicode_table.new
	mv $(BUILD)/unicode_table.new runtime/core/format/idna.inc
