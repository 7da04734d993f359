# `make run` plays, `make test` tests; both install what they need. docs/contributors/testing.md has the rest.

VERSION := 0.2.0
BUILD ?= build
JOBS ?= $(shell nproc)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
HARDENING ?= -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection
CFLAGS ?= -O2 -g
LANGUAGE = -std=c17 -D_GNU_SOURCE -DCHANCELLOR_VERSION='"$(VERSION)"' -I. -I$(BUILD)/generated $(INCLUDES)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(HARDENING) -fPIE -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS) $(TUNING)
LINK = $(CC) $(CFLAGS) -pie -pthread -Wl,-z,relro,-z,now,--as-needed $(LDFLAGS)
LIBRARIES = -lcurl -ljson-c -lsodium -luv -lsqlite3 -linih -lpng -lgif -lz -lwslay -lcrypto -lunistring -lm

SOURCES := $(sort $(shell find common rules storage adapters daemon -name '*.c' -not -path 'daemon/render/generator/*' -not -path 'daemon/web/page/*'))
OBJECTS = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter-out daemon/cli/main.c,$(SOURCES))) $(GENERATED_OBJECTS)
MAIN := $(BUILD)/objects/daemon/cli/main.o
ARCHIVE := $(BUILD)/libchancellor.a
WHOLE_ARCHIVE := -Wl,--whole-archive $(ARCHIVE) -Wl,--no-whole-archive
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run clean

# A file in mk/ may add to LIBRARIES, INCLUDES, GENERATED_HEADERS and GENERATED_OBJECTS, and set TUNING on an object.
include $(sort $(wildcard mk/*.mk))

all: $(BUILD)/chancellor

run:
	@mk/install-packages build
	@$(SUBMAKE) -s all
	@$(BUILD)/chancellor start

$(BUILD)/chancellor: $(MAIN) $(ARCHIVE)
	$(LINK) -o $@ $(MAIN) $(WHOLE_ARCHIVE) $(LIBRARIES)

$(ARCHIVE): $(OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/objects/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
