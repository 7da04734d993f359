# `make page` writes the web page, as one file. docs/contributors/page.md explains it.

PAGE := $(BUILD)/page.html
PAGE_FOLDER := daemon/web/page
PAGE_FILES := $(shell find $(PAGE_FOLDER) -name '*.ts' -o -name '*.css' -o -name '*.html' 2>/dev/null)
PAGE_LANGUAGES ?= $(wildcard daemon/text/languages/*.po)

# The linker takes from these only what the page's calls reach.
WASM_SHARED := $(filter rules/% $(addprefix daemon/,computer/% dice/% learn/% record/% review/% text/% tournament/%),$(SOURCES)) \
    $(addprefix common/,arena.c buffer.c calendar.c duration.c files.c language.c lookalikes.c memory.c packing.c \
        plural_rule.c problem.c sentence.c strings.c styled.c table.c template.c template_check.c time_words.c unicode.c utf8.c wording.c) \
    $(addprefix daemon/render/,board_alt.c captions.c drawing.c pieces.c roster.c scene.c) storage/army_key.c
WASM_SHARED := $(filter-out daemon/dice/keyring.c,$(WASM_SHARED))
WASM_OWN := $(wildcard $(PAGE_FOLDER)/wasm/*.c)
wasm_objects = $(patsubst %.c,$(BUILD)/wasm/%.o,$(1))

WASM_CC ?= clang
# The libraries' own headers give the types. wasm/libraries.c has the few functions that are called.
WASM_TARGET := --target=wasm32-wasi -isystem $(PAGE_FOLDER)/wasm/include -idirafter /usr/include \
    -D_WASI_EMULATED_MMAN -D_Thread_local=
WASM_SPEED = -Oz
$(addprefix $(BUILD)/wasm/,rules/board/% rules/games/% rules/evaluation/% daemon/computer/%): WASM_SPEED = -Os
# It has functions that WASI lacks, and that the page never calls.
$(BUILD)/wasm/common/files.o: WASM_SPEED += -Wno-implicit-function-declaration

$(call wasm_objects,$(WASM_OWN)): WASM_SPEED += $(WARNINGS)

$(BUILD)/wasm/daemon/learn/shipped_puzzles.o: $(BUILD)/generated/puzzles.inc

.PHONY: page

page:
	@mk/install-packages build page
	@$(SUBMAKE) -s $(PAGE)
	@echo $(PAGE)

$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_TARGET) -std=c17 -D_GNU_SOURCE -I. -I$(BUILD)/generated -Werror=implicit-function-declaration $(WASM_SPEED) -mbulk-memory -MMD -MP -c -o $@ $<

# The stack comes first, so that an overflow traps. wasm/records.c reports progress from line_next().
$(BUILD)/page.wasm: $(call wasm_objects,$(WASM_OWN) $(WASM_SHARED))
	$(WASM_CC) --target=wasm32-wasi -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=8388608,--wrap=line_next \
	    -o $@ $^ -lwasi-emulated-mman

$(BUILD)/generated/pieces.css: $(BUILD)/tile-generator
	@mkdir -p $(@D)
	$< $(NOTO_FONTS) --css > $@

$(PAGE): mk/bundle-page.mjs $(BUILD)/page.wasm $(BUILD)/generated/pieces.css $(PAGE_FILES) $(PAGE_LANGUAGES)
	node $< $(BUILD) $@ $(PAGE_LANGUAGES)

-include $(shell find $(BUILD)/wasm -name '*.d' 2>/dev/null)
