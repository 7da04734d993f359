/* The whole Matrix adapter, signed in and in two rooms, of which one is encrypted. A line is the answer to a
 * sync, or {"status": N, "to": "PART OF A URL", "body": ...}, which answers another request. Three messages
 * are on their way out meanwhile. */
#include <sodium.h>

#include "adapters/matrix/crypto/libolm.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/offline.h"

INSTEAD_OF(account_add_one_time_keys);

/* Making and signing fifty of them would take most of every run. */
void __wrap_account_add_one_time_keys(struct olm_account *account, size_t count)
{
    (void)account, (void)count;
}

static const char first_sync[] =
    "{\"next_batch\":\"1\",\"device_one_time_keys_count\":{\"signed_curve25519\":50},\"rooms\":{\"join\":{"
    "\"!plain\":{},\"!secret\":{\"state\":{\"events\":[{\"type\":\"m.room.encryption\",\"state_key\":\"\"}]}}"
    "}}}";

static const struct outgoing replies[] = {
    {.number = 1, .key = "a", .channel = "matrix:!plain", .text = "a", .thread = "matrix:$a"},
    {.number = 2, .key = "b", .channel = "matrix:!secret", .text = "b"},
    {.number = 3, .key = "c", .channel = "matrix:!plain", .text = "c", .direct_to = "matrix:@ada:x"},
};

static void sign_in(struct offline *offline)
{
    static const char *const script[][2] = {
        {"/versions", "{\"versions\":[]}"},
        {"/whoami", "{\"user_id\":\"@bot:x\",\"device_id\":\"BOT\"}"},
        {"/account_data/", "{}"},
        {"/keys/query", "{}"},
        {"/account_data/", "{}"},
        {"/keys/upload", "{}"},
        {"/device_signing/", "{}"},
        {"/signatures/", "{}"},
        {"/sync", first_sync},
        {"/sync", first_sync},
    };
    offline_start(offline, &matrix_network, "[matrix]\ntoken = a\nhomeserver = http://127.0.0.1\n",
                  (const struct command_spec *const[]){NULL});
    for (size_t i = 0; i < COUNT_OF(script); i++)
        REQUIRE(offline_answer(offline, script[i][0], 200, script[i][1]));
}

/* Sending begins on a timer of one millisecond. */
static void let_messages_go(struct offline *offline)
{
    uv_sleep(1);
    offline_settle(offline);
}

static void take_line(struct offline *offline, const char *line)
{
    struct json_object *value = json_read(line, strlen(line), NULL);
    const char *to = json_get_text(value, "to");
    if (to) {
        let_messages_go(offline);
        offline_answer(offline, to, (int)(json_get_integer(value, "status", 200) & 1023),
                       json_write(json_member(value, "body")));
    } else {
        offline_answer(offline, "/sync", 200, line);
    }
    json_object_put(value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct offline offline;
    REQUIRE(sodium_init() >= 0);
    sign_in(&offline);
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        matrix_network.send(offline.adapter, &replies[i]);
    char *text = copy_bytes(data, size);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        take_line(&offline, line);
    free(text);
    offline_stop(&offline);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
