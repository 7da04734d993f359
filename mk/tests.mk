# Tests and benchmarks. Scripts find the programs under $CHANCELLOR_BUILD.

export CHANCELLOR_BUILD := $(abspath $(BUILD))

SUPPORT := $(BUILD)/libsupport.a
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
BENCHES := $(patsubst tests/bench/%.c,$(BUILD)/bench/%,$(wildcard tests/bench/*_bench.c))
SANITIZERS := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test test-programs sanitized-programs test-sanitized e2e bench bench-programs

$(SUPPORT): $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/support/*.c))
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/tests/%_test: $(BUILD)/objects/tests/unit/%_test.o $(SUPPORT) $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBRARIES) -lcmocka

# The host must work with no front end, so its own tests are linked without one.
FRONT_ENDS := $(addprefix $(BUILD)/objects/,adapters/% daemon/admin/% daemon/chat/% daemon/cli/% daemon/engine/% daemon/web/%)

$(BUILD)/tests/host_%_test: $(BUILD)/objects/tests/unit/host_%_test.o $(SUPPORT) $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -o $@ $< $(filter-out $(FRONT_ENDS),$(OBJECTS)) $(SUPPORT) $(LIBRARIES) -lcmocka

$(BUILD)/bench/%_bench: $(BUILD)/objects/tests/bench/%_bench.o $(SUPPORT) $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBRARIES) -lcmocka

test-programs: $(BUILD)/chancellor $(UNIT_TESTS)
bench-programs: $(BUILD)/chancellor $(BENCHES)

test:
	@mk/install-packages build test
	@$(SUBMAKE) -s test-programs
	@node tests/run.mjs $(UNIT_TESTS) $(wildcard tests/programs/*.test.mjs)

SANITIZED = BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZERS)' HARDENING=

sanitized-programs:
	@$(SUBMAKE) -s test-programs $(SANITIZED)

test-sanitized:
	@$(MAKE) --no-print-directory test $(SANITIZED)

# E2E_WRAPPER, if set, is a command that runs its arguments with a server up.
e2e: tests/node_modules/.installed
	@mk/install-packages build test e2e page browser
	@$(SUBMAKE) -s test-programs $(PAGE) $(PSEUDO_LANGUAGE)
	@$(E2E_WRAPPER) node tests/run.mjs $(wildcard tests/e2e/*.test.mjs)

# `make bench ONLY=perft` runs those whose name holds that word.
bench: tests/node_modules/.installed
	@mk/install-packages build test bench page browser
	@$(SUBMAKE) -s bench-programs $(PAGE)
	@mk/run-benches '$(ONLY)' $(BENCHES) $(wildcard tests/bench/*.bench.mjs)

# A node_modules that is a link is shared with other checkouts, and `npm ci` would empty it.
tests/node_modules/.installed: tests/package.json tests/package-lock.json
	@mk/install-packages test npm
	@[ -L tests/node_modules ] || npm ci --prefix tests --no-audit --no-fund --loglevel=error
	@touch $@
