# Every parser in this build is made by the helper that users get.
include packaging/tenon.mk
TENON_ANNOUNCE = $(call say,gen )

# $(call parser,FOLDER/NAME,DEFINITION[,OPTIONS[,HOOKS]]) gives the rules for FOLDER/NAME.h. Without HOOKS, they are a stub.
parser = $(eval $(call tenon_generate,$(notdir $(1)),$(2),$(patsubst %/,%,$(dir $(1))),$(3),$(or $(4),$(1)_hooks.c))) \
         $(eval $(1).h: $(TENON))

# generated/ holds the parsers of tenon's own records. A command that is built without them writes them.
RECORD_SCHEMAS := $(wildcard schemas/*.yaml)
name_in = $(shell sed -n 's/^name: //p' $(1))
RECORDS := $(call name_in,$(RECORD_SCHEMAS))
REGENERATED := $(BUILD)/regenerated
REGENERATED_FILES := $(foreach suffix,.h .c _hooks.c,$(RECORDS:%=$(REGENERATED)/%$(suffix)))

TENON := $(BOOTSTRAP)
$(foreach schema,$(RECORD_SCHEMAS),$(call parser,$(REGENERATED)/$(call name_in,$(schema)),$(schema),--small))
$(REGENERATED)/%: TENON := $(BOOTSTRAP)
TENON := $(BUILD)/tenon

.PHONY: generate
generate: $(REGENERATED_FILES) ## refresh generated/ from schemas/
	for file in $^; do \
	    case $$file in *_hooks.c) test -f generated/tenon/$${file##*/} && continue;; esac; \
	    cmp -s $$file generated/tenon/$${file##*/} || cp $$file generated/tenon/; \
	done
