PREFIX ?= /usr/local
override PREFIX := $(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)
LIBDIR ?= $(PREFIX)/lib

VERSION := $(shell sed -n 's/^.define TENON_VERSION "\(.*\)"/\1/p' runtime/include/tenon.h)
ABI_VERSION := $(shell sed -n 's/^.define TENON_ABI_VERSION //p' runtime/include/tenon.h)
PACKAGING := $(BUILD)/packaging

ifdef APPLE
SHARED_SUFFIX := .dylib
VERSIONED_SUFFIX := .$(ABI_VERSION).dylib
SHARED_FLAGS = -dynamiclib -Wl,-install_name,@rpath/$(@F) -Wl,-rpath,@loader_path
else
SHARED_SUFFIX := .so
VERSIONED_SUFFIX := .so.$(ABI_VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(@F) -Wl,-rpath,'$$ORIGIN' $(call if_linker_takes,$(DIRECT_CALLS))
DIRECT_CALLS := -Wl,-Bsymbolic-functions
if_linker_takes = $(shell $(CC) -shared $(1) $< -o $<.probe 2>/dev/null && echo $(1))
endif

INSTALLER = BUILD='$(BUILD)' DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' VERSION=$(VERSION) \
            SHARED_SUFFIX=$(SHARED_SUFFIX) VERSIONED_SUFFIX=$(VERSIONED_SUFFIX) sh packaging/install.sh

# Shared libraries live apart, so that -L$(BUILD) always finds the static ones. Each finds the next beside itself.
shared = $(PACKAGING)/lib$(1)$(VERSIONED_SUFFIX)
$(call shared,tenon): $(call objects,$(CORE_SOURCES))
$(call shared,tenon-contract): $(call objects,$(CONTRACT_SOURCES)) $(call shared,tenon)
$(call shared,tenon-client): $(call objects,$(CLIENT_SOURCES)) $(call shared,tenon-contract) $(call shared,tenon)
$(call shared,tenon-contract): private SHARED_LIBS = $(shell $(PKG_CONFIG) --libs libcrypto)
$(call shared,tenon-client): private SHARED_LIBS = $(shell $(PKG_CONFIG) --libs jansson libcurl libcrypto) -pthread

$(call shared,%):
	@mkdir -p $(@D)
	$(call say,link)$(CC) $(SHARED_FLAGS) $(CFLAGS) $(LDFLAGS) $^ $(SHARED_LIBS) -o $@

# The manual and the completions are printed from the commands' own tables.
$(PACKAGING)/%.o: private INCLUDES += -Igenerator -I$(BUILD)
$(PACKAGING)/describe: $(PACKAGING)/describe.o $(LIBRARIES)
	$(LINK)

DESCRIPTIONS := $(addprefix $(PACKAGING)/tenon.,man bash zsh)
$(DESCRIPTIONS): $(PACKAGING)/tenon.%: $(PACKAGING)/describe
	$(call say,run )$< $* > $@

CORE_PRODUCTS := $(BUILD)/libtenon.a $(call shared,tenon)
all: shared-libraries $(DESCRIPTIONS)
shared-libraries: $(call shared,tenon-client)

.PHONY: shared-libraries install install-core uninstall dist
install: all ## install everything under PREFIX (and DESTDIR)
	$(INSTALLER) install core tools

install-core: $(CORE_PRODUCTS) ## install the core library alone, as for a cross build
	$(INSTALLER) install core

uninstall: ## remove what install put under PREFIX
	$(INSTALLER) uninstall core tools

DIST := $(BUILD)/tenon-$(VERSION).tar.gz
DIST_FILES := $(wildcard *.md *.toml .ci .clang-* .gitignore CMakeLists.txt LICENSE Makefile bench docs examples \
              generated generator mk packaging runtime schemas tests)

dist: $(DIST) ## make a source archive, the same bytes for the same sources
	@echo $<

.PHONY: $(DIST)
$(DIST):
	@mkdir -p $(BUILD)
	$(call say,tar )tar --create --sort=name --mtime=@946684800 --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
	    --exclude=__pycache__ --exclude='.*_cache' --exclude=build --transform='s,^,tenon-$(VERSION)/,' \
	    --use-compress-program='gzip -n' --file=$(DIST) $(sort $(DIST_FILES))
