/* A game, and a player's list of games, as JSON. docs/contributors/web.md describes the members. */
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/page.h"
#include "daemon/host/sharing/watch_links.h"
#include "daemon/web/routes/offer_names.h"
#include "daemon/web/routes/subject.h"
#include "rules/notation/notation.h"

static const char *seat_name(enum seat seat)
{
    return seat == SEAT_A ? "a" : "b";
}

void add_time_control(struct json_object *object, struct time_control control)
{
    if (control.time == 0) return;
    struct json_object *clock = json_set_object(object, "clock");
    json_set_integer(clock, "time", control.time);
    json_set_integer(clock, "increment", control.increment);
    json_set_flag(clock, "per_turn", control.is_per_turn);
}

static int64_t time_left(struct host *host, const struct game_row *game, enum seat seat)
{
    if (game->stage == GAME_PLAYING) return clock_left(host, game, seat);
    bool has_flagged = seat == game->to_act &&
                       same_text(game->reason, outcome_reason((struct outcome){.closing = CLOSED_TIME}));
    return has_flagged ? 0 : game->seats[seat].time_left;
}

static void add_seat(struct host *host, struct json_object *object, const struct game_row *game,
                     enum seat seat)
{
    const struct game_seat *it = &game->seats[seat];
    json_set_text(object, "name",
                  it->person.id && it->person.name != unnamed_person ? it->person.name : NULL);
    json_set_flag(object, "taken", it->person.id != NULL);
    json_set_flag(object, "awaited", game_waits_for(game, seat));
    if (game->control.time > 0 && !seat_acts_by_itself(game, seat))
        json_set_integer(object, "time_left", time_left(host, game, seat));
    struct json_object *offers = json_set_array(object, "offers");
    for (size_t i = 0; i < COUNT_OF(offer_names) && game_is_open(game); i++)
        if (it->marks & offer_names[i].mark) json_push_text(offers, offer_names[i].name);
}

static bool clock_runs(struct host *host, const struct game_row *game)
{
    if (game->stage != GAME_PLAYING || !wait_is_timed(game)) return false;
    switch (host->page->clock_state(host->page->context,
                                    network_of(host, game->seats[game->to_act].venue.channel))) {
    case CLOCK_RUNS: return true;
    case CLOCK_CUT_OFF: return page_turn_is_current(host->db, game);
    default: return false;
    }
}

static struct json_object *summary_of(struct host *host, const struct game_row *game)
{
    static const char *const stages[] = {[GAME_OFFERED] = "offered",
                                         [GAME_SET_UP] = "set_up",
                                         [GAME_PLAYING] = "playing",
                                         [GAME_OVER] = "over",
                                         [GAME_WITHDRAWN] = "withdrawn"};
    struct json_object *object = json_object_new_object();
    json_set_integer(object, "game", game->number);
    json_set_integer(object, "revision", game->revision);
    json_set_text(object, "variant", game->variant);
    json_set_text(object, "stage", stages[game->stage]);
    json_set_flag(object, "rated", game->is_rated);
    json_set_flag(object, "in_tournament", game->tournament != 0);
    json_set_flag(object, "stopped", wait_is_stopped(game) || game->restore_stage != RESTORE_NONE);
    if (game->stage == GAME_PLAYING || game->stage == GAME_OVER)
        json_set_text(object, "player_one", seat_name(game->player_one));
    struct json_object *seats = json_set_object(object, "seats");
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        add_seat(host, json_set_object(seats, seat_name(seat)), game, seat);

    add_time_control(object, game->control);
    if (clock_runs(host, game)) {
        int64_t free_time = game->began + game->grace - wait_clock(host, game);
        json_set_text(object, "running", seat_name(game->to_act));
        json_set_integer(object, "runs_from", host->date + (free_time > 0 ? free_time : 0));
    }
    if (game_is_open(game) && game->stage != GAME_PLAYING && wait_is_timed(game) && !wait_is_stopped(game))
        json_set_integer(object, "begin_by", host->date + wait_deadline(game) - wait_clock(host, game));
    if (game->reason) {
        struct json_object *result = json_set_object(object, "result");
        json_set_text(result, "winner", game->winner ? seat_name(seat_of_player(game, game->winner)) : NULL);
        json_set_text(result, "reason", game->reason);
    }
    return object;
}

static struct json_object *steps_as_json(const struct step *steps, size_t count)
{
    struct json_object *array = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        json_push_text(array, step_equal(steps[i], ANY_STEP) ? "any" : step_text(steps[i]).text);
    return array;
}

/* All that the opponent and watchers must not see is added here. */
static void add_players_own(struct host *host, struct json_object *object, const struct game_row *game,
                            enum seat seat)
{
    json_set_text(object, "you", seat_name(seat));
    json_set_integer(object, "offer_number", game->offers_made);
    struct json_object *array = json_set_array(object, "plans");
    const struct plans *plans = game->seats[seat].plans ? plans_of(host, game, seat) : NULL;
    for (size_t i = 0; plans && i < plans->count; i++)
        json_object_array_add(array, steps_as_json(plans->items[i].steps, plans->items[i].count));

    const struct loaded_game *loaded =
        game->draft && game->to_act == seat ? loaded_game_read(host, game->number) : NULL;
    json_object_object_add(object, "draft",
                           loaded ? steps_as_json(loaded->draft.items, loaded->draft.count)
                                  : json_object_new_array());
    if (game_is_open(game)) return;
    struct seat_summaries own = seat_summaries_of(host->db, game->seats[seat].person.id, NULL);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i].rematch_of == game->number) json_set_integer(object, "rematch", own.items[i].game);
}

struct view game_view(struct host *host, int64_t number, const char *player)
{
    struct game_row game;
    enum seat seat = SEAT_A;
    if (!game_find(host->db, number, &game) || (player && !seat_of_person(&game, player, &seat)))
        return (struct view){0};
    struct json_object *object = summary_of(host, &game);
    json_set_text(object, "watch", game_token(host, &game));
    if (game.proposal) json_set_text(object, "proposal", game.proposal);
    /* Nobody has to accept a game against an army that they have not seen. */
    for (enum seat each = SEAT_A; each <= SEAT_B && !json_member(object, "player_one"); each++)
        json_set_text(json_member(json_member(object, "seats"), seat_name(each)), "army",
                      game.seats[each].army);
    if (player) add_players_own(host, object, &game, seat);
    struct buffer record = record_stored(host->db, &game);
    return (struct view){.event = "game", .object = object, .record = buffer_text(&record)};
}

struct listed_game {
    struct json_object *object;
    int64_t number;
    enum { WAITS_FOR_PLAYER, WAITS_FOR_OTHERS, IS_OVER } rank;
    int64_t time_left;
};

static int by_urgency(const void *one, const void *other)
{
    const struct listed_game *a = one, *b = other;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->time_left != b->time_left) return a->time_left < b->time_left ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static struct listed_game listed(struct host *host, const struct game_row *game, const char *person)
{
    enum seat seat;
    seat_of_person(game, person, &seat);
    struct listed_game it = {summary_of(host, game), game->number, IS_OVER, INT64_MAX};
    json_set_text(it.object, "you", seat_name(seat));
    if (game_is_open(game)) it.rank = game_waits_for(game, seat) ? WAITS_FOR_PLAYER : WAITS_FOR_OTHERS;
    if (wait_is_timed(game)) it.time_left = wait_deadline(game) - wait_clock(host, game);
    return it;
}

struct view list_view(struct host *host, const struct page_link *link)
{
    const char *person = link->person.id;
    struct seat_summaries own = seat_summaries_of(host->db, person, NULL);
    struct listed_game *games = arena_allocate(host_arena(host), own.count + 1, sizeof *games);
    size_t count = 0;
    int64_t out_of_reach = 0;
    for (size_t i = 0; i <= own.count; i++) {
        struct game_row game;
        if (!game_find(host->db, i < own.count ? own.items[i].game : game_last_ended(host->db, person, NULL),
                       &game))
            continue;
        if (link_reaches(host, link, &game))
            games[count++] = listed(host, &game, person);
        else
            out_of_reach += game_is_open(&game);
    }
    qsort(games, count, sizeof *games, by_urgency);

    struct json_object *object = json_object_new_object();
    json_set_text(object, "name", link->person.name);
    json_set_text(object, "language", language_code(language_of(host, person)));
    json_set_integer(object, "link_expires", link->expires);
    json_set_integer(object, "out_of_reach", out_of_reach);
    struct json_object *array = json_set_array(object, "games");
    for (size_t i = 0; i < count; i++)
        json_object_array_add(array, games[i].object);
    return (struct view){.event = "me", .object = object};
}
