#include "daemon/chat/output/tournament_matches.h"

#include "daemon/chat/output/tournament_lots.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/text/clock_words.h"

void add_match_terms(struct buffer *out, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    if (!state->format->elimination) return;
    struct time_control play_off = play_off_clock(tournament), main = tournament->row.control;
    if (match_length(state) > 1)
        add_term(out, WORDS("best of {games}", NUMBER("games", match_length(state))));
    if (play_off.time != main.time || play_off.increment != main.increment)
        add_term(out,
                 WORDS("play-off: {clock}", STYLED("clock", time_control_words(state->arena, play_off))));
    if (option_text(state->options, OPTION_THIRD_PLACE)) add_term(out, WORDS("a match for third place"));
}

void add_match_advice(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    if (state->format->elimination && tournament->variant->can_end_quickly &&
        !option_text(state->options, OPTION_BEST_OF))
        say_line(&builder->text,
                 WORDS("One lucky roll can end this game in a few turns. For a fairer knockout, "
                       "<tournament cancel {name}> and create it again with `best-of 3`.",
                       NAME_OF(tournament)));
}

void add_final_score(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    if (!state->format->elimination) return;
    struct match final = match_on_board(state, state->rounds, 1);
    if (final.best_of == 1 || final.decision != DECIDED_BY_PLAY) return;
    say(&builder->text,
        WORDS("The score: {won}–{lost}.",
              TEXT("won", halves_text(state->arena, match_halves_of(&final, final.winner))),
              TEXT("lost", halves_text(state->arena, match_halves_of(&final, match_loser(&final))))));
}

void add_match_challenge(struct message_builder *builder, const struct tournament_event *event)
{
    builder->is_silent =
        has_blocked(event->tournament->host, event->person.id, event->tournament->row.organiser.id);
    say_line(&builder->text, WORDS("{challenger} challenges {guest} to *{name}*.",
                                   PERSON("challenger", &event->tournament->row.organiser),
                                   MENTION("guest", &event->person), NAME_OF(event->tournament)));
}

void add_how_to_accept_match(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    say_line(&builder->text,
             WORDS("To accept: <join {name}>. To decline: <tournament cancel {name}>", NAME_OF(tournament)));
    say_line(&builder->text, tournament->row.starts
                                 ? WORDS("It starts by itself: {date}.", DATE("date", tournament->row.starts))
                                 : WORDS("The challenge stands for {time}.",
                                         DURATION("time", match_challenge_time(tournament->row.control))));
    add_lots_commitment(builder, event);
    add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Accept"), "join");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Decline"), "cancel");
}

static void add_score(struct message_builder *builder, const struct loaded_tournament *tournament,
                      const struct match *match)
{
    struct arena *arena = tournament->state.arena;
    int leading = match->halves[1] > match->halves[0];
    say(&builder->text,
        WORDS_FROM(match->halves[0] == match->halves[1] ? TEMPLATE("It stands at {more}–{fewer}.")
                                                        : TEMPLATE("{leader} leads {more}–{fewer}."),
                   PERSON("leader",
                          player_numbered(tournament, leading ? match->first->black : match->first->white)),
                   TEXT("more", halves_text(arena, match->halves[leading])),
                   TEXT("fewer", halves_text(arena, match->halves[!leading]))));
}

static const char *occasion_template(const struct match *match)
{
    if (match->best_of == 1)
        return match->games == 1 ? TEMPLATE("{match}.") : TEMPLATE("{match}, replayed with colours swapped.");
    return match_is_in_play_off(match) ? TEMPLATE("{match}, play-off: a win decides.")
                                       : TEMPLATE("{match}, game {game} of {games}.");
}

static const char *match_name(const struct loaded_tournament *tournament, const struct fixture *fixture)
{
    const struct tournament_state *state = &tournament->state;
    const char *template = is_lone_match(state->format) ? TEMPLATE("*{name}*")
                           : is_for_third_place(state, fixture)
                               ? TEMPLATE("*{name}*, the match for third place")
                               : TEMPLATE("*{name}*, {round}");
    return unworded(state->arena,
                    WORDS_FROM(template, NAME_OF(tournament), ROUND_OF(tournament, fixture->round)));
}

void add_match_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                        int64_t game)
{
    const struct tournament_state *state = &tournament->state;
    const struct fixture *fixture = &state->fixtures[state->fixture_count - 1];
    while (fixture > state->fixtures && fixture->game != game)
        fixture--;
    struct match match = match_up_to(state, fixture);
    say_line(&builder->text,
             WORDS_FROM(occasion_template(&match), STYLED("match", match_name(tournament, fixture)),
                        NUMBER("game", match.games), NUMBER("games", match.best_of)));
    if (match.best_of > 1 && match.games > 1) add_score(builder, tournament, &match);
}
