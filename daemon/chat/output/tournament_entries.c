#include "daemon/chat/output/tournament_entries.h"

#include "daemon/chat/output/arbiter_acts.h"
#include "daemon/chat/output/calendar_news.h"
#include "daemon/chat/output/team_tournament.h"
#include "daemon/chat/output/tournament_lots.h"
#include "daemon/chat/output/tournament_matches.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/text/army_names.h"

enum { LATEST_LISTED = 20 };

static bool has_own_limit(const struct loaded_tournament *tournament)
{
    return !tournament->state.format->most_teams &&
           tournament->row.most_players < tournament->state.format->most_entrants;
}

void add_conditions(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_row *row = &tournament->row;
    struct buffer *out = &builder->text;
    message_break_line(builder);
    buffer_add_text(out, terms_label(tournament));
    if (row->rounds && !tournament->state.format->is_timed)
        add_term(out, PLURAL("{count} round", "{count} rounds", row->rounds));
    if (tournament->state.format->is_timed)
        add_term(out, WORDS("for {time}", DURATION("time", timed_duration(tournament))));
    add_match_terms(out, tournament);
    int64_t boards = option_number(tournament->state.options, OPTION_BOARDS, 0);
    if (boards) add_term(out, PLURAL("{count} board", "{count} boards", boards));
    if (row->plays_together) add_term(out, WORDS("all games at once"));
    add_arbiter_terms(out, tournament);
    if (has_own_limit(tournament))
        add_term(out, PLURAL("up to {count} player", "up to {count} players", row->most_players));
    if (tournament->state.format->most_teams && row->most_players < MOST_BOARDS)
        add_term(out,
                 PLURAL("up to {count} player a team", "up to {count} players a team", row->most_players));
    if (row->army_price)
        add_term(out,
                 PLURAL("armies of up to {count} point", "armies of up to {count} points", row->army_price));
    if (row->control.is_per_turn && !row->allows_vacations) add_term(out, WORDS("no vacations"));
    if (row->break_time == 0)
        add_term(out, WORDS("no break between rounds"));
    else if (row->break_time != USUAL_BREAK)
        add_term(out, WORDS("{time} between rounds", DURATION("time", row->break_time)));
}

void add_invitation(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_row *row = &tournament->row;
    struct buffer *out = &builder->text;
    bool has_teams = tournament->state.format->most_teams > 0;
    if (event->person.id && !has_teams) {
        add_match_challenge(builder, event);
        add_conditions(builder, tournament);
        add_how_to_accept_match(builder, event);
        return;
    }
    if (event->person.id)
        add_team_challenge(builder, event);
    else
        say_line(out, WORDS("🏆 *{name}* is open for entries.", NAME_OF(tournament)));
    add_conditions(builder, tournament);
    if (has_teams) add_how_teams_enter(builder, tournament);
    say_line(out,
             WORDS_FROM(row->army_price ? TEMPLATE("To play: <tournament join {name}>, with `army NAME` for "
                                                   "an army of your choice")
                                        : TEMPLATE("To play: <tournament join {name}>"),
                        NAME_OF(tournament)));
    if (row->starts)
        say_line(out, WORDS("It starts by itself in {time}: {date}.",
                            DURATION("time", row->starts - row->created), DATE("date", row->starts)));
    else
        say_line(out, WORDS("{organiser} starts it with <tournament start {name}>",
                            PERSON("organiser", &row->organiser), NAME_OF(tournament)));
    add_match_advice(builder, tournament);
    add_calendar_terms(builder, tournament);
    add_lots_commitment(builder, event);
    add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Leave"), "leave");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Players"), "standings");
    if (!row->starts) add_tournament_button(builder, tournament, ACTION_MAIN, WORDS("Start"), "start");
}

static void add_head_count(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    int present = entrants_present(&tournament->state);
    say(&builder->text, has_own_limit(tournament)
                            ? WORDS("{taken} of {places} places are taken.", NUMBER("taken", present),
                                    NUMBER("places", tournament->row.most_players))
                            : PLURAL("It has {count} player.", "It has {count} players.", present));
}

static const char *entry_template(const struct tournament_event *event, bool is_late)
{
    /* By whether it is late, and whether there is an army. */
    static const char *const joins[2][2] = {
        {TEMPLATE("{player} joins *{name}*."), TEMPLATE("{player} joins *{name}* with the army {army}.")},
        {TEMPLATE("{player} joins *{name}*, from {round}."),
         TEMPLATE("{player} joins *{name}* with the army {army}, from {round}.")}};
    static const char *const returns[2][2] = {
        {TEMPLATE("{player} returns to *{name}*."),
         TEMPLATE("{player} returns to *{name}* with the army {army}.")},
        {TEMPLATE("{player} returns to *{name}*, from {round}."),
         TEMPLATE("{player} returns to *{name}* with the army {army}, from {round}.")}};
    if (event->type == ENTRANT_CHANGED_ARMY)
        return TEMPLATE("{player} will play in *{name}* with the army {army}.");
    return (event->type == ENTRANT_JOINED ? joins : returns)[is_late][event->army != NULL];
}

void add_entry(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    const char *army = "";
    if (event->army)
        army = unworded(state->arena,
                        PLURAL("*{army}* ({count} point)", "*{army}* ({count} points)", event->army->price,
                               STYLED("army", army_name_words(event->army->name))));
    bool is_late = state->rounds_paired > 0;
    say_line(&builder->text,
             WORDS_FROM(entry_template(event, is_late), PERSON("player", &event->person), NAME_OF(tournament),
                        STYLED("army", army), ROUND_OF(tournament, state->rounds_paired + 1)));
    if (!is_late) {
        if (state->format->most_teams)
            add_team_of_entrant(builder, tournament, event->person.id);
        else
            add_head_count(builder, tournament);
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
    } else if (!state->format->elimination) {
        say(&builder->text, WORDS("Missed rounds score nothing."));
    }
}

void add_withdrawal(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    struct buffer *out = &builder->text;
    if (event->type == ENTRANT_LEFT)
        say_line(out,
                 WORDS("{player} leaves *{name}*.", PERSON("player", &event->person), NAME_OF(tournament)));
    else
        say_line(out, WORDS("{manager} removes {player} from *{name}*.", PERSON("manager", &event->by),
                            MENTION("player", &event->person), NAME_OF(tournament)));
    if (tournament->row.stage == STAGE_OPEN) add_head_count(builder, tournament);
    if (event->going_on.count == 1)
        say(out, WORDS("Game #{game} goes on, and counts; <resign #{game}> gives it up.",
                       NUMBER("game", event->going_on.last)));
    if (event->going_on.count > 1)
        say(out, PLURAL("Their {count} game in progress goes on, and counts.",
                        "Their {count} games in progress go on, and count.", event->going_on.count));
}

void add_latest_entrants(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    struct buffer names = {.arena = state->arena};
    for (int i = state->entrant_count, listed = 0; i-- > 0 && listed < LATEST_LISTED;) {
        int number = state->entrants[i].number;
        if (!entrant_is_present(state, number)) continue;
        list_next(&names);
        styled_add_person(&names, player_numbered(tournament, number), false);
        listed++;
    }
    say_line(&builder->text, WORDS("The latest to join: {players}.", SERIES("players", &names)));
    if (builder->actions.length == 0)
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Players"), "standings");
}

void add_absence(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(
        &builder->text,
        PLURAL("{player} has missed {count} game, and is withdrawn from *{name}*. To return: <tournament "
               "join {name}>",
               "{player} has missed {count} games, and is withdrawn from *{name}*. To return: <tournament "
               "join {name}>",
               event->no_shows, MENTION("player", &event->person), NAME_OF(event->tournament)));
}

void add_readmission(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(&builder->text,
             WORDS("{player} is no longer barred from *{name}*, and may <tournament join {name}>.",
                   MENTION("player", &event->person), NAME_OF(event->tournament)));
}
