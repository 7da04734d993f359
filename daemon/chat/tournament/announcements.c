#include "daemon/chat/tournament/announcements.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/tournament/tables.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/text/narration/words.h"
#include "daemon/tournament/knockout.h"

enum { LEADERS_SHOWN = 8, MOST_WINNERS_NAMED = 8, PODIUM = 3 };

void add_start(struct message_builder *builder, const struct contest *contest)
{
    const struct event *event = &contest->event;
    int face = contest->it.first_lot.data[0];
    message_add_line(builder, "*%s* begins: %d players, %d round%s.", contest->it.name, event->entrant_count,
                     event->rounds, plural(event->rounds));
    message_add_line(
        builder,
        "Seeding is by rating. A lot has put equal ratings in order, and its %s %d makes %s the first "
        "colour.",
        face_glyph(face), face, event->initial_colour == SEAT_WHITE ? "White" : "Black");
}

void tell_pairings(const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    int round = it->plays_together ? ALL_ROUNDS : contest->event.rounds_paired;
    struct message_builder *builder = message_new(contest->host, 0);
    message_add_line(builder, "*%s, %s.* White is named first.", it->name,
                     it->plays_together ? "all rounds at once" : round_words(contest, round));
    add_pairings(builder, contest, round, NULL);
    if (event_pending(&contest->event) > 0)
        message_add_line(builder, "Each game has a thread of its own. Say {%s} within %s, or forfeit.",
                         it->plays_together ? "ready all" : "ready", duration_words(ready_time(it)).text);
    announce(contest, builder, NULL);
}

static void add_occasion(struct message_builder *builder, const struct contest *contest,
                         const struct fixture *fixture)
{
    const struct event *event = &contest->event;
    int games =
        event->format == FORMAT_KNOCKOUT ? match_on_board(event, fixture->round, fixture->board).games : 1;
    message_add_line(builder, "*%s*, %s", contest->it.name, round_words(contest, fixture->round));
    if (games > 1) styled_add(&builder->text, ", replayed with colours swapped");
    styled_add(&builder->text,
               games == KNOCKOUT_GAMES_PER_MATCH ? ". If nobody wins this time, a lot decides." : ".");
}

static void show_home_made_armies(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game->seats[seat];
        if (army_text_is_shipped(it->army)) continue;
        struct message_builder *builder = message_new(host, game->number);
        show_army(host, builder, &it->person, loaded->armies[seat], it->venue.channel);
        send_to_game(host, builder, game, NULL);
    }
}

void tell_new_game(const struct contest *contest, const struct new_game *new_game)
{
    const struct fixture *fixture = &contest->event.fixtures[new_game->fixture - 1];
    struct loaded_game *loaded = new_game->loaded;
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(contest->host, game->number);
    add_occasion(builder, contest, fixture);
    message_add_line(builder, "*#%" PRId64 "* @%p has White against @%p: %s, %s%s.", game->number,
                     &game->seats[SEAT_A].person, &game->seats[SEAT_B].person, contest->variant->title,
                     clock_words(game->control).text, game->is_rated ? ", rated" : "");
    if (contest->variant->uses_armies)
        message_add_line(builder, "_%s_ meets _%s_.", loaded->armies[SEAT_A]->name,
                         loaded->armies[SEAT_B]->name);
    message_add_line(builder,
                     "It begins once you both say {ready #%" PRId64 "}. Whoever has not in %s forfeits.",
                     game->number, duration_words(ready_time(&contest->it)).text);
    tell_challenge(contest->host, loaded, builder, &new_game->commitment, NULL);
    show_home_made_armies(contest->host, loaded);
}

void tell_lot(const struct contest *contest, const struct fixture *last)
{
    struct message_builder *builder = message_new(contest->host, 0);
    const struct person *white = player_numbered(contest, last->white),
                        *black = player_numbered(contest, last->black);
    message_add_line(
        builder, "*%s*: three games have not parted @%p and @%p, so a lot decides: odd for %p, even for %p.",
        contest->it.name, white, black, white, black);
    message_add_line(builder, "It is %s %d. *%p* wins the match.", face_glyph(last->lot), last->lot,
                     last->lot % 2 ? white : black);
    announce(contest, builder, NULL);
}

void tell_absence(const struct contest *contest, int entrant)
{
    const struct event *event = &contest->event;
    struct message_builder *builder = message_new(contest->host, 0);
    message_add_line(builder,
                     "@%p has missed %d games, and is withdrawn from *%s*. To return: {tournament join %s}",
                     player_numbered(contest, entrant), event_no_shows(event, entrant), contest->it.name,
                     contest->it.name);
    announce(contest, builder, NULL);
}

void tell_round_over(const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    int round = contest->event.rounds_paired;
    struct message_builder *builder = message_new(contest->host, 0);
    message_add_line(builder, "*%s*: that ends %s.", it->name, round_words(contest, round));
    if (it->break_time > 0)
        styled_add(&builder->text, " Next: %s, in %s.", round_words(contest, round + 1),
                   duration_words(it->break_time).text);
    if (it->format == FORMAT_KNOCKOUT)
        add_survivors(builder, contest);
    else
        add_standings(builder, contest, event_standings(&contest->event), 0, LEADERS_SHOWN);
    add_button(builder, contest, ACTION_PLAIN, "Standings", "standings");
    add_button(builder, contest, ACTION_PLAIN, "Results", "pairings");
    announce(contest, builder, NULL);
}

static void add_winners(struct message_builder *builder, const struct contest *contest,
                        const struct standing *rows, int winners)
{
    message_add_line(builder, "🏆 ");
    for (int i = 0; i < winners && i < MOST_WINNERS_NAMED; i++)
        styled_add(&builder->text, "%s*@%p*",
                   i == 0             ? ""
                   : i == winners - 1 ? " and "
                                      : ", ",
                   player_numbered(contest, rows[i].player));
    if (winners > MOST_WINNERS_NAMED)
        styled_add(&builder->text, " and %d more", winners - MOST_WINNERS_NAMED);
    styled_add(&builder->text, " %s *%s*", winners == 1 ? "wins" : "share first place in", contest->it.name);
    if (contest->it.format != FORMAT_KNOCKOUT)
        styled_add(&builder->text, ", with %s point%s", halves_text(contest, rows[0].score),
                   rows[0].score > HALVES_PER_WIN ? "s" : "");
    bool is_close = winners < contest->event.entrant_count && !rows[winners].has_dropped_out &&
                    rows[winners].score == rows[0].score;
    styled_add(&builder->text, is_close ? " and the better tie-break." : ".");
}

static void add_podium(struct message_builder *builder, const struct contest *contest,
                       const struct standing *rows, int winners)
{
    int last = contest->it.format == FORMAT_KNOCKOUT ? 2 : PODIUM, count = contest->event.entrant_count;
    /* A place that is shared with those beyond it would not be fairly told. */
    while (last > winners && last < count && rows[last].place == rows[last - 1].place)
        last--;
    for (int i = winners; i < last && i < count && !rows[i].has_dropped_out; i++)
        styled_add(&builder->text, "%s%s: %p.", i == winners ? "\n" : " ",
                   rows[i].place == 2 ? "Second" : "Third", player_numbered(contest, rows[i].player));
}

void add_outcome(struct message_builder *builder, const struct contest *contest)
{
    const struct standing *rows = event_standings(&contest->event);
    int winners = event_winners(&contest->event, rows);
    if (winners > 0) {
        add_winners(builder, contest, rows, winners);
        add_podium(builder, contest, rows, winners);
    } else {
        message_add_line(builder, "*%s* ends with no winner.", contest->it.name);
    }
    draw_outcome(builder, contest, rows, winners);
}

static void add_early_end(struct message_builder *builder, const struct contest *contest)
{
    const struct event *event = &contest->event;
    const char *name = contest->it.name;
    if (event->rounds_paired == 0)
        message_add_line(builder, "*%s* is called off: it needs at least %d players, and has %d.", name,
                         FEWEST_ENTRANTS, event_present(event));
    else if (contest->it.stage == STAGE_DESERTED)
        message_add_line(builder, "*%s* ends after %s: too few players are left to go on.", name,
                         round_words(contest, event->rounds_paired));
    else
        message_add_line(
            builder,
            "*%s* ends after %s: round %d has no legal pairing. Every way to pair it would repeat a game, "
            "give someone a second free point, or break the limits on colours.",
            name, round_words(contest, event->rounds_paired), event->rounds_paired + 1);
}

void tell_finish(const struct contest *contest)
{
    struct message_builder *builder = message_new(contest->host, 0);
    if (contest->it.stage != STAGE_COMPLETE) add_early_end(builder, contest);
    if (contest->event.rounds_paired > 0) {
        add_outcome(builder, contest);
        message_add_line(builder, "{tournament export %s} has the games and the signed records.",
                         contest->it.name);
        add_button(builder, contest, ACTION_PLAIN, "Standings", "standings");
        add_button(builder, contest, ACTION_PLAIN, "Export", "export");
    }
    announce(contest, builder, NULL);
}
