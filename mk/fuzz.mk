# libFuzzer targets. `make fuzz FUZZ_SECONDS=600 ONLY=trf` runs those whose name holds that word.

FUZZ_SECONDS ?= 3
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZERS = $(foreach name,$(FUZZ_TARGETS),$(if $(findstring $(or $(ONLY),$(name)),$(name)),$(BUILD)/fuzzers/$(name)))
FUZZ_SUPPORT := $(wildcard tests/fuzz/support/*.c)
# clang's pointer check objects to NULL + 0, which ends every loop over an empty array. gcc's, in the tests, stays on.
FUZZING = BUILD=$(BUILD)/fuzz CC=clang HARDENING= \
    CFLAGS='$(SANITIZERS) -fno-sanitize=pointer-overflow -fsanitize=fuzzer-no-link'

.PHONY: fuzz run-fuzzers

# A target or its support takes the place of a function NAME by defining __wrap_NAME.
$(BUILD)/fuzzers/%: $(BUILD)/objects/tests/fuzz/%_fuzz.o $(FUZZ_SUPPORT:%.c=$(BUILD)/objects/%.o) $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES) \
	    $$(nm --defined-only $(filter %.o,$^) | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')

run-fuzzers: $(FUZZERS)
	@mk/run-fuzzers $(FUZZ_SECONDS) $(FUZZERS)

fuzz:
	@mk/install-packages build fuzz
	@$(SUBMAKE) -s run-fuzzers $(FUZZING)
