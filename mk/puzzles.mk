# The shipped puzzles are compiled in, as each game's name and the text of its file.

PUZZLE_FILES := $(sort $(wildcard daemon/learn/puzzles/*.txt))
GENERATED_HEADERS += $(BUILD)/generated/puzzles.inc

$(BUILD)/generated/puzzles.inc: $(PUZZLE_FILES)
	@mkdir -p $(@D)
	@for file in $^; do echo "{\"$$(basename $$file .txt)\","; sed 's/.*/"&\\n"/' $$file; echo '},'; done >$@
