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

NODE ?= node
PATTERN_ANSWER := $(BUILD)/tests/pattern/answer

$(PATTERN_ANSWER): %: %.o $(BUILD)/libgenerator.a $(BUILD)/libtenon.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) -o $@

.PHONY: check-patterns
check-patterns: $(PATTERN_ANSWER) ## compare patterns with node's RegExp, and formats with jsonschema-rs
	$(NODE) tests/pattern/check_patterns.js $< $(SHARED)/corpora
	$(PYTHON) tests/pattern/check_formats.py $< $(SHARED)/corpora

$(BUILD)/tests/pattern/test_gbnf: $(BUILD)/tests/pattern/gbnf_reader.o

GRAMMAR_CHECK := $(BUILD)/tests/pattern/check_grammars

$(GRAMMAR_CHECK): %: %.o $(BUILD)/tests/pattern/gbnf_reader.o $(BUILD)/libtest-support.a $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) $(shell $(PKG_CONFIG) --libs cmocka) -o $@

.PHONY: check-grammars
check-grammars: $(GRAMMAR_CHECK) ## compare the grammars of the real schemas with their parsers
	@$< $(SHARED)/corpora/real-schemas/*.json
