/* However slowly a stream is read, its reader ends with the newest record of every board, and is never sent
 * more than the topic holds. */
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "daemon/web/server/topics.h"
#include "tests/support/unit.h"

enum { BOARDS = 5, READERS = 8, ROUNDS = 1000 };

struct reader {
    struct topic_cursor cursor;
    struct buffer records[BOARDS];
    size_t added_to; /* how many events only added lines */
};

static bool read_event(struct reader *reader, const struct topic_parts *parts)
{
    struct event_text *event = topic_parts_next(parts, &reader->cursor);
    if (!event) return false;
    const char *data = strchr(event->text, '{');
    struct json_object *game = json_read(data, strlen(data), NULL);
    struct buffer *record = &reader->records[json_get_integer(game, "board", -1)];
    const char *end = buffer_text(record);
    for (int64_t lines = json_get_integer(game, "record_keeps", -1); lines > 0; lines--) {
        end = strchr(end, '\n');
        assert_non_null(end++);
    }
    reader->added_to += end != buffer_text(record);
    if (record->length) buffer_truncate(record, (size_t)(end - buffer_text(record)));
    buffer_add_text(record, json_get_text(game, "record"));
    json_object_put(game);
    event_text_release(event);
    return true;
}

static void slow_readers_skip_to_the_newest(void **state)
{
    (void)state;
    unsigned seed = 1;
    struct topic_parts parts = {0};
    struct buffer records[BOARDS] = {0};
    struct reader readers[READERS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        int board = rand_r(&seed) % BOARDS;
        /* Erasing a person changes an early line. */
        if (records[board].length > 20 && round % 50 == 0) records[board].data[15] = 'x';
        buffer_format(&records[board], "turn %04d\n", round);
        char *json = format_string("{\"board\":%d}", board);
        topic_parts_update(&parts, &(struct web_update){.event = "game",
                                                        .part = board + 1,
                                                        .json = json,
                                                        .record = buffer_text(&records[board])});
        free(json);
        for (int i = 0; i < READERS; i++)
            while (rand_r(&seed) % (i + 1) == 0 && read_event(&readers[i], &parts))
                continue;
    }
    assert_int_equal(readers[0].added_to, ROUNDS - BOARDS);
    for (struct reader *reader = readers; reader < readers + READERS; reader++) {
        for (int events = 1; read_event(reader, &parts); events++)
            assert_in_range(events, 1, BOARDS);
        for (int board = 0; board < BOARDS; board++) {
            assert_string_equal(buffer_text(&reader->records[board]), buffer_text(&records[board]));
            buffer_free(&reader->records[board]);
        }
    }
    for (int board = 0; board < BOARDS; board++)
        buffer_free(&records[board]);
    topic_parts_free(&parts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(slow_readers_skip_to_the_newest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
