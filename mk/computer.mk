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
