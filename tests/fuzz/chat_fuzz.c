/* Chat commands: a conversation in the console's notation, with a host whose database is in memory. No
 * message may make the database refuse its work, every reply must be fit to send, and every record must
 * verify. */
#include <sodium.h>
#include <stdio.h>

#include "adapters/console/line.h"
#include "adapters/limits.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/chat.h"
#include "daemon/computer/computer.h"
#include "daemon/render/drawing.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"
#include "tests/fuzz/support/memory_host.h"
#include "tests/fuzz/support/no_files.h"

#define NETWORK "console"

enum { MOST_LINES = 80, MOST_TIMERS_A_LINE = 2000, LONGEST_LABEL = 80 };

INSTEAD_OF(computer_choose);
INSTEAD_OF(randombytes_buf);

static struct host host;
static uint64_t random_draws;
static int64_t messages;

void __wrap_computer_choose(const struct game_state *state, const struct repetitions *repetitions, int level,
                            uint64_t seed, const atomic_bool *abandoned, struct chosen_turn *turn)
{
    REQUIRE(level >= 1 && level <= COMPUTER_LEVELS);
    __real_computer_choose(state, repetitions, 1, seed, abandoned, turn);
}

/* So that an input always meets the same dice. */
void __wrap_randombytes_buf(void *const buf, const size_t size)
{
    uint8_t seed[randombytes_SEEDBYTES] = {0};
    memcpy(seed, &random_draws, sizeof random_draws);
    random_draws++;
    randombytes_buf_deterministic(buf, size, seed);
}

static void check_file(struct bytes file)
{
    struct buffer report = {.arena = host_arena(&host)};
    struct problem problem;
    const char *text = file.length ? (const char *)file.data : "";
    if (after_prefix(text, TOURNAMENT_RECORD_OPENING))
        REQUIRE(verify_tournament(file, NULL, &report, &problem));
    if (after_prefix(text, "chancellor record ")) REQUIRE(verify_game(file, NULL, &report, &problem, NULL));
}

static void deliver(const struct reply *reply)
{
    struct arena *arena = host_arena(&host);
    REQUIRE(utf8_is_valid(reply->text, strlen(reply->text)));
    REQUIRE(!reply->drawing.length ||
            drawing_to_lines(reply->drawing, NULL, TEXT_UNICODE, &(struct buffer){.arena = arena}));
    size_t count;
    const struct action *actions = chat_actions(arena, reply->actions, &count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(strlen(actions[i].command) <= network_limits(reply->channel)->action_bytes &&
                utf8_count(actions[i].label, strlen(actions[i].label)) <= LONGEST_LABEL);
    check_file(reply->file);
    outbox_remove(host.db, reply->number);
    const char *id = arena_format(arena, CONSOLE_ID "%lld", (long long)++messages);
    chat_delivered(&host, reply, &(struct receipt){.number = reply->number, .message = id});
}

static bool deliver_some(void)
{
    struct waiting_lanes lanes = outbox_lanes(host.db, NETWORK);
    for (size_t i = 0; i < lanes.count; i++)
        deliver(outbox_front(host.db, NETWORK, lanes.names[i], 1).items);
    return lanes.count > 0;
}

static bool do_a_job(void)
{
    static const atomic_bool never;
    struct job job;
    if (!job_claim(host.db, &job)) return false;
    struct buffer result = {0};
    chat_work(&job, &result, &never);
    job_remove(host.db, job.number);
    chat_finish(&host, &job, buffer_bytes(&result));
    buffer_free(&result);
    return true;
}

static bool ring_a_timer(const char *clock, int64_t now)
{
    struct timer timer;
    if (!timer_claim(host.db, clock, now, &timer)) return false;
    timer_cancel(host.db, timer.kind, timer.subject);
    chat_ring(&host, &timer);
    return true;
}

/* With the date standing still, the host must soon have nothing left to do. */
static void settle(void)
{
    for (int timers = 0;; timers++) {
        while (deliver_some() || do_a_job())
            continue;
        REQUIRE(timers < MOST_TIMERS_A_LINE);
        if (!ring_a_timer(NETWORK, host_clock(&host, NETWORK)) && !ring_a_timer(WALL_CLOCK, host.date))
            return;
    }
}

static void take_line(struct throttle *throttle, const char *text)
{
    struct arena arena = {0};
    struct line line = line_read(&arena, text, &(struct console_options){.is_simulated = true});
    if (line.kind == LINE_WAIT) host.date += line.span;
    line.message.id = arena_format(&arena, CONSOLE_ID "%lld", (long long)++messages);
    if (line.kind == LINE_MESSAGE && chat_may_answer(&line.message))
        chat_hear(&host, throttle, &line.message, host_clock(&host, NETWORK));
    settle();
    if (db_trouble(host.db) != DB_FINE) puts(db_trouble_text(host.db));
    REQUIRE(db_trouble(host.db) == DB_FINE);
    arena_free(&arena);
    arena_free(host_arena(&host));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!host.db) memory_host_open(&host);
    host.date = FIRST_DATE;
    random_draws = 0;
    messages = 0;
    struct throttle *throttle = throttle_new();
    char *text = copy_bytes(data, size), *rest = text;
    db_begin(host.db);
    for (int count = 0; rest && count < MOST_LINES;) {
        const char *line = strsep(&rest, "\n");
        if (!*line || *line == ' ') continue; /* the seeds are transcripts, which indent what they expect */
        take_line(throttle, line);
        count++;
    }
    take_line(throttle, "ada: !chess proof #1");
    db_refuse(host.db, "the next input starts afresh");
    db_commit(host.db);
    throttle_free(throttle);
    free(text);
    return 0;
}

static const char *any_command(unsigned *seed)
{
    const struct command_spec *const *commands = chat_commands();
    size_t count = 1;
    while (commands[count])
        count++;
    return commands[(size_t)rand_r(seed) % count]->name;
}

/* Half of the time it puts in a command from the table, since few changes to bytes would make one. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    const uint8_t *line_end = size ? memrchr(data, '\n', (size_t)rand_r(&seed) % size + 1) : NULL;
    char line[100];
    size_t length = (size_t)snprintf(line, sizeof line, "%s: !chess %s\n", rand_r(&seed) % 2 ? "ada" : "bo",
                                     any_command(&seed));
    if (!line_end || size + length > capacity || rand_r(&seed) % 2)
        return LLVMFuzzerMutate(data, size, capacity);
    size_t at = (size_t)(line_end - data) + 1;
    memmove(data + at + length, data + at, size - at);
    memcpy(data + at, line, length);
    return size + length;
}
