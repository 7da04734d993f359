LIBRARIES += -lsystemd -lmicrohttpd -ledit

$(BUILD)/tests/faults.so: tests/preload/faults.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O1 -shared -fPIC -o $@ $<

test-programs bench-programs: $(BUILD)/tests/faults.so
