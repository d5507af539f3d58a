# The manual's examples run against a tenon that is installed in the build folder.
DOCS_PREFIX := $(abspath $(BUILD))/tests/docs/prefix

.PHONY: install-for-docs
install-for-docs: override DESTDIR :=
install-for-docs: override PREFIX := $(DOCS_PREFIX)
install-for-docs: override LIBDIR := $(DOCS_PREFIX)/lib
install-for-docs: all
	$(INSTALLER) install core tools

$(BUILD)/tests/docs/test_examples.run: install-for-docs $(DEMO)/invoice $(patsubst %,$(BUILD)/examples/%/main,safety_review migration)
$(BUILD)/tests/docs/test_examples.run: private export TENON_PREFIX := $(DOCS_PREFIX)
$(BUILD)/tests/docs/test_examples.run: private export LIBRARY_FLAGS = $(CFLAGS) $(LDFLAGS)
