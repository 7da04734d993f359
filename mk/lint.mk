# Formatting, linters and the type check.

.PHONY: check-types format lint lint-changed generated-headers

format:
	@scripts/lint format

# `lint-changed` looks only at what differs from origin/main.
lint lint-changed: node_modules/.installed
	@scripts/install-packages build test lint
	@$(SUBMAKE) -s generated-headers
	@scripts/lint $@ $(LANGUAGE) $(WARNINGS) $(LINT_INCLUDES)

# The compiler is the type checker: every program is built, and every warning is an error.
check-types:
	@scripts/install-packages build test
	@$(SUBMAKE) -s test-programs bench-programs

.SECONDEXPANSION:
generated-headers: $$(GENERATED_HEADERS)
