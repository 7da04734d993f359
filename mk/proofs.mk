# Proofs that take too long for CI. docs/contributors/testing.md describes them.

KILLS ?= 1000
TURNS ?= 1000000
SUITES ?= bookworm trixie
WATCHED := tests/proofs/busy.test.mjs tests/programs/transcripts.test.mjs

.PHONY: proof-program crash soak threads valgrind roots

proof-program:
	@mk/install-packages build test
	@$(SUBMAKE) -s all

crash: proof-program
	@KILLS=$(KILLS) node --test-reporter=spec tests/programs/crash.test.mjs

soak: proof-program
	@TURNS=$(TURNS) node --test-reporter=spec tests/proofs/soak.test.mjs

# ThreadSanitizer cannot cope with the widest randomisation of addresses, so that is switched off.
threads:
	@$(MAKE) -s proof-program BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' HARDENING=
	@CHANCELLOR_BUILD=$(abspath $(BUILD)/threads) setarch -R node tests/run.mjs $(WATCHED)

valgrind: proof-program
	@mk/install-packages valgrind
	@mkdir -p $(BUILD)/valgrind
	@printf '#!/bin/sh\nexec valgrind -q --error-exitcode=99 --leak-check=full --fair-sched=yes %s "$$@"\n' \
	    $(abspath $(BUILD)/chancellor) | install -m 755 /dev/stdin $(BUILD)/valgrind/chancellor
	@CHANCELLOR_BUILD=$(abspath $(BUILD)/valgrind) node tests/run.mjs $(WATCHED)

roots:
	@mk/install-packages --refresh roots
	@for suite in $(SUITES); do tests/proofs/bare-root.sh $$suite || exit; done
