#include "daemon/host/tournaments/matches.h"
#include "daemon/host/people/access.h"

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/host/people/cooldowns.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/formats/knockout.h"

bool clock_suits_play_off(struct time_control play_off, struct time_control main)
{
    return play_off.time > 0 && play_off.is_per_turn == main.is_per_turn && play_off.time <= main.time;
}

struct time_control play_off_clock(const struct loaded_tournament *tournament)
{
    struct tournament_options options = tournament->state.options;
    struct time_control main = tournament->row.control;
    struct time_control chosen = {option_number(options, OPTION_PLAY_OFF_TIME, 0),
                                  option_number(options, OPTION_PLAY_OFF_INCREMENT, 0), main.is_per_turn};
    if (clock_suits_play_off(chosen, main) && clock_is_in_range(chosen)) return chosen;
    int64_t unit = main.is_per_turn ? SHORTEST_TURN_TIME : SHORTEST_LIVE_TIME;
    if (match_length(&tournament->state) > 1)
        main.time = main.time < 2 * unit ? unit : main.time / 2 / unit * unit;
    return main;
}

struct time_control clock_of_fixture(const struct loaded_tournament *tournament,
                                     const struct fixture *fixture)
{
    if (!tournament->state.format->elimination) return tournament->row.control;
    struct match match = match_up_to(&tournament->state, fixture);
    return match_is_in_play_off(&match) ? play_off_clock(tournament) : tournament->row.control;
}

/* So that challenges cannot take all of a channel's room for tournaments. */
static enum tournament_reason check_room(struct listed_tournaments list)
{
    int matches = 0, own = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (stage_is_over(it->stage) || it->format != match_format.code) continue;
        matches++;
        own += it->has_person;
    }
    return matches >= MOST_MATCHES_AT_ONCE || own >= MOST_MATCHES_EACH ? MATCH_ONE_TOO_MANY
                                                                       : TOURNAMENT_ALLOWS;
}

/* The other options, such as a weekly repeat, are an organiser's. */
static bool has_only_match_options(struct tournament_options options)
{
    int known = 0;
    for (const char *const *key =
             (const char *const[]){OPTION_BEST_OF, OPTION_PLAY_OFF_TIME, OPTION_PLAY_OFF_INCREMENT, NULL};
         *key; key++)
        known += option_text(options, *key) != NULL;
    return known == options.count;
}

static bool is_taken(struct listed_tournaments list, const char *name)
{
    for (size_t i = 0; i < list.count; i++)
        if (!stage_is_over(list.items[i].stage) && same_name(list.items[i].name, name)) return true;
    return false;
}

const char *free_match_name(struct host *host, struct listed_tournaments list, const char *word)
{
    for (size_t number = list.count + 1;; number++) {
        const char *name = arena_format(host_arena(host), "%s %zu", word, number);
        if (!is_taken(list, name)) return name;
    }
}

struct host_result host_challenge_to_match(struct host *host, const struct actor *actor,
                                           const struct person *guest, struct tournament_terms terms)
{
    struct listed_tournaments list = tournaments_in_sight(host, actor);
    struct tournament_refusal refusal = {.reason = check_room(list)};
    if (!has_only_match_options(terms.options)) refusal.reason = MATCH_HAS_OTHER_OPTIONS;
    if (same_text(guest->id, actor->person.id)) refusal.reason = MATCH_AGAINST_SELF;
    if (actor->is_direct) refusal.reason = TOURNAMENT_NEEDS_CHANNEL;

    terms.name = free_match_name(host, list, terms.name);
    terms.format = &match_format;
    option_set(host_arena(host), &terms.options, OPTION_GUEST, guest->id);
    if (!refusal.reason)
        refusal = check_new_tournament(host, actor, arena_bytes(host_arena(host), &terms, sizeof terms));
    if (refusal.reason) return tournament_refuse(host, refusal);
    struct host_result access = access_check_new_tournament(host, actor);
    if (!host_refused(access)) access = cooldown_check(host, actor, actor->venue.community);
    if (host_refused(access)) return access;

    struct host_events created = {0};
    struct loaded_tournament *match = tournament_open(host, actor, &terms, &created);
    struct tournament_event event = *created.items[0].tournament;
    if (!terms.starts)
        timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, match->row.number, WALL_CLOCK,
                                            host->date + match_challenge_time(terms.control)});
    /* If this is refused, the challenger can still join by hand, and is then told why not. */
    host_join_tournament(match, actor, (struct army_choice){0});
    struct host_events events = {0};
    event.person = *guest;
    tournament_add_event(match, &events, event);
    return host_finish(host, &events);
}

const char *match_guest(const struct loaded_tournament *tournament)
{
    return option_text(tournament->state.options, OPTION_GUEST);
}

bool match_admits(const struct loaded_tournament *tournament, const char *person)
{
    const char *guest = match_guest(tournament);
    return !guest || same_text(person, guest) || same_text(person, tournament->row.organiser.id);
}

void match_follow_entry(struct loaded_tournament *tournament, const struct actor *actor,
                        struct host_events *events)
{
    struct tournament_row *row = &tournament->row;
    if (!match_guest(tournament) || row->stage != STAGE_OPEN || row->starts ||
        tournament->state.entrant_count < FEWEST_ENTRANTS)
        return;
    /* As with a game's `accept`, the message that takes it up seeds the lot, if that is fair. */
    if (row->is_restored || !may_seed_lots(tournament, actor)) {
        tournament_close_entries(tournament, events);
    } else {
        row->seed = actor->message;
        tournament_start(tournament, events, tournament_rounds_wanted(tournament));
    }
}
