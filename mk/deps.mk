# Debian's and Ubuntu's names. Elsewhere, install the same libraries with the system's package manager.
DEPS := build-essential pkg-config libyaml-dev libjansson-dev libssl-dev libcurl4-openssl-dev libcmocka-dev
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: deps help
deps: ## install the libraries that tenon is built with (Debian, Ubuntu)
	@dpkg -s $(DEPS) >/dev/null 2>&1 || { $(AS_ROOT) apt-get update -q && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $(DEPS); }

# In `make -j deps test`, nothing is compiled before its libraries are there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
$(call objects,$(wildcard */*.c */*/*.c */*/*/*.c)): | deps
endif

help: ## list the targets
	@grep -hE '^[a-z0-9-]+:.*## ' Makefile mk/*.mk | sed -E 's/:.*## /\t/' | expand -t 20
