/* The web's routes. Each line is WHO METHOD PATH BODY, where WHO is a or b for a player's link. In a path, G,
 * T and C stand for the tokens of game 1, a tournament and its calendar. No request may make the database
 * refuse its work, a GET stores nothing, no route of a player's answers a stranger, and every record must
 * verify. */
#include <stdio.h>

#include "adapters/console/line.h"
#include "common/json.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/chat.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/page.h"
#include "daemon/host/people/page_links.h"
#include "daemon/host/sharing/watch_links.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/web/routes/routes.h"
#include "daemon/web/routes/watches.h"
#include "daemon/web/server/topics.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/memory_host.h"

enum { MOST_LINES = 40 };

static const char *const opening[] = {
    "ada: !chess play standard @bo white 5+3",
    "bo: !chess accept #1",
    "ada: !chess play extreme @bo white",
    "bo: !chess accept #2",
    "ada: !chess play evolved @bo white",
    "ada: !chess tournament create Cup swiss 5+3 every friday 19:00",
};

static struct host host;
static struct watches *watches;
static struct link_code secrets[2];
static struct arena lasting;
static const char *tokens[3]; /* in the order of "GTC" */
static size_t changes;

static bool is_present(const void *context, const char *person, int64_t game)
{
    (void)context;
    return watches && watches_have_player(watches, person, game);
}

static enum clock_state clock_state(const void *context, const char *network)
{
    (void)context, (void)network;
    return CLOCK_CUT_OFF;
}

static void note_change(void *context, struct db_change change)
{
    (void)context;
    changes++;
    watches_note_change(watches, change);
}

static void open_host(void)
{
    static const struct host_page page = {"http://localhost/", DAY, is_present, clock_state, NULL, NULL};
    memory_host_open(&host);
    host.page = &page;
    host.date = FIRST_DATE;
    struct throttle *throttle = throttle_new();
    db_begin(host.db);
    for (size_t i = 0; i < COUNT_OF(opening); i++) {
        struct line line = line_read(&lasting, opening[i], &(struct console_options){.is_simulated = true});
        line.message.id = arena_format(&lasting, CONSOLE_ID "%zu", i);
        chat_hear(&host, throttle, &line.message, 0);
    }
    struct game_row game;
    struct tournament_row tournament;
    REQUIRE(game_find(host.db, 1, &game) && tournament_find(host.db, 1, &tournament));
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct actor actor = {.person = game.seats[seat].person, .venue = game.seats[seat].venue};
        secrets[seat] = link_secret_of(host.keys, host_make_link(&host, &actor).hex);
    }
    tokens[0] = arena_string(&lasting, game_token(&host, &game));
    tokens[1] = arena_string(&lasting, tournament_token(&host, &tournament));
    tokens[2] = arena_string(&lasting, calendar_token(&host, &tournament));
    REQUIRE(db_commit(host.db));
    throttle_free(throttle);
    db_watch(host.db, &(struct db_watcher){.changed = note_change});
}

static void require_json(const char *text)
{
    struct json_object *value = json_read(text, strlen(text), NULL);
    REQUIRE(value && utf8_is_valid(text, strlen(text)));
    json_object_put(value);
}

static void check_updates(struct topic_parts *parts)
{
    struct web_updates updates = STAILQ_HEAD_INITIALIZER(updates);
    struct topic_cursor cursor = {parts->version, parts->version};
    watches_update(watches, &host, true, INT64_MAX);
    watches_commit(watches, &updates);
    for (struct web_update *update = STAILQ_FIRST(&updates); update; update = STAILQ_NEXT(update, link))
        if (update->event) topic_parts_update(parts, update);
    for (struct event_text *event; (event = topic_parts_next(parts, &cursor)); event_text_release(event))
        require_json(strchr(event->text, '{'));
    web_updates_free(&updates);
}

static void take_line(struct throttle *throttle, char *line)
{
    const char *who = strsep(&line, " "), *method = strsep(&line, " "), *pattern = strsep(&line, " ");
    if (!pattern) return;
    struct buffer path = {0};
    for (const char *letters = "GTC", *letter; *pattern; pattern++) {
        if ((letter = strchr(letters, *pattern)))
            buffer_add_text(&path, tokens[letter - letters]);
        else
            buffer_add_char(&path, *pattern);
    }
    bool is_player = same_text(who, "a") || same_text(who, "b");
    struct web_request request = {.method = method,
                                  .path = buffer_text(&path),
                                  .secret = is_player ? secrets[*who - 'a'].hex : who,
                                  .body = bytes_of_text(line ? line : "")};
    changes = 0;
    host.date += 10 * SECOND;
    routes_answer(&host, throttle, &request, 0);
    REQUIRE(request.answer.topic || request.answer.body);
    REQUIRE(changes == 0 || (is_player && !same_text(method, "GET")));
    REQUIRE(is_player || request.answer.status != 200 || after_prefix(request.path, WATCH_PATH) ||
            after_prefix(request.path, FEED_PATH));
    if (same_text(request.answer.media_type, JSON_TYPE)) require_json(request.answer.body);
    watches_follow(watches, &request);
    arena_free(&request.answer_arena);
    buffer_free(&path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!host.db) open_host();
    host.date = FIRST_DATE;
    watches = watches_new();
    struct throttle *throttle = throttle_new();
    struct topic_parts parts = {0};
    char *text = copy_bytes(data, size), *rest = text;
    db_begin(host.db);
    for (int count = 0; rest && count < MOST_LINES; count++) {
        take_line(throttle, strsep(&rest, "\n"));
        check_updates(&parts);
        if (db_trouble(host.db) != DB_FINE) puts(db_trouble_text(host.db));
        REQUIRE(db_trouble(host.db) == DB_FINE);
        arena_free(host_arena(&host));
    }
    const struct loaded_game *loaded;
    for (int64_t game = 1; (loaded = loaded_game_read(&host, game)); game++) {
        struct buffer record = loaded_game_proof(&host, loaded), report = {.arena = host_arena(&host)};
        REQUIRE(verify_game(buffer_bytes(&record), NULL, &report, &(struct problem){""}, NULL));
    }
    db_refuse(host.db, "the next input starts afresh");
    db_commit(host.db);
    topic_parts_free(&parts);
    throttle_free(throttle);
    watches_free(watches);
    free(text);
    return 0;
}
