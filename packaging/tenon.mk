# Rules for GNU Make that keep a generated parser up to date:
#
#     include $(shell pkg-config --variable=makefile tenon)
#     $(eval $(call tenon_generate,NAME,DEFINITIONS,FOLDER[,OPTIONS[,HOOKS]]))
#
# This sets NAME_HEADER, NAME_SOURCES (the parser and its hooks) and NAME_ROUTES (for NAME_accept and NAME_ask).
# HOOKS is the definition's, else NAME_hooks.c in the current folder. In a cross build, set TENON.
# TENON_ANNOUNCE, if set, starts the recipe: a quiet build prints its short line there.
PKG_CONFIG ?= pkg-config
ifndef TENON
TENON := $(shell $(PKG_CONFIG) --variable=generator tenon)
endif
TENON_CFLAGS = $(shell $(PKG_CONFIG) --cflags tenon)
TENON_LIBS = $(shell $(PKG_CONFIG) --libs tenon)

# Several definitions make one module. Each may end in #KEY or #/pointer, with \# as Make before 4.3 wants it.
# eval must meet no bare # or $ there.
tenon_hash := \#
tenon_parts = $(subst $(tenon_hash), ,$(subst \$(tenon_hash),$(tenon_hash),$(1)))
tenon_file = $(firstword $(call tenon_parts,$(1)))
tenon_pointer = $(subst $$,$$$$,$(word 2,$(call tenon_parts,$(1))))
tenon_operand = $(call tenon_file,$(1))$(foreach pointer,$(call tenon_pointer,$(1)),'\$(tenon_hash)$(pointer)')

# A definition that cannot be read yet gets the default. gen reports its faults when it runs.
tenon_hooks = $(or $(shell $(TENON) gen $($(1)_DEFINITION) -o . --name $(1) --print hooks 2>/dev/null),$(1)_hooks.c)

# gen leaves an unchanged file alone, so each is touched: else every later make would run it again.
# Parsers may share a hooks file, which then takes its recipe from the first.
define tenon_generate
tenon_default_goal := $$(.DEFAULT_GOAL)
$(1)_HEADER := $(3)/$(1).h
$(1)_DEFINITION := $(foreach definition,$(2),$(call tenon_operand,$(definition)))
$(1)_HOOKS := $(or $(5),$$(patsubst ./%,%,$$(call tenon_hooks,$(1))))
$(1)_SOURCES := $(3)/$(1).c $$($(1)_HOOKS)
$(1)_ROUTES := $(3)/$(1)_routes.c
$(3)/$(1).arguments := $$($(1)_DEFINITION) -o $(3) --name $(1) --hooks $$($(1)_HOOKS) --depfile $(3)/$(1).tenon.d

$(3)/$(1).h: $(foreach definition,$(2),$(call tenon_file,$(definition))) $$(wildcard $$(TENON))
	$$(TENON_ANNOUNCE)$$(TENON) gen $$($(3)/$(1).arguments) $(4)
	@touch $$@

$(3)/$(1).c $(3)/$(1)_routes.c: $(3)/$(1).h
	@test -f $$@ || $$(TENON) gen $$($(3)/$(1).arguments) $(4)
	@touch $$@

.PRECIOUS: $$($(1)_HOOKS)
$$($(1)_HOOKS): | $(3)/$(1).h
ifeq ($$(filter $$($(1)_HOOKS),$$(tenon_hooks_files)),)
tenon_hooks_files := $$(tenon_hooks_files) $$($(1)_HOOKS)
$$($(1)_HOOKS):
	@test -f $$@ || $$(TENON) gen $$($(3)/$(1).arguments) $(4)
endif

include $$(wildcard $(3)/$(1).tenon.d)
.DEFAULT_GOAL := $$(tenon_default_goal)
endef
