# The libraries, the tenon command, and the tables that are kept in the checkout.
TENON := $(BUILD)/tenon
PACKAGING := $(BUILD)/packaging
VERSION := $(shell sed -n 's/^.define TENON_VERSION "\(.*\)"/\1/p' runtime/include/tenon.h)
ABI_VERSION := $(shell sed -n 's/^.define TENON_ABI_VERSION //p' runtime/include/tenon.h)

CORE_SOURCES := $(call files,runtime/core,%.c)
CONTRACT_SOURCES := $(call files,runtime/contract generated,%.c)
CLIENT_SOURCES := $(call files,runtime/client,%.c)
GENERATOR_SOURCES := $(filter-out $(patsubst %,generator/cli/%.c,main bootstrap load_libcurl),$(call files,generator,%.c))

ifdef APPLE
SHARED_SUFFIX := .dylib
VERSIONED_SUFFIX := .$(ABI_VERSION).dylib
SHARED_FLAGS = -dynamiclib -Wl,-install_name,@rpath/$(@F) -Wl,-rpath,@loader_path -Wl,-exported_symbols_list,$(filter %.exports,$^)
else
SHARED_SUFFIX := .so
VERSIONED_SUFFIX := .so.$(ABI_VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(@F) -Wl,-rpath,'$$ORIGIN' -Wl,--version-script,$(filter %.exports,$^) \
               $(call if_linker_takes,$(DIRECT_CALLS))
DIRECT_CALLS := -Wl,-Bsymbolic-functions
if_linker_takes = $(shell $(CC) -shared $(1) $< -o $<.probe 2>/dev/null && echo $(1))
endif

# Shared libraries live apart, so that -L$(BUILD) always finds the static ones. Each finds the next beside itself.
shared = $(1:%=$(PACKAGING)/lib%$(VERSIONED_SUFFIX))

# Arguments: the name, the sources, the libraries above that it needs, and pkg-config's packages.
define library
LIBRARY_NAMES := $(1) $(LIBRARY_NAMES)
$(BUILD)/lib$(1).a: $(call objects,$(2))
$(call shared,$(1)): $(call objects,$(2)) $(call shared,$(3)) $(PACKAGING)/$(1).exports
$(call shared,$(1)): private SHARED_LIBS = $(if $(4),$$(shell $(PKG_CONFIG) --libs $(4)) -pthread)
endef

$(eval $(call library,tenon,$(CORE_SOURCES)))
$(eval $(call library,tenon-contract,$(CONTRACT_SOURCES),tenon,libcrypto))
$(eval $(call library,tenon-client,$(CLIENT_SOURCES),tenon-contract tenon,jansson libcurl libcrypto))
$(eval $(call library,tenon-mask,$(call files,runtime/mask,%.c),tenon))

RUNTIME_LIBRARIES := $(LIBRARY_NAMES:%=$(BUILD)/lib%.a)
LIBRARIES := $(BUILD)/libgenerator.a $(RUNTIME_LIBRARIES)

.PHONY: shared-libraries
all: $(TENON) $(LIBRARIES) shared-libraries
shared-libraries: $(call shared,$(LIBRARY_NAMES))

$(BUILD)/libgenerator.a: $(call objects,$(GENERATOR_SOURCES))

$(call shared,%):
	$(call say,link)$(CC) $(SHARED_FLAGS) $(CFLAGS) $(LDFLAGS) $(filter-out %.exports,$^) $(SHARED_LIBS) -o $@

# With a section for each function and table, --gc-sections drops what a program does not use of a static library.
$(BUILD)/runtime/%.o $(BUILD)/generated/%.o: private PIC += -ffunction-sections -fdata-sections
$(BUILD)/runtime/%.o: private INCLUDES += -Iruntime/core
$(BUILD)/runtime/core/%.o: private STANDARD := -std=c99
$(BUILD)/runtime/core/%.o: private PACKAGE_CFLAGS :=
$(BUILD)/runtime/client/%.o: private INCLUDES += -Iruntime/client -Iruntime/contract
$(BUILD)/generator/%.o: private INCLUDES += -Igenerator -Iruntime/core -I$(BUILD)
$(BUILD)/generator/tools/%.o $(BUILD)/generator/cli/%.o: private INCLUDES += -Iruntime/client -Iruntime/contract

# The ABI

$(PACKAGING)/%.exports: packaging/exports.txt packaging/exports.sh runtime/include/tenon.h
	@mkdir -p $(@D)
	sh packaging/exports.sh $(if $(filter command,$*),command,$(if $(APPLE),apple,elf) $* $(ABI_VERSION)) > $@

.PHONY: exports check-exports
exports: $(RUNTIME_LIBRARIES) ## rewrite packaging/exports.txt, the list of what the shared libraries export
	sh packaging/exports.sh list $^ > $(BUILD)/exports.txt
	cp $(BUILD)/exports.txt packaging/

# A stale list would otherwise show as a symbol that the linker cannot find.
all: $(if $(WERROR),check-exports)
check-exports: $(RUNTIME_LIBRARIES)
	sh packaging/exports.sh check $^

# The command

$(TENON): $(BUILD)/generator/cli/main.o $(LIBRARIES)
	$(LINK)

# Only `tenon ask` loads libcurl. With an empty LIBCURL_SONAME, as for a static libcurl, the command links it instead.
LIBCURL_SONAME := $(shell objdump -p "$$($(PKG_CONFIG) --variable=libdir libcurl 2>/dev/null)/libcurl.so" 2>/dev/null | \
                    sed -n 's/^ *SONAME *//p')
ifneq ($(LIBCURL_SONAME),)
$(TENON): $(BUILD)/generator/cli/load_libcurl.o
$(TENON): private PACKAGE_LIBS := $(filter-out -lcurl,$(PACKAGE_LIBS))
$(BUILD)/generator/cli/load_libcurl.o: private INCLUDES += -DLIBCURL_SONAME='"$(LIBCURL_SONAME)"'
endif

# A parser that the command compiles and loads finds the whole core in it.
$(TENON): $(call objects,$(CORE_SOURCES)) $(PACKAGING)/command.exports
$(TENON): private PACKAGE_LIBS += $(if $(APPLE),-rdynamic,-Xlinker --dynamic-list=$(PACKAGING)/command.exports)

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

# The manual names the variables that the table of routes reads.
$(PACKAGING)/describe.o: private INCLUDES += -Iruntime/client

# The formats' automata, for token masks

.PHONY: format-automata
format-automata: $(BUILD)/write-formats ## remake the automata with which token masks follow formats
	$< > $(BUILD)/formats.new
	mv $(BUILD)/formats.new runtime/mask/formats.inc

$(BUILD)/write-formats: $(BUILD)/tests/runtime/mask/write_formats.o $(BUILD)/libgenerator.a $(BUILD)/libtenon.a
	$(LINK)
