PREFIX ?= /usr/local
override PREFIX := $(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)
LIBDIR ?= $(PREFIX)/lib

VERSION := $(shell sed -n 's/^.define TENON_VERSION "\(.*\)"/\1/p' runtime/include/tenon.h)
ABI_VERSION := $(shell sed -n 's/^.define TENON_ABI_VERSION //p' runtime/include/tenon.h)
PACKAGING := $(BUILD)/packaging
INSTALLER = BUILD='$(BUILD)' DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' VERSION=$(VERSION) \
            ABI_VERSION=$(ABI_VERSION) sh packaging/install.sh

# Shared libraries live apart, so that -L$(BUILD) always finds the static ones. Each finds the next beside itself.
shared = $(PACKAGING)/lib$(1).so.$(ABI_VERSION)
$(call shared,tenon): $(call objects,$(CORE_SOURCES))
$(call shared,tenon-contract): $(call objects,$(CONTRACT_SOURCES)) $(call shared,tenon)
$(call shared,tenon-client): $(call objects,$(CLIENT_SOURCES)) $(call shared,tenon-contract) $(call shared,tenon)
$(call shared,tenon-contract): private SHARED_LIBS = $(shell $(PKG_CONFIG) --libs libcrypto)
$(call shared,tenon-client): private SHARED_LIBS = $(shell $(PKG_CONFIG) --libs jansson libcurl libcrypto) -pthread

$(call shared,%):
	@mkdir -p $(@D)
	$(CC) -shared $(CFLAGS) $(LDFLAGS) -Wl,-soname,$(@F) -Wl,-Bsymbolic-functions -Wl,-rpath,'$$ORIGIN' $^ \
	    $(SHARED_LIBS) -o $@

# The manual and the completions are printed from the commands' own tables.
$(PACKAGING)/%.o: INCLUDES += -Igenerator -I$(BUILD)
$(PACKAGING)/describe: $(PACKAGING)/describe.o $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) -o $@

DESCRIPTIONS := $(addprefix $(PACKAGING)/tenon.,man bash zsh)
$(DESCRIPTIONS): $(PACKAGING)/tenon.%: $(PACKAGING)/describe
	$< $* > $@

CORE_PRODUCTS := $(BUILD)/libtenon.a $(call shared,tenon)
all: $(call shared,tenon-client) $(DESCRIPTIONS)

.PHONY: install install-core uninstall dist check-consumers
install: all ## install everything under PREFIX (and DESTDIR)
	$(INSTALLER) install core tools

install-core: $(CORE_PRODUCTS) ## install the core library alone, as for a cross build
	$(INSTALLER) install core

uninstall: ## remove what install put under PREFIX
	$(INSTALLER) uninstall core tools

DIST := $(BUILD)/tenon-$(VERSION).tar.gz
DIST_FILES := $(wildcard *.md *.toml .ci .clang-* .gitignore CMakeLists.txt LICENSE Makefile bench docs examples \
              generated generator mk packaging runtime schemas tests)

dist: ## make a source archive, the same bytes for the same sources
	@mkdir -p $(BUILD)
	tar --create --sort=name --mtime=@946684800 --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
	    --exclude=__pycache__ --exclude='.*_cache' --exclude=build --transform='s,^,tenon-$(VERSION)/,' \
	    --use-compress-program='gzip -n' --file=$(DIST) $(sort $(DIST_FILES))
	@echo $(DIST)

check-consumers: dist ## build the example consumers outside the checkout, with Make, CMake and Meson
	sh tests/packaging/check-consumers.sh $(DIST)
