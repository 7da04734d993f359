#include "daemon/host/tournaments/create.h"

#include <string.h>

#include "common/unicode.h"
#include "common/utf8.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/logged_acts.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/record/record.h"

enum tournament_reason check_tournament_name(const char *name)
{
    if (utf8_count(name, strlen(name)) > LONGEST_TOURNAMENT_NAME) return TERMS_NAME_TOO_LONG;
    /* strchr() also finds the end of an empty name. */
    if (strchr("=#@^~", *name) || strstr(name, "<@") || strchr(name, '"')) return TERMS_NAME_UNCLEAR;
    return TOURNAMENT_ALLOWS;
}

static int largest_field(const struct tournament_terms *terms)
{
    return terms->plays_together ? terms->format->most_playing_together : terms->format->most_entrants;
}

int terms_most_players(const struct tournament_terms *terms)
{
    return terms->most_players ? terms->most_players : largest_field(terms);
}

static enum tournament_reason check_times(const struct host *host, const struct tournament_terms *terms)
{
    if (terms->break_time < 0 || terms->break_time > LONGEST_BREAK) return TERMS_BREAK_TOO_LONG;
    if (terms->starts > host->date + FARTHEST_START) return TERMS_START_TOO_FAR;
    if (terms->starts && terms->starts <= host->date) return TERMS_START_IS_PAST;
    if (terms->control.time == 0) return TERMS_NEED_CLOCK;
    return clock_is_in_range(terms->control) ? TOURNAMENT_ALLOWS : TERMS_OUT_OF_RANGE;
}

static enum tournament_reason check_format(const struct tournament_terms *terms)
{
    const struct tournament_format *format = terms->format;
    if (terms->plays_together && !format->most_playing_together) return TERMS_CANNOT_PLAY_TOGETHER;
    if (terms->plays_together && !terms->control.is_per_turn) return TERMS_TOGETHER_NEEDS_TURN_CLOCK;
    if (format->is_timed && terms->control.is_per_turn) return TERMS_NEED_LIVE_CLOCK;
    if (format->plays_by_appointment && terms->control.is_per_turn) return TERMS_LEAGUE_NEEDS_LIVE_CLOCK;
    if (option_text(terms->options, OPTION_PAIR_ON) && !terms->control.is_per_turn)
        return TERMS_PAIR_ON_NEEDS_TURN_CLOCK;
    if (format->is_timed && terms->break_time != USUAL_BREAK) return TERMS_TAKE_NO_BREAK;
    if (terms->rounds && !format->lets_choose_rounds) return TERMS_ROUNDS_ARE_FIXED;
    if (terms->most_players > largest_field(terms)) return TERMS_TOO_MANY_PLAYERS;
    if (terms_most_players(terms) < FEWEST_ENTRANTS || terms->rounds < 0) return TERMS_OUT_OF_RANGE;
    if (terms->rounds > format->rounds(terms_most_players(terms)).most) return TERMS_TOO_MANY_ROUNDS;
    return TOURNAMENT_ALLOWS;
}

static enum tournament_reason check_options(const struct tournament_terms *terms,
                                            struct tournament_option *refused)
{
    for (int i = 0; i < terms->options.count; i++) {
        *refused = terms->options.items[i];
        if (!option_is_allowed(terms->format, *refused)) return TERMS_OPTION_NOT_ALLOWED;
    }
    return TOURNAMENT_ALLOWS;
}

static enum tournament_reason check_game(struct host *host, const struct actor *actor,
                                         const struct tournament_terms *terms)
{
    if (terms->army_price && !terms->variant->uses_armies) return TERMS_PRICE_WITHOUT_ARMIES;
    if (terms->army_price < 0 || terms->army_price > HIGHEST_ARMY_PRICE) return TERMS_OUT_OF_RANGE;
    struct channel_settings settings = channel_settings_of(host, actor->venue.channel);
    return channel_allows_game(&settings, terms->variant) ? TOURNAMENT_ALLOWS : TERMS_GAME_NOT_ALLOWED;
}

static enum tournament_reason check_room(struct host *host, const struct actor *actor, const char *name,
                                         const char **taken_name)
{
    struct listed_tournaments list = tournaments_in_sight(host, actor);
    int unfinished = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (stage_is_over(list.items[i].stage)) continue;
        *taken_name = list.items[i].name;
        if (same_name(*taken_name, name)) return TERMS_NAME_TAKEN;
        unfinished++;
    }
    return unfinished < MOST_TOURNAMENTS_AT_ONCE ? TOURNAMENT_ALLOWS : TERMS_CHANNEL_FULL;
}

static struct tournament_row row_on_terms(struct host *host, const struct actor *actor,
                                          const struct tournament_terms *terms)
{
    int usual_price = terms->variant->uses_armies ? ARMY_STANDARD_PRICE : 0;
    return (struct tournament_row){
        .name = terms->name,
        .venue = {actor->venue.community, actor->venue.channel, NULL},
        .organiser = actor->person,
        .format = terms->format->code,
        .variant = terms->variant->name,
        .control = terms->control,
        .is_rated = terms->is_rated,
        .allows_vacations = terms->allows_vacations,
        .plays_together = terms->plays_together,
        .most_players = terms_most_players(terms),
        .army_price = terms->army_price ? terms->army_price : usual_price,
        .break_time = terms->break_time,
        .starts = terms->starts,
        .key_generation = keyring_newest(host->keys)->number,
        .created = host->date,
        .record_version = NEWEST_RECORD_VERSION,
        .rounds = terms->rounds,
    };
}

static struct signed_commitment open_record(struct loaded_tournament *tournament)
{
    struct tournament_row *row = &tournament->row;
    struct buffer *lines = &tournament->lines;
    const struct key_generation *keys = keyring_newest(tournament->host->keys);
    struct tournament_header header = {row->number, row->name, tournament->state.format, row->variant,
                                       .options = tournament->state.options};
    header.commitment = tournament_make_chain(tournament, keys);
    struct signature_text signature = tournament_write_header(lines, keys, &header);

    record_write_date(lines, row->created);
    record_write_note(lines, "clock", clock_typed(row->control).text);
    record_write_note(lines, "channel", row->venue.channel);
    record_write_note(lines, "organiser", row->organiser.id);
    if (row->army_price) record_write_note(lines, "price", arena_format(lines->arena, "%d", row->army_price));
    return (struct signed_commitment){link_text(&header.commitment), signature};
}

enum tournament_reason check_tournament_terms(const struct host *host, const struct tournament_terms *terms,
                                              struct tournament_option *refused)
{
    enum tournament_reason reason = check_times(host, terms);
    if (!reason) reason = check_format(terms);
    return reason ? reason : check_options(terms, refused);
}

struct tournament_refusal check_new_tournament(struct host *host, const struct actor *actor,
                                               const struct tournament_terms *terms)
{
    struct tournament_refusal refusal = {check_tournament_name(terms->name), .terms = terms};
    if (!refusal.reason) refusal.reason = check_tournament_terms(host, terms, &refusal.option);
    if (!refusal.reason) refusal.reason = check_game(host, actor, terms);
    if (!refusal.reason) refusal.reason = check_room(host, actor, terms->name, &refusal.taken_name);
    return refusal;
}

struct loaded_tournament *tournament_open(struct host *host, const struct actor *actor,
                                          const struct tournament_terms *terms, struct host_events *events)
{
    struct tournament_row row = row_on_terms(host, actor, terms);
    tournament_add(host->db, &row);
    tournament_options_store(host->db, row.number, terms->options);
    struct loaded_tournament *tournament = loaded_tournament_of(host, &row);
    if (row.starts)
        timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, row.number, WALL_CLOCK, row.starts});
    struct signed_commitment commitment = open_record(tournament);
    tournament_add_event(tournament, events,
                         (struct tournament_event){TOURNAMENT_CREATED, .commitment = commitment});
    loaded_tournament_save(tournament);
    return tournament;
}

struct host_result host_create_tournament(struct host *host, const struct actor *actor,
                                          const struct tournament_terms *terms)
{
    struct tournament_refusal refusal = {may_create_tournament(host, actor), .terms = terms};
    if (!refusal.reason) refusal = check_new_tournament(host, actor, terms);
    if (refusal.reason) return tournament_refuse(host, refusal);
    struct host_result access = access_check_new_tournament(host, actor);
    if (host_refused(access)) return access;

    struct host_events events = {0};
    tournament_log(tournament_open(host, actor, terms, &events), actor, "tournament create");
    return host_finish(host, &events);
}
