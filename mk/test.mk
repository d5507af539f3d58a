# Tests and examples. A test is a cmocka program test_NAME.c or a script test_NAME.sh, anywhere under tests/.
# What a source includes says which helpers and parsers it is linked with: see needs.awk.

# The parser of FOLDER/NAME.yaml takes OPTIONS_NAME. Its hooks are HOOKS_NAME, else FOLDER/NAME_hooks.c, else a stub.
OPTIONS_action := --route llama-cpp
OPTIONS_any_json := --route ollama
OPTIONS_blame := --route ollama
OPTIONS_colours := --route llama-cpp
OPTIONS_contact := --route llama-cpp
OPTIONS_lane_guarded := --route llama-cpp
OPTIONS_lane_lists := --route llama-cpp
OPTIONS_lane_mixed := --route llama-cpp
OPTIONS_order := --route llama-cpp
OPTIONS_review := --route llama-cpp
OPTIONS_strained := --route llama-cpp
HOOKS_any_json := tests/runtime/contract/canonicalize.c
HOOKS_blame := tests/runtime/core/rules/test_hooks.c
HOOKS_incident_v2 := examples/migration/hooks.c
HOOKS_examples/consumer/schemas/ticket := examples/consumer/ticket_hooks.c

hooks_of = $(or $(HOOKS_$(1)),$(HOOKS_$(notdir $(1))),$(wildcard $(1)_hooks.c))
objects_of = $(BUILD)/$(1).o $(BUILD)/$(1)_routes.o $(call objects,$(or $(call hooks_of,$(1)),$(1)_hooks.c))

# Arguments: a source, its helpers and its parsers, all without suffix; and the folders that it finds the parsers in.
define needs
PARSERS += $(3)
OBJECTS_$(1) := $(patsubst %,$(BUILD)/%.o,$(1) $(2)) $(foreach stem,$(3),$(call objects_of,$(stem)))
$(BUILD)/$(1).o $(BUILD)/tidy/$(1).c.passed: private PARSER_FOLDERS += $(4:%=$(BUILD)/%)
$(BUILD)/$(1).o $(BUILD)/tidy/$(1).c.passed: | $(3:%=$(BUILD)/%.h)
endef

define newline


endef

TEST_FILES := $(filter-out tests/golden/invoice/%,$(call files,tests examples,%.c %.h %.yaml %.sh))
$(eval $(subst ;,$(newline),$(shell printf '%s\n' $(TEST_FILES) | awk -v ORS=';' -f mk/needs.awk)))
$(foreach stem,$(sort $(PARSERS)),\
    $(call parser,$(BUILD)/$(stem),$(stem).yaml,$(OPTIONS_$(notdir $(stem))),$(call hooks_of,$(stem))))

TEST_INCLUDES := -Igenerator -Iruntime/core -Iruntime/contract -Iruntime/client -Itests
$(BUILD)/tests/%.o: private INCLUDES += $(TEST_INCLUDES)
$(BUILD)/tests/%.o $(BUILD)/examples/%.o: private INCLUDES += $(PARSER_FOLDERS:%=-I%)
$(BUILD)/tests/%: private PACKAGES += cmocka

$(foreach program,$(PROGRAMS),$(eval $(BUILD)/$(program): $(OBJECTS_$(program))))
$(PROGRAMS:%=$(BUILD)/%): $(LIBRARIES)
	$(LINK)

# Running

TESTS := $(basename $(foreach file,$(filter tests/%.c tests/%.sh,$(TEST_FILES)),$(if $(filter test_%,$(notdir $(file))),$(file))))
RUN_TEST = TENON='$(abspath $(TENON))' TENON_BUILD='$(abspath $(BUILD))' CC='$(CC)' $(if $(filter %.sh,$<),sh) $<
LOGS = $(patsubst %,$(BUILD)/%.log,$(filter-out $(LEFT_OUT),$(TESTS)))

# $(call runs,TEST) is the targets that run tests/TEST: .log keeps the output for the total, and .run shows it.
runs = $(addprefix $(BUILD)/tests/$(1),.log .run)

.PHONY: test always
test: $(LOGS) ## build and run the tests; build/tests/FOLDER/test_NAME.run runs one
	@awk -f tests/support/total.awk $(LOGS)

define test_rules
$(BUILD)/$(1).log: $(2) $(TENON) always
	@mkdir -p $$(@D)
	$$(call say,test)$$(RUN_TEST) > $$@ 2>&1; echo "exit status $$$$?" >> $$@

$(BUILD)/$(1).run: $(2) $(TENON) always
	$$(RUN_TEST)
endef
$(foreach test,$(TESTS),$(eval $(call test_rules,$(test),$(or $(wildcard $(test).sh),$(BUILD)/$(test)))))

# Examples

EXAMPLES := $(patsubst %/expected.txt,%,$(wildcard examples/*/expected.txt))
EXAMPLE_OUTPUTS := $(EXAMPLES:%=$(BUILD)/%/output.txt)
DEMO := $(BUILD)/examples/invoice/main
MIGRATION := $(BUILD)/examples/migration

$(BUILD)/examples/invoice/%.o: private STANDARD := -std=c99
$(call parser,$(MIGRATION)/incident_v1,examples/incident/incident.yaml,,$(HOOKS_incident_v2))
$(foreach name,main upgrade hooks,$(MIGRATION)/$(name).o $(BUILD)/tidy/examples/migration/$(name).c.passed): | $(MIGRATION)/incident_v1.h
$(MIGRATION)/main: $(MIGRATION)/incident_v1.o

# An example reads its further prerequisite, if it has one.
$(BUILD)/examples/safety_review/output.txt: examples/safety_review/reviews.jsonl
$(BUILD)/examples/mcp_server/output.txt: examples/mcp_server/requests.jsonl
$(MIGRATION)/output.txt: examples/migration/answers.txt
$(EXAMPLE_OUTPUTS): %/output.txt: %/main
	$(call say,run )$< < $(or $(filter examples/%,$^),/dev/null) > $@

.PHONY: demo examples pin-examples
demo: $(DEMO) ## generate a parser for an invoice, and show it a good answer and three bad ones
	@sh examples/invoice/demo.sh $<

examples: $(EXAMPLE_OUTPUTS) ## run the examples that have an expected.txt
	@tail -n +1 $^

pin-examples: $(EXAMPLE_OUTPUTS) ## take what the examples print now, digests included, as expected
	for example in $(EXAMPLES); do cp $(BUILD)/$$example/output.txt $$example/expected.txt; done

# Golden files

$(BUILD)/golden: $(TENON) $(wildcard examples/invoice/invoice.*)
	rm -rf $@
	$(call say,gen )$(TENON) gen examples/invoice/invoice.yaml -o $@
	rm $@/invoice.manifest.json

.PHONY: golden
golden: $(BUILD)/golden ## take what gen writes for the invoice now as the golden files
	rm -rf tests/golden/invoice
	cp -R $< tests/golden/invoice

$(call runs,golden/test_golden): $(BUILD)/golden

# What single tests need besides

$(call runs,system/docs/test_outputs): $(EXAMPLE_OUTPUTS) $(DEMO)
$(call runs,system/docs/test_programs): $(DEMO) $(EXAMPLES:%=$(BUILD)/%/main)
$(call runs,system/packaging/test_exports): shared-libraries
$(call runs,runtime/client/test_conversation_commands): $(BUILD)/examples/event_loop/main $(BUILD)/examples/assistant/main
$(call runs,system/packaging/test_generated): $(REGENERATED_FILES)
$(call runs,system/packaging/test_archive): $(if $(findstring GNU,$(shell tar --version 2>/dev/null)),$(DIST))
$(call runs,system/faults/test_gen_faults): $(BUILD)/tests/system/faults/saboteur.so
$(BUILD)/tests/runtime/llama/%.o $(BUILD)/tidy/tests/runtime/llama/%: private INCLUDES += -Itests/runtime/llama
$(BUILD)/tests/runtime/client/test_memory: private PACKAGE_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(BUILD)/tests/system/faults/saboteur.so: tests/system/faults/saboteur.c
	@mkdir -p $(@D)
	$(call say,cc  )$(CC) $(STANDARD) -D_GNU_SOURCE $(WARNINGS) -shared -fPIC $< -ldl -o $@

# The manual's examples run against a tenon that is installed in the build folder.
TEST_PREFIX := $(abspath $(BUILD))/prefix-for-tests

.PHONY: install-for-tests
install-for-tests: override DESTDIR :=
install-for-tests: override PREFIX := $(TEST_PREFIX)
install-for-tests: override LIBDIR := $(TEST_PREFIX)/lib
install-for-tests: all
	$(INSTALLER) install core tools

$(call runs,system/docs/test_examples): install-for-tests
$(call runs,system/docs/test_examples): private export TENON_PREFIX := $(TEST_PREFIX)
$(call runs,system/docs/test_examples): private export PYTHON := $(PYTHON)
$(call runs,system/docs/test_examples): private export LIBRARY_FLAGS = $(CFLAGS) $(LDFLAGS)
