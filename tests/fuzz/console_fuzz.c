/* The console's input, both piped and typed. */
#include <stdio.h>

#include "adapters/console/input.h"
#include "adapters/console/line.h"
#include "common/utf8.h"
#include "tests/fuzz/support/no_files.h"

static void check_line(const char *text, bool is_interactive)
{
    struct arena arena = {0};
    struct line line = line_read(
        &arena, text, &(struct console_options){.is_interactive = is_interactive, .is_simulated = true});
    const struct incoming *message = &line.message;
    REQUIRE(line.kind != LINE_WRONG || *line.fault);
    REQUIRE(line.kind != LINE_WAIT || line.span >= 0);
    if (line.kind == LINE_MESSAGE) {
        REQUIRE(message->channel && (is_interactive || message->sender.id));
        REQUIRE(utf8_is_valid(message->text, strlen(message->text)));
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(freopen(fuzz_file(data, size), "r", stdin));
    struct input input = {0};
    while (!input.has_ended) {
        REQUIRE(input_read(&input));
        while (input_next(&input)) {
            if (input.is_continued || input.is_too_long) continue;
            check_line(buffer_text(&input.line), false);
            check_line(buffer_text(&input.line), true);
        }
    }
    input_free(&input);
    return 0;
}
