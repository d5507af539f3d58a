PREFIX ?= /usr/local
override PREFIX := $(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)
LIBDIR ?= $(PREFIX)/lib

INSTALLER = BUILD='$(BUILD)' DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' VERSION=$(VERSION) \
            SHARED_SUFFIX=$(SHARED_SUFFIX) VERSIONED_SUFFIX=$(VERSIONED_SUFFIX) \
            FURTHER_LIBRARIES='$(filter-out tenon,$(LIBRARY_NAMES))' sh packaging/install.sh

# The manual and the completions are printed from the commands' own tables.
$(PACKAGING)/%.o: private INCLUDES += -Igenerator -I$(BUILD)
$(PACKAGING)/describe: $(PACKAGING)/describe.o $(LIBRARIES)
	$(LINK)

DESCRIPTIONS := $(addprefix $(PACKAGING)/tenon.,man bash zsh)
$(DESCRIPTIONS): $(PACKAGING)/tenon.%: $(PACKAGING)/describe
	$(call say,run )$< $* > $@

CORE_PRODUCTS := $(BUILD)/libtenon.a $(call shared,tenon)
all: $(DESCRIPTIONS)

.PHONY: install install-core uninstall dist
install: all ## install everything under PREFIX (and DESTDIR)
	$(INSTALLER) install core tools

install-core: $(CORE_PRODUCTS) ## install the core library alone, as for a cross build
	$(INSTALLER) install core

uninstall: ## remove what install put under PREFIX
	$(INSTALLER) uninstall core tools

DIST := $(BUILD)/tenon-$(VERSION).tar.gz
DIST_FILES := $(wildcard *.md *.toml .ci .clang-* .gitattributes .gitignore CMakeLists.txt LICENSE Makefile bench docs examples \
              generated generator mk packaging runtime schemas tests)

dist: $(DIST) ## make a source archive, the same bytes for the same sources
	@echo $<

.PHONY: $(DIST)
$(DIST):
	@mkdir -p $(BUILD)
	$(call say,tar )tar --create --sort=name --mtime=@946684800 --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
	    --exclude=__pycache__ --exclude='.*_cache' --exclude=build --transform='s,^,tenon-$(VERSION)/,' \
	    --use-compress-program='gzip -n' --file=$(DIST) $(sort $(DIST_FILES))
