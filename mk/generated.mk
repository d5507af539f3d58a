# generated/ holds the parsers of tenon's own records. The generator that writes them is built without them.
BOOTSTRAP := $(BUILD)/tenon-bootstrap
BOOTSTRAP_SOURCES := $(filter-out $(patsubst %,generator/driver/%.c,joined_runtime judge plugin), \
    $(wildcard $(foreach part,support pattern load model names route emit driver,generator/$(part)/*.c generator/$(part)/*/*.c))) \
    $(patsubst %,generator/cli/%.c,bootstrap command definition_operand gen_command program route_options) \
    runtime/contract/digest.c
REGENERATED := $(BUILD)/regenerated

# It reads parsed values as the core does.
$(addprefix $(BUILD)/generator/,emit/c/default.o model/defaults.o model/default_conflicts.o): \
    INCLUDES += -Iruntime/core

$(BOOTSTRAP): $(call objects,$(BOOTSTRAP_SOURCES)) $(BUILD)/libtenon.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs yaml-0.1 libcrypto) -lm -o $@

.PHONY: generate regenerate test-generated
regenerate: $(BOOTSTRAP)
	rm -rf $(REGENERATED)
	for schema in schemas/*.yaml; do $(BOOTSTRAP) gen $$schema -o $(REGENERATED) --small || exit; done
	cd $(REGENERATED) && rm *.json *.gbnf *_routes.c

generate: regenerate ## refresh generated/ from schemas/
	mkdir -p generated/tenon
	for file in $(REGENERATED)/*; do \
	    case $$file in *_hooks.c) test -f generated/tenon/$${file##*/} && continue;; esac; \
	    cmp -s $$file generated/tenon/$${file##*/} || cp $$file generated/tenon/; \
	done

test: test-generated
test-generated: regenerate
	diff -ru -x '*_hooks.c' generated/tenon $(REGENERATED) || { echo "generated/ is stale: run 'make generate'"; exit 1; }
