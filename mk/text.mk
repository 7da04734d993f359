# The catalogue. docs/contributors/catalogue.md explains it.

TEMPLATE_FILE := $(BUILD)/chancellor.pot
PSEUDO_LANGUAGE := $(BUILD)/languages/pseudo.mo
WORDED_SOURCES := $(sort $(shell find common adapters daemon -name '*.[ch]'))
WORDED_SCRIPTS := $(sort $(shell find daemon -name '*.ts'))

PO_FOLDER := daemon/text/languages
PO_FILES := $(sort $(wildcard $(PO_FOLDER)/*.po))
# `make update-po PO=de` and `make check-po PO=de` work on that one alone.
PO ?= $(basename $(notdir $(PO_FILES)))
GENERATED_OBJECTS += $(BUILD)/objects/generated/languages.o

.PHONY: pot update-po check-po

pot: $(TEMPLATE_FILE)

# Templates are not printf formats, whatever per cent signs they hold.
$(TEMPLATE_FILE): $(WORDED_SOURCES) $(WORDED_SCRIPTS) mk/text.mk mk/slash-words
	@mkdir -p $(@D)
	@xgettext --language=JavaScript --from-code=UTF-8 --keyword --keyword=words --keyword=wordsIn:1c,2 \
	    --keyword=plural:1,2 --add-comments=Translators: --add-location=file --no-wrap --output=$@ $(WORDED_SCRIPTS)
	@mk/slash-words | xgettext --join-existing --language=C --from-code=UTF-8 --keyword --keyword=WORDS --keyword=WORDS_IN:1c,2 \
	    --keyword=PLURAL:1,2 --keyword=TEMPLATE --keyword=UNWORDED --keyword=UNWORDED_IN:1c,2 \
	    --add-comments=Translators: --add-location=file --no-wrap \
	    --package-name=chancellor --package-version=$(VERSION) --output=$@ $(WORDED_SOURCES) -
	@sed -i -e '/^#, \(c\|javascript\)-format$$/d' -e '/^#: standard input$$/d' -e 's/charset=CHARSET/charset=UTF-8/' $@

update-po: $(TEMPLATE_FILE)
	@mkdir -p $(PO_FOLDER)
	@set -e; for code in $(PO); do file=$(PO_FOLDER)/$$code.po; \
	    [ -f $$file ] || msginit --no-translator --input=$< --locale=$$code.UTF-8 --output-file=$$file; \
	    msgmerge --quiet --previous --no-wrap $$file $< | msgattrib --no-obsolete --no-wrap --output-file=$$file.new; \
	    mv $$file.new $$file; msgfmt --statistics --verbose --output-file=/dev/null $$file; \
	done

check-po: $(BUILD)/chancellor $(PO:%=$(BUILD)/languages/%.mo)
	@set -e; for code in $(PO); do $< language $(BUILD)/languages/$$code.mo; done

$(BUILD)/languages/%.mo: $(PO_FOLDER)/%.po
	@mkdir -p $(@D)
	@msgfmt --no-hash --output-file=$@ $<

# The shipped languages are compiled in. The checksum is there for compiler caches, which do not read .incbin.
$(BUILD)/generated/languages.c: $(PO_FILES:$(PO_FOLDER)/%.po=$(BUILD)/languages/%.mo) $(wildcard $(PO_FOLDER))
	@mkdir -p $(@D)
	@{ echo '#include "daemon/text/shipped_languages.h"'; \
	    for file in $(filter %.mo,$^); do \
	        echo "EMBED_LANGUAGE($$(basename $$file .mo), \"$$file\", \"$$(cksum <$$file)\");"; done; \
	    echo 'const struct shipped_language shipped_languages[] = {'; \
	    for file in $(filter %.mo,$^); do echo "SHIPPED_LANGUAGE($$(basename $$file .mo)),"; done; \
	    echo '{0}};'; } >$@

$(BUILD)/objects/generated/languages.o: $(BUILD)/generated/languages.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(PSEUDO_LANGUAGE): $(TEMPLATE_FILE) tests/support/pseudo-language.mjs
	@mkdir -p $(@D)
	@node tests/support/pseudo-language.mjs $< > $(@:.mo=.po)
	@msgfmt --output-file=$@ $(@:.mo=.po)

test-programs: $(PSEUDO_LANGUAGE)

$(BUILD)/tests/pseudo_pictures_test: private LIBRARIES += -Wl,--wrap=canvas_stamp
$(BUILD)/tests/pseudo_pictures_test: | $(PSEUDO_LANGUAGE)
