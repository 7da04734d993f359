# The migrations are compiled in, as an array of NUL-ended scripts in the order of their numbers.

INCLUDES += -isystem /usr/include/postgresql
LIBRARIES += -lpq

MIGRATIONS := $(sort $(wildcard storage/migrations/*.sql))
GENERATED_HEADERS += $(BUILD)/generated/migrations.inc

$(BUILD)/generated/migrations.inc: $(MIGRATIONS) storage/migrations
	@mkdir -p $(@D)
	@for script in $(MIGRATIONS); do \
	    echo '(const unsigned char[]){'; od -An -v -tu1 $$script | sed 's/[0-9][0-9]*/&,/g'; echo '0},'; \
	done >$@
