#include "daemon/web/routes/routes.h"

#include <inttypes.h>
#include <string.h>

#include "common/crash_guard.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/page.h"
#include "daemon/host/people/page_links.h"
#include "daemon/web/routes/feed.h"
#include "daemon/web/routes/handlers.h"
#include "storage/tables/inbox.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

enum { ID_DIGITS = 32 };

/* What is checked before a route's handler runs. */
enum route_need {
    NEEDS_TOKEN = 1 << 0,    /* the * is a token for watching */
    NEEDS_CALENDAR = 1 << 1, /* or one for a calendar */
    NEEDS_LINK = 1 << 2,
    NEEDS_GAME = 1 << 3, /* the * is the number of one of the link's games */
    NEEDS_ID = 1 << 4,   /* it acts, once for each id in its body */

    IN_OWN_GAME = NEEDS_LINK | NEEDS_GAME,
    ACTS = NEEDS_LINK | NEEDS_ID,
    ACTS_IN_GAME = IN_OWN_GAME | NEEDS_ID,
};

struct web_route {
    const char *method, *path;
    unsigned needs;
    void (*run)(struct call *call);
    /* In place of `run`. */
    struct host_result (*use_case)(struct host *host, struct loaded_game *loaded, const struct actor *actor);
};

static struct subject watched(const struct call *call)
{
    return (struct subject){.kind = call->shared.kind == SHARED_GAME ? SUBJECT_GAME : SUBJECT_TOURNAMENT,
                            .number = call->shared.number,
                            .token = arena_string(&call->request->answer_arena, call->argument)};
}

static struct subject own(const struct call *call)
{
    return (struct subject){call->loaded ? SUBJECT_BOARD : SUBJECT_LIST,
                            call->loaded ? call->loaded->game.number : 0, call->link.person.id,
                            call->link.hash, NULL};
}

static void show_watched(struct call *call)
{
    answer_view(call, watched(call));
}

static void stream_watched(struct call *call)
{
    answer_stream(call, watched(call));
}

static void show_own(struct call *call)
{
    answer_view(call, own(call));
}

static void stream_own(struct call *call)
{
    answer_stream(call, own(call));
}

static void send_record(struct call *call)
{
    struct host *host = call->host;
    struct buffer record = {0};
    if (call->shared.kind == SHARED_GAME) {
        const struct loaded_game *loaded = loaded_game_read(host, call->shared.number);
        if (loaded) record = loaded_game_proof(host, loaded);
    } else {
        const struct loaded_tournament *tournament = loaded_tournament_read_row(host, call->shared.number);
        if (tournament) record = tournament_proof(tournament);
    }
    answer_text(call, PLAIN_TEXT, buffer_text(&record));
}

static void send_feed(struct call *call)
{
    const char *feed = calendar_feed(call->host, call->shared.number);
    if (feed)
        answer_text(call, "text/calendar; charset=utf-8", feed);
    else
        answer_error(call, 404, "not_found", "That is no longer there.");
}

static void revoke_link(struct call *call)
{
    host_revoke_links(call->host, call->link.person.id, call->link.hash);
    answer_result(call, NOT_REFUSED);
}

static const struct web_route routes[] = {
    {"GET", WATCH_PATH "*", NEEDS_TOKEN, .run = show_watched},
    {"GET", WATCH_PATH "*/events", NEEDS_TOKEN, .run = stream_watched},
    {"GET", WATCH_PATH "*/record", NEEDS_TOKEN, .run = send_record},
    {"GET", FEED_PATH "*.ics", NEEDS_TOKEN | NEEDS_CALENDAR, .run = send_feed},

    {"GET", "/api/me", NEEDS_LINK, .run = show_own},
    {"GET", "/api/me/events", NEEDS_LINK, .run = stream_own},
    {"DELETE", "/api/me/link", NEEDS_LINK, .run = revoke_link},
    {"GET", "/api/armies", NEEDS_LINK, .run = list_own_armies},
    {"POST", "/api/armies/save", ACTS, .run = save_own_army},
    {"POST", "/api/armies/delete", ACTS, .run = delete_own_army},

    /* A POST, because showing a turn starts its clock. */
    {"POST", "/api/games/*/board", IN_OWN_GAME, .run = stream_own},
    {"POST", "/api/games/*/turn", ACTS_IN_GAME, .run = play_turn},
    {"POST", "/api/games/*/resign", ACTS_IN_GAME, .use_case = host_resign},
    {"POST", "/api/games/*/draw", ACTS_IN_GAME, .run = offer_draw},
    {"POST", "/api/games/*/takeback", ACTS_IN_GAME, .use_case = host_ask_takeback},
    {"POST", "/api/games/*/abort", ACTS_IN_GAME, .use_case = host_abort},
    {"POST", "/api/games/*/house", ACTS_IN_GAME, .run = propose_house_ability},
    {"POST", "/api/games/*/offer/agree", ACTS_IN_GAME, .run = agree_to_offer},
    {"POST", "/api/games/*/offer/decline", ACTS_IN_GAME, .run = decline_offer},
    {"POST", "/api/games/*/offer/withdraw", ACTS_IN_GAME, .run = withdraw_offer},
    {"POST", "/api/games/*/plans/add", ACTS_IN_GAME, .run = add_plan},
    {"POST", "/api/games/*/plans/clear", ACTS_IN_GAME, .use_case = host_clear_plans},
    {"POST", "/api/games/*/rematch", ACTS_IN_GAME, .use_case = host_rematch},
    {"POST", "/api/games/*/accept", ACTS_IN_GAME, .run = accept_challenge},
    {"POST", "/api/games/*/decline", ACTS_IN_GAME, .use_case = host_decline_challenge},
    {"POST", "/api/games/*/ready", ACTS_IN_GAME, .use_case = host_ready},
};

/* A * stands for letters, digits and dashes. */
static bool path_fits(struct call *call, const char *pattern)
{
    const char *path = call->request->path, *star = strchr(pattern, '*');
    if (!star) return same_text(path, pattern);
    size_t before = (size_t)(star - pattern);
    if (strncmp(path, pattern, before) != 0) return false;
    size_t length = strspn(path + before, "abcdefghijklmnopqrstuvwxyz0123456789-");
    if (!same_text(path + before + length, star + 1)) return false;
    call->argument = arena_bytes(host_arena(call->host), path + before, length);
    return true;
}

/* NULL after answering with an error. */
static const struct web_route *find_route(struct call *call)
{
    for (const struct web_route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (!path_fits(call, route->path)) continue;
        if (same_text(call->request->method, route->method)) return route;
        answer_error(call, 405, "bad_method", arena_format(host_arena(call->host), "Use %s.", route->method));
        return NULL;
    }
    answer_error(call, 404, "not_found", "There is no such route.");
    return NULL;
}

static bool read_token(struct call *call, bool is_for_calendar)
{
    return (token_read(call->host, call->argument, &call->shared) &&
            (call->shared.kind == SHARED_CALENDAR) == is_for_calendar) ||
           answer_error(call, 404, "not_found", "That link leads nowhere.");
}

static bool read_link(struct call *call)
{
    struct host *host = call->host;
    const char *secret = call->request->secret;
    if (!secret || !page_link_find(host->db, link_hash_of(secret).hex, host->date, &call->link))
        return answer_error(call, 401, "bad_link", "That link has expired or been revoked, or is not whole.");
    call->actor = (struct actor){.person = call->link.person, .venue = call->link.venue, .sent = host->date};
    return true;
}

/* The player acts as from their own seat's channel, so that its community's rules hold. */
static bool read_game(struct call *call)
{
    int64_t number;
    enum seat seat;
    if (read_integer(call->argument, 1, INT64_MAX, &number))
        call->loaded = loaded_game_read(call->host, number);
    if (!call->loaded || !link_reaches(call->host, &call->link, &call->loaded->game))
        return answer_error(call, 404, "not_found", "That is not one of this link's games.");
    seat_of_person(&call->loaded->game, call->link.person.id, &seat);
    const struct game_seat *own_seat = &call->loaded->game.seats[seat];
    call->actor.venue = own_seat->venue;
    if (own_seat->person.name != unnamed_person) call->actor.person = own_seat->person;
    return true;
}

static bool read_body(struct call *call)
{
    struct arena *arena = host_arena(call->host);
    struct bytes body = call->request->body;
    if (body.length > 0 && utf8_is_valid((const char *)body.data, body.length))
        call->body = json_read((const char *)body.data, body.length, NULL);
    const char *id = json_get_text(call->body, "id");
    if (!id || strlen(id) != ID_DIGITS || strspn(id, "0123456789abcdef") != ID_DIGITS)
        return answer_error(
            call, 400, "bad_request",
            "The body must be a JSON object, whose `id` is 32 random hex digits in lower case.");
    call->actor.message = arena_format(arena, "web:%s", id);
    if (json_member(call->body, "revision"))
        call->actor.position_seen =
            arena_format(arena, "%" PRId64, json_get_integer(call->body, "revision", -1));
    return true;
}

static void run(struct call *call, const struct web_route *route)
{
    if (route->run)
        route->run(call);
    else
        answer_result(call, route->use_case(call->host, call->loaded, &call->actor));
}

static void act(struct call *call, const struct web_route *route, struct throttle *throttle, int64_t age)
{
    struct host *host = call->host;
    struct actor *actor = &call->actor;
    actor->is_at_terminal = after_prefix(actor->venue.channel, "console:");
    actor->is_unlisted =
        host->page->is_unlisted && host->page->is_unlisted(host->page->context, &actor->venue);
    actor->received = host_clock(host, network_of(host, actor->venue.channel)) - age;
    if (inbox_has(host->db, actor->message)) {
        answer_text(call, JSON_TYPE, "{\"repeat\":true}");
        return;
    }
    if (!throttle_counts_action(throttle, host, actor)) {
        answer_error(call, 429, "too_many", "That is more commands in a minute than this host allows.");
        return;
    }
    /* The page would repeat a request that crashes the daemon for ever. */
    struct crash_guard guard;
    if (crash_guard_enter(&guard, GUARD_MESSAGE, actor->message)) {
        if (call->loaded) announce_deferred(host, call->loaded);
        run(call, route);
    } else {
        answer_error(call, 500, "failed",
                     "That request has crashed the host twice, so it is not tried again.");
    }
    crash_guard_leave(&guard);
    if (call->is_done) host_note_request(host, actor->message);
}

void routes_answer(struct host *host, struct throttle *throttle, struct web_request *request, int64_t age)
{
    struct call call = {.host = host, .request = request};
    arena_free(&request->answer_arena);
    request->opened = NULL;
    const struct web_route *route = find_route(&call);
    if (!route) return;
    call.name = strrchr(route->path, '/') + 1;
    if (route->needs & NEEDS_TOKEN && !read_token(&call, route->needs & NEEDS_CALENDAR)) return;
    if (route->needs & NEEDS_LINK && !read_link(&call)) return;
    if (route->needs & NEEDS_GAME && !read_game(&call)) return;
    if (!(route->needs & NEEDS_ID))
        run(&call, route);
    else if (read_body(&call))
        act(&call, route, throttle, age);
    json_object_put(call.body);
}

void routes_refuse(struct web_request *request, unsigned status, const char *code, const char *message)
{
    request->opened = NULL;
    answer_error(&(struct call){.request = request}, status, code, message);
}
