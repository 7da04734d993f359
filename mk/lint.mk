# Formatting and linters. The type check is the build itself, whose warnings are errors.

.PHONY: format lint lint-changed generated-headers

format:
	@scripts/lint format

# `lint-changed` looks only at what differs from origin/main.
lint lint-changed: node_modules/.installed
	@scripts/install-packages build test lint
	@$(SUBMAKE) -s generated-headers
	@scripts/lint $@ $(LANGUAGE) $(LINT_INCLUDES)

.SECONDEXPANSION:
generated-headers: $$(GENERATED_HEADERS)
