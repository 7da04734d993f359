#include "daemon/host/community/loaded_ladder.h"

#include "common/strings.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/preferences.h"

#define USUAL_TURN_TIME (3 * DAY)

static struct ladder_row usual_terms(struct host *host, const struct venue *venue)
{
    struct channel_settings settings = channel_settings_of(host, venue->channel);
    return (struct ladder_row){
        .venue = {venue->community, venue->channel, NULL},
        .variant = settings.game->name,
        .turn_time = settings.control.is_per_turn ? settings.control.time : USUAL_TURN_TIME,
    };
}

struct loaded_ladder *ladder_at(struct host *host, const struct venue *venue)
{
    struct loaded_ladder *ladder = arena_allocate(host_arena(host), 1, sizeof *ladder);
    int64_t number = ladder_in_channel(host->db, venue->channel);
    if (!ladder_find(host->db, number, &ladder->row)) ladder->row = usual_terms(host, venue);
    ladder->rungs = rungs_of(host->db, number);
    ladder->places = arena_allocate(host_arena(host), ladder->rungs.count + 1, sizeof *ladder->places);
    for (size_t i = 0; i < ladder->rungs.count; i++)
        ladder->places[i] = ladder->rungs.items[i].place;
    ladder->games = ladder_games_of(host->db, number);
    ladder->now = host_clock(host, network_of(host, venue->channel));
    return ladder;
}

void ladder_save_order(struct host *host, struct loaded_ladder *ladder)
{
    for (size_t number = 1; number <= ladder->rungs.count; number++) {
        struct rung *rung = rung_at(ladder, number);
        if (rung->place == ladder->places[number - 1]) continue;
        rung->place = ladder->places[number - 1];
        rung_store(host->db, ladder->row.number, rung);
    }
}

size_t rung_number(const struct loaded_ladder *ladder, const char *person)
{
    for (size_t number = 1; number <= ladder->rungs.count; number++)
        if (same_text(rung_at(ladder, number)->person.id, person)) return number;
    return 0;
}

static int64_t longer(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

struct engagements engagements_of(const struct loaded_ladder *ladder, const char *person)
{
    struct engagements found = {0};
    for (size_t i = 0; i < ladder->games.count; i++) {
        const struct ladder_game *it = &ladder->games.items[i];
        if (same_text(it->challenger, person)) {
            if (it->is_open) found.challenge = it->game;
            found.challenger_rest = longer(found.challenger_rest, it->challenger_free - ladder->now);
        } else if (same_text(it->defender, person)) {
            if (it->is_open) found.defence = it->game;
            found.defender_rest = longer(found.defender_rest, it->defender_free - ladder->now);
        }
    }
    return found;
}

bool rung_is_idle(const struct loaded_ladder *ladder, const struct rung *rung, int64_t span)
{
    if (rung_is_away(ladder, rung) || ladder->now - rung->idle_from < span) return false;
    struct engagements engaged = engagements_of(ladder, rung->person.id);
    return !engaged.challenge && !engaged.defence;
}

bool rung_is_banned(struct host *host, const struct loaded_ladder *ladder, const struct rung *rung)
{
    return is_banned(host, ladder->row.venue.community, rung->person.id);
}

static bool is_absent(struct host *host, const struct loaded_ladder *ladder, size_t number)
{
    return rung_is_away(ladder, rung_at(ladder, number)) ||
           rung_is_banned(host, ladder, rung_at(ladder, number));
}

/* Those who are absent do not count, so that they bar nobody's way up. */
size_t highest_in_reach(struct host *host, const struct loaded_ladder *ladder, size_t number)
{
    for (int left = LADDER_REACH; left > 0 && number > 1;)
        left -= !is_absent(host, ladder, --number);
    return number;
}

struct host_result ladder_check_challenger(struct host *host, const struct loaded_ladder *ladder,
                                           const char *challenger)
{
    size_t number = rung_number(ladder, challenger);
    struct engagements own = engagements_of(ladder, challenger);
    if (!number) return community_refuse(host, REFUSED_NOT_ON_LADDER, 0);
    if (rung_is_away(ladder, rung_at(ladder, number)))
        return community_refuse(host, REFUSED_CHALLENGER_AWAY, 0);
    if (own.challenge) return community_refuse(host, REFUSED_CHALLENGING_ALREADY, own.challenge);
    return own.challenger_rest ? community_refuse(host, REFUSED_CHALLENGER_RESTS, own.challenger_rest)
                               : NOT_REFUSED;
}

static struct ladder_game last_between(const struct loaded_ladder *ladder, const char *one, const char *other)
{
    for (size_t i = ladder->games.count; i-- > 0;) {
        const struct ladder_game *it = &ladder->games.items[i];
        if ((same_text(it->challenger, one) && same_text(it->defender, other)) ||
            (same_text(it->challenger, other) && same_text(it->defender, one)))
            return *it;
    }
    return (struct ladder_game){0};
}

struct host_result ladder_check_challenge(struct host *host, const struct loaded_ladder *ladder,
                                          const char *challenger, const struct person *defender)
{
    struct host_result result = ladder_check_challenger(host, ladder, challenger);
    if (host_refused(result)) return result;
    size_t own = rung_number(ladder, challenger), theirs = rung_number(ladder, defender->id);
    struct engagements engaged = engagements_of(ladder, defender->id);
    struct ladder_game last = last_between(ladder, challenger, defender->id);
    const struct {
        bool fails;
        enum community_refusal_code code;
        int64_t amount;
    } checks[] = {
        {!theirs, REFUSED_DEFENDER_NOT_ON_LADDER, 0},
        {theirs >= own, REFUSED_NOT_ABOVE, 0},
        {theirs < highest_in_reach(host, ladder, own), REFUSED_OUT_OF_REACH, 0},
        {theirs && rung_is_away(ladder, rung_at(ladder, theirs)), REFUSED_DEFENDER_AWAY, 0},
        {theirs && rung_is_banned(host, ladder, rung_at(ladder, theirs)), REFUSED_DEFENDER_BANNED, 0},
        {last.is_open, REFUSED_PAIR_PLAYING, last.game},
        {last.pair_free > ladder->now, REFUSED_PAIR_RESTS, last.pair_free - ladder->now},
        {engaged.defence != 0, REFUSED_DEFENDING_ALREADY, engaged.defence},
        {engaged.defender_rest > 0, REFUSED_DEFENDER_RESTS, engaged.defender_rest},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (checks[i].fails)
            return community_refuse_with(
                host, (struct community_refusal){checks[i].code, checks[i].amount, *defender});
    return NOT_REFUSED;
}
