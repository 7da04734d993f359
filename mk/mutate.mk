# make mutate FILES='rules/legality.c' TESTS='refusal_test tests/programs/referee.test.mjs'
# tests/mutate.mjs says what it does.

.PHONY: mutate

mutate: export MUTANT_COMPILE = $(COMPILE) -w
mutate: export MUTANT_LINK = $(LINK) -Wl,--allow-multiple-definition
mutate: export MUTANT_LIBRARIES = $(LIBRARIES) -lcmocka
mutate: test-programs
	@node tests/mutate.mjs $(FILES) -- $(TESTS)
