# Pieces, letters and palettes are drawn with cairo at build time and compiled in, so the installed program
# needs no font or graphics library. Those for names in other scripts are opened at run time, if they are there.

NOTO_FONTS ?= /usr/share/fonts/truetype/noto
TILE_SOURCES := $(wildcard daemon/render/generator/*.c)
# Quietly, since this is also read before `make run` has installed anything.
TILE_INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags cairo freetype2 2>/dev/null))

INCLUDES += $(TILE_INCLUDES)
GENERATED_OBJECTS += $(BUILD)/objects/generated/tiles.o

# Without CFLAGS, which may hold a sanitizer that would object to cairo's caches.
$(BUILD)/tile-generator: $(TILE_SOURCES) daemon/render/generator/generator.h daemon/render/tiles.h daemon/render/theme.h
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O1 -o $@ $(TILE_SOURCES) -lcairo -lfreetype -lm

$(BUILD)/generated/tiles.c: $(BUILD)/tile-generator
	@mkdir -p $(@D)
	$< $(NOTO_FONTS) > $@

$(BUILD)/objects/generated/tiles.o: $(BUILD)/generated/tiles.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<
