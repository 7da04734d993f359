# The computer's test is linked with all of daemon/computer but nothing else outside rules/ and common/, and with
# no library that could reach the dice or the database. If the computer ever calls either, the link fails.

objects_under = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter $(addsuffix /%,$(1)),$(SOURCES)))

$(BUILD)/librules.a: $(call objects_under,rules common)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/tests/computer_test: $(BUILD)/objects/tests/unit/computer_test.o $(call objects_under,daemon/computer) \
		$(patsubst %,$(BUILD)/objects/tests/support/%.o,armies duel rules_play) $(BUILD)/librules.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lm -lcmocka

# The tuner, the calibration, and matches against an earlier computer: docs/contributors/computer.md.

TUNER := $(addprefix $(BUILD)/tuner/,tune calibrate match)
AGAINST ?= 1f1e601
EARLIER := $(BUILD)/tuner/$(AGAINST)

.PHONY: tuner tune match

tuner: $(TUNER)

$(BUILD)/tuner/tune: $(patsubst %,$(BUILD)/objects/tests/tuner/%.o,samples fit)

$(TUNER): $(BUILD)/tuner/%: $(BUILD)/objects/tests/tuner/%.o $(patsubst %,$(BUILD)/objects/tests/support/%.o,duel tally) \
		$(call objects_under,daemon/computer) $(BUILD)/objects/daemon/review/review.o $(BUILD)/librules.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(BUILD)/librules.a -lm

tune: $(BUILD)/tuner/tune
	$< '$(GAME)' '$(POSITIONS)' > $(BUILD)/tuner/weights.inc
	mv $(BUILD)/tuner/weights.inc rules/evaluation/weights/$(GAME).inc

$(EARLIER).so:
	rm -rf $(EARLIER) && mkdir -p $(EARLIER)
	git archive $(AGAINST) rules common daemon/computer | tar -x -C $(EARLIER)
	cd $(EARLIER) && $(CC) -std=c17 -D_GNU_SOURCE -I. $(HARDENING) $(CFLAGS) -fPIC -fno-semantic-interposition -shared \
		-Wl,-Bsymbolic -o $(abspath $@) $$(find rules daemon -name '*.c') common/arena.c common/buffer.c common/memory.c \
		common/packing.c common/problem.c common/strings.c common/utf8.c -lm

match: $(BUILD)/tuner/match $(EARLIER).so
	$^ '$(GAME)' '$(GAMES)' '$(EFFORT)' '$(SEED)'
