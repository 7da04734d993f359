# Formatting, linters and the type check.

.PHONY: check-types format lint lint-changed generated-headers

format:
	@mk/lint format

# `lint-changed` looks only at what differs from origin/main, or at FILES.
lint lint-changed: tests/node_modules/.installed
	@mk/install-packages build test lint
	@$(SUBMAKE) -s generated-headers
	@mk/lint $@ $(LANGUAGE) $(WARNINGS) $(LINT_INCLUDES)

# The compiler is the type checker: every program is built, and every warning is an error.
check-types:
	@mk/install-packages build test
	@$(SUBMAKE) -s test-programs bench-programs

.SECONDEXPANSION:
generated-headers: $$(GENERATED_HEADERS)
