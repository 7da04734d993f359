# The catalogue. docs/contributors/catalogue.md explains it.

TEMPLATE_FILE := $(BUILD)/chancellor.pot
PSEUDO_LANGUAGE := $(BUILD)/languages/pseudo.mo
WORDED_SOURCES := $(sort $(shell find common adapters daemon -name '*.[ch]'))
WORDED_SCRIPTS := $(sort $(shell find daemon -name '*.ts'))

.PHONY: pot

pot: $(TEMPLATE_FILE)

# Templates are not printf formats, whatever per cent signs they hold.
$(TEMPLATE_FILE): $(WORDED_SOURCES) $(WORDED_SCRIPTS) mk/text.mk
	@mkdir -p $(@D)
	@xgettext --language=JavaScript --from-code=UTF-8 --keyword --keyword=words --keyword=wordsIn:1c,2 \
	    --keyword=plural:1,2 --add-comments=Translators: --add-location=file --no-wrap --output=$@ $(WORDED_SCRIPTS)
	@xgettext --join-existing --language=C --from-code=UTF-8 --keyword --keyword=WORDS --keyword=WORDS_IN:1c,2 \
	    --keyword=PLURAL:1,2 --keyword=TEMPLATE --keyword=UNWORDED --keyword=UNWORDED_IN:1c,2 \
	    --add-comments=Translators: --add-location=file --no-wrap \
	    --package-name=chancellor --package-version=$(VERSION) --output=$@ $(WORDED_SOURCES)
	@sed -i -e '/^#, \(c\|javascript\)-format$$/d' -e 's/charset=CHARSET/charset=UTF-8/' $@

$(PSEUDO_LANGUAGE): $(TEMPLATE_FILE) tests/support/pseudo-language.mjs
	@mkdir -p $(@D)
	@node tests/support/pseudo-language.mjs $< > $(@:.mo=.po)
	@msgfmt --output-file=$@ $(@:.mo=.po)

test-programs: $(PSEUDO_LANGUAGE)

$(BUILD)/tests/pseudo_pictures_test: private LIBRARIES += -Wl,--wrap=canvas_stamp
$(BUILD)/tests/pseudo_pictures_test: | $(PSEUDO_LANGUAGE)
