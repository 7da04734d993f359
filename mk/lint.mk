# Formatting, linters and the type check.

.PHONY: check-types format lint lint-changed generated-headers

format:
	@mk/lint format

# `lint-changed` looks only at what differs from origin/main, or at FILES.
lint lint-changed: tests/node_modules/.installed
	@mk/install-packages build test lint page
	@$(SUBMAKE) -s generated-headers
	@WASM_TARGET='$(WASM_TARGET)' mk/lint $@ $(LANGUAGE) $(WARNINGS) $(LINT_INCLUDES)

# For C the compiler is the type checker: every program is built, and every warning is an error.
check-types: tests/node_modules/.installed
	@mk/install-packages build test page
	@tests/node_modules/.bin/tsc --project $(PAGE_FOLDER)
	@$(SUBMAKE) -s test-programs bench-programs tuner $(PAGE)

.SECONDEXPANSION:
generated-headers: $$(GENERATED_HEADERS)
