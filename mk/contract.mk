# The examples of rules, contracts and migration, and the parsers that the contract tests compile.
CONTRACT_PARSERS := $(BUILD)/contract-parsers
CONTRACT_EXAMPLES := incident safety_review migration

# Name, definition, hooks file and options. gen leaves alone what would not change, hence the stamp.
define contract_parser
$(CONTRACT_PARSERS)/$(1).stamp: $(2) $(TENON)
	$(TENON) gen $(2) --name $(1) -o $(CONTRACT_PARSERS) --hooks $(3) $(4)
	touch $$@
$(addprefix $(CONTRACT_PARSERS)/$(1),.h .c _routes.c): $(CONTRACT_PARSERS)/$(1).stamp ;
endef

$(eval $(call contract_parser,incident,examples/incident/incident.yaml,examples/incident/incident_hooks.c))
$(eval $(call contract_parser,incident_v1,examples/incident/incident.yaml,examples/migration/hooks.c))
$(eval $(call contract_parser,incident_v2,examples/migration/incident_v2.yaml,examples/migration/hooks.c))
$(eval $(call contract_parser,safety_review,examples/safety_review/safety_review.yaml,examples/safety_review/safety_review_hooks.c))
$(eval $(call contract_parser,blame,tests/contract/blame.yaml,tests/contract/test_hooks.c,--route ollama))
$(eval $(call contract_parser,any_json,tests/contract/any_json.yaml,tests/contract/canonicalize.c,--route ollama))

CONTRACT_PARSER_USERS := $(call objects,$(wildcard tests/contract/*.c $(CONTRACT_EXAMPLES:%=examples/%/*.c)))
$(CONTRACT_PARSER_USERS): private INCLUDES += -I$(CONTRACT_PARSERS) -Iruntime/contract
$(CONTRACT_PARSER_USERS): | $(patsubst %,$(CONTRACT_PARSERS)/%.h,incident incident_v1 incident_v2 safety_review blame any_json)

$(CONTRACT_PARSERS)/%.o: $(CONTRACT_PARSERS)/%.c
	$(COMPILE) -c $< -o $@

INCIDENT_OBJECTS := $(CONTRACT_PARSERS)/incident.o $(CONTRACT_PARSERS)/incident_routes.o \
                    $(BUILD)/examples/incident/incident_hooks.o

$(patsubst %,$(BUILD)/tests/contract/test_%,rules hooks envelope payloads records receipts): $(BUILD)/tests/contract/verdict.o
$(patsubst %,$(BUILD)/tests/contract/test_%,envelope payloads records receipts): $(BUILD)/tests/contract/hearing.o $(INCIDENT_OBJECTS)
$(BUILD)/tests/contract/test_hooks: $(CONTRACT_PARSERS)/blame.o

$(BUILD)/examples/incident/main: $(INCIDENT_OBJECTS)
$(BUILD)/examples/safety_review/main: $(CONTRACT_PARSERS)/safety_review.o $(BUILD)/examples/safety_review/safety_review_hooks.o
$(BUILD)/examples/migration/main: $(CONTRACT_PARSERS)/incident_v1.o $(CONTRACT_PARSERS)/incident_v2.o \
                                  $(BUILD)/examples/migration/upgrade.o $(BUILD)/examples/migration/hooks.o
$(BUILD)/tests/contract/canonicalize: $(CONTRACT_PARSERS)/any_json.o

$(CONTRACT_EXAMPLES:%=$(BUILD)/examples/%/main) $(BUILD)/tests/contract/canonicalize: %: %.o $(BUILD)/libtenon-contract.a $(BUILD)/libtenon.a
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(shell $(PKG_CONFIG) --libs libcrypto) -o $@

$(BUILD)/examples/safety_review/output.txt: examples/safety_review/reviews.jsonl
$(BUILD)/examples/migration/output.txt: examples/migration/answers.txt
$(CONTRACT_EXAMPLES:%=$(BUILD)/examples/%/output.txt): %/output.txt: %/main
	$< < $(or $(filter examples/%,$^),/dev/null) > $@

.PHONY: examples test-examples pin-examples check-contract
examples: $(CONTRACT_EXAMPLES:%=$(BUILD)/examples/%/output.txt) ## run the incident, safety review and migration examples
	@tail -n +1 $^

test: test-examples
test-examples: $(CONTRACT_EXAMPLES:%=$(BUILD)/examples/%/output.txt)
	for name in $(CONTRACT_EXAMPLES); do \
	    diff -u examples/$$name/expected.txt $(BUILD)/examples/$$name/output.txt || \
	    { echo "if this change is meant, run 'make pin-examples'"; exit 1; }; \
	done

pin-examples: $(CONTRACT_EXAMPLES:%=$(BUILD)/examples/%/output.txt) ## take what the examples print now, digests included, as expected
	for name in $(CONTRACT_EXAMPLES); do cp $(BUILD)/examples/$$name/output.txt examples/$$name/expected.txt; done

check-contract: $(TENON) $(BUILD)/tests/contract/canonicalize $(BUILD)/examples/incident/main ## RFC 8785's vectors, and digests against Python's rfc8785
	for input in $(SHARED)/corpora/jcs/input/*.json; do \
	    $(BUILD)/tests/contract/canonicalize < $$input | cmp - $(SHARED)/corpora/jcs/output/$${input##*/} || exit; \
	done
	$(PYTHON) tests/contract/check_digests.py $(TENON) $(BUILD)/examples/incident/main

BENCH_INCLUDES += -Iruntime/contract
$(BENCH)/run: $(patsubst %.c,$(BENCH)/%.o,$(CONTRACT_SOURCES))
