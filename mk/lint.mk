# Formatting and static checks. clang-tidy reads $(BUILD)/compile_commands.json: build with `bear -- make`.
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
OWN_FILES = $(filter-out generated/%,$(shell git ls-files))
OWN_CODE = $(filter %.c %.h %.cpp %.hpp,$(OWN_FILES))

.PHONY: format lint-format lint-python lint-tidy
format: ## lay out all C and C++ with clang-format
	$(CLANG_FORMAT) -i $(OWN_CODE)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(OWN_CODE)

lint-python:
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(filter %.py,$(OWN_FILES)))

lint-tidy: $(if $(filter lint-tidy,$(MAKECMDGOALS)),$(addprefix tidy/,$(filter %.c %.cpp,$(OWN_FILES))))
tidy/%:
	@$(CLANG_TIDY) --quiet -p $(BUILD) $* > $(BUILD)/tidy-$(subst /,-,$*).log 2>&1 || \
	    { cat $(BUILD)/tidy-$(subst /,-,$*).log; exit 1; }
