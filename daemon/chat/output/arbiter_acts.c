#include "daemon/chat/output/arbiter_acts.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/official_clocks.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/chat/output/tournament_entries.h"
#include "daemon/chat/output/tournament_outcome.h"
#include "daemon/chat/output/tournament_pairings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/ratings.h"
#include "daemon/host/tournaments/arbiters.h"

enum { MOST_LISTED = 10 };

static struct buffer arbiters_listed(const struct loaded_tournament *tournament, bool calls_them)
{
    struct arbiter_list list = arbiters_named(tournament, calls_them);
    struct buffer names = {.arena = tournament->state.arena};
    for (int i = 0; i < list.count; i++) {
        list_next(&names);
        styled_add_person(&names, &list.people[i], calls_them);
    }
    return names;
}

static void call_arbiters(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    struct buffer names = arbiters_listed(tournament, true);
    say_line(&builder->text,
             names.length > 0
                 ? WORDS("Calling {arbiters}.", ALL_OF("arbiters", &names))
                 : WORDS("This needs a moderator who is not playing, or someone whom {organiser} names "
                         "with <arbiter add @PERSON>.",
                         MENTION("organiser", &tournament->row.organiser)));
}

static void add_dispute(struct message_builder *builder, const struct tournament_event *event)
{
    call_arbiters(builder, event->tournament);
    if (event->fixture.game)
        say(&builder->text,
            WORDS("To decide: <arbiter rule #{game} RESULT REASON>, where the result may be `stands`.",
                  NUMBER("game", event->fixture.game)));
}

static void add_new_ratings(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    struct buffer ratings = {.arena = tournament->state.arena};
    const int players[] = {event->fixture.white, event->fixture.black};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        const struct person *player = player_numbered(tournament, players[i]);
        struct strength now =
            rating_now(tournament->host, tournament->row.venue.community, tournament->variant, player->id)
                .strength;
        list_add(&ratings, WORDS("{player} *{rating}*", PERSON("player", player),
                                 TEXT("rating", rating_figure(tournament->host, now.points, now.deviation))));
    }
    say_line(&builder->text, WORDS("The ratings are put right: {ratings}.", SERIES("ratings", &ratings)));
}

static void add_ruling(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    bool is_change = event->old_result != FIXTURE_PENDING && event->old_result != event->fixture.result;
    if (is_change)
        say_line(&builder->text,
                 WORDS("That takes the place of {old}.",
                       STYLED("old", result_label(tournament->state.arena, event->old_result))));
    if (event->was_rated_again) add_new_ratings(builder, event);
    if (is_change && stage_is_over(tournament->row.stage) && tournament->row.stage != STAGE_CANCELLED)
        add_outcome(builder, tournament);
}

static void add_held_pairings(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    add_round_heading(builder, tournament, tournament->state.rounds_paired);
    add_pairings(builder, tournament, tournament->state.rounds_paired, "");
    if (same_text(event->act.kind, ACT_HOLD)) {
        call_arbiters(builder, tournament);
        say(&builder->text,
            WORDS(
                "The games open in {time}, or at <arbiter release>. Until then, <arbiter swap> changes them.",
                DURATION("time", option_number(tournament->state.options, OPTION_REVIEW, 0))));
    }
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Open the games"),
                       "arbiter release =%" PRId64, tournament->row.number);
}

static void add_new_terms(struct message_builder *builder, const struct tournament_event *event)
{
    const struct tournament_row *row = &event->tournament->row;
    add_conditions(builder, event->tournament);
    if (row->starts && row->stage == STAGE_OPEN)
        say_line(&builder->text, WORDS("It starts by itself: {date}.", DATE("date", row->starts)));
}

static const struct wording {
    const char *kind;
    const char *template;
    const char *by_host; /* if the host can do it by itself */
    void (*add_more)(struct message_builder *builder, const struct tournament_event *event);
} wordings[] = {
    {ACT_APPOINT,
     .template =
         TEMPLATE("{author} names {person} an arbiter of *{name}*. <help arbiters> lists what they can do.")},
    {ACT_DISMISS,
     .template = TEMPLATE("{person} is no longer an arbiter of *{name}*, by the decision of {author}.")},
    {ACT_DISPUTE, TEMPLATE("⚖ {author} disputes {white} – {black} in *{name}*."), .add_more = add_dispute},
    {ACT_UPHOLD, TEMPLATE("⚖ {author} rules on {white} – {black} in *{name}*: it stands."),
     .add_more = add_ruling},
    {ACT_RULE, TEMPLATE("⚖ {author} rules in *{name}*: {white} *{result}* {black}."), .add_more = add_ruling},
    {ACT_ELSEWHERE,
     TEMPLATE("{author} enters a game of *{name}* that was played elsewhere: {white} *{result}* {black}."),
     .add_more = add_ruling},
    {ACT_REOPEN, .template = TEMPLATE("⚖ {author} reopens {white} – {black} in *{name}*. The forfeit no "
                                      "longer counts, and the round waits for their game.")},
    {ACT_PAUSE, .template = TEMPLATE("⏸ {author} pauses *{name}*. Its clocks stand still, and no game "
                                     "begins, until <arbiter resume>.")},
    {ACT_RESUME, TEMPLATE("▶ {author} resumes *{name}*."),
     .by_host = TEMPLATE("▶ The pause is over, and *{name}* goes on.")},
    {ACT_HOLD, .by_host = TEMPLATE("These pairings of *{name}* are under review, and may change."),
     .add_more = add_held_pairings},
    {ACT_RELEASE, TEMPLATE("{author} ends the review in *{name}*."),
     .by_host = TEMPLATE("The time for review in *{name}* is over.")},
    {ACT_SWAP, TEMPLATE("{author} has {person} and {other} change places."), .add_more = add_held_pairings},
    {ACT_APART,
     .template = TEMPLATE("{author} keeps {person} and {other} apart in the coming rounds of *{name}*.")},
    {ACT_MAY_MEET, .template = TEMPLATE("{author} lets {person} and {other} be paired in *{name}*.")},
    {ACT_ASK_BYE, .template = TEMPLATE("{author} sits out round {number} of *{name}*, for the points of a "
                                       "draw. <tournament bye cancel> takes that back.")},
    {ACT_CANCEL_BYE, .template = TEMPLATE("{author} will play round {number} of *{name}* after all.")},
    {ACT_CHANGE, TEMPLATE("{author} changes the terms of *{name}*."), .add_more = add_new_terms},
};

/* A template that names nobody still needs someone for each slot. */
static const struct person *or_organiser(const struct tournament_event *event, const struct person *person)
{
    return person && person->id ? person : &event->tournament->row.organiser;
}

static const struct person *player_or_organiser(const struct tournament_event *event, int entrant)
{
    return or_organiser(event, entrant == NOBODY ? NULL : player_numbered(event->tournament, entrant));
}

void add_arbiter_act(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct wording *wording = wordings;
    while (!same_text(wording->kind, event->act.kind))
        wording++;
    say_line(&builder->text,
             WORDS_FROM(event->by.id ? wording->template : wording->by_host, NAME_OF(tournament),
                        PERSON("author", or_organiser(event, &event->by)),
                        MENTION("person", or_organiser(event, &event->person)),
                        MENTION("other", or_organiser(event, &event->other)),
                        MENTION("white", player_or_organiser(event, event->fixture.white)),
                        MENTION("black", player_or_organiser(event, event->fixture.black)),
                        STYLED("result", result_label(tournament->state.arena, event->fixture.result)),
                        NUMBER("number", event->act.numbers[0])));
    add_reason(&builder->text, event->act.reason);
    if (wording->add_more) wording->add_more(builder, event);
}

static void add_entry_conditions(struct buffer *out, struct tournament_options options)
{
    int64_t least = option_number(options, OPTION_LEAST_RATING, 0),
            games = option_number(options, OPTION_LEAST_GAMES, 0);
    int64_t most = option_number(options, OPTION_MOST_RATING, HIGHEST_RATING);
    if (least > 0 || most < HIGHEST_RATING)
        add_term(out, WORDS_FROM(least == 0               ? TEMPLATE("ratings up to {most}")
                                 : most == HIGHEST_RATING ? TEMPLATE("ratings from {least}")
                                                          : TEMPLATE("ratings from {least} to {most}"),
                                 NUMBER("least", least), NUMBER("most", most)));
    if (games > 0)
        add_term(out, PLURAL("at least {count} rated game", "at least {count} rated games", games));
}

void add_unmet_condition(struct buffer *out, const struct tournament_refusal *refusal)
{
    const struct loaded_tournament *tournament = refusal->tournament;
    struct tournament_options options = tournament->state.options;
    struct rating rating = rating_now(tournament->host, tournament->row.venue.community, tournament->variant,
                                      refusal->person.id);
    const char *template =
        refusal->reason == ENTRY_RATING_TOO_LOW
            ? TEMPLATE("*{name}* is for ratings from {least}, and yours in {variant} is {rating}.")
        : refusal->reason == ENTRY_RATING_TOO_HIGH
            ? TEMPLATE("*{name}* is for ratings up to {most}, and yours in {variant} is {rating}.")
            : TEMPLATE("*{name}* asks for rated games of {variant} here: at least {wanted}, and you have "
                       "played {played}.");
    say(out, WORDS_FROM(template, NAME_OF(tournament), STYLED("variant", variant_title(tournament->variant)),
                        NUMBER("least", option_number(options, OPTION_LEAST_RATING, 0)),
                        NUMBER("most", option_number(options, OPTION_MOST_RATING, 0)),
                        NUMBER("wanted", option_number(options, OPTION_LEAST_GAMES, 0)),
                        NUMBER("rating", whole_points(rating.strength.points)),
                        NUMBER("played", tally_games(rating.tally))));
}

void add_arbiter_terms(struct buffer *out, const struct loaded_tournament *tournament)
{
    struct tournament_options options = tournament->state.options;
    const char *points = option_text(options, OPTION_POINTS),
               *tie_breaks = option_text(options, OPTION_TIE_BREAKS);
    int64_t ready = option_number(options, OPTION_READY, 0),
            review = option_number(options, OPTION_REVIEW, 0);
    int64_t byes = option_number(options, OPTION_BYES, USUAL_BYES);
    add_entry_conditions(out, options);
    if (points) add_term(out, WORDS("points {points}", TEXT("points", points)));
    if (tie_breaks)
        add_term(out, after_prefix(tie_breaks, "PTS,")
                          ? WORDS("tie-breaks `{codes}`", TEXT("codes", after_prefix(tie_breaks, "PTS,")))
                          : WORDS("no tie-breaks"));
    if (ready) add_term(out, WORDS("{time} to get ready", DURATION("time", ready)));
    if (review) add_term(out, WORDS("pairings held for up to {time}", DURATION("time", review)));
    if (byes != USUAL_BYES)
        add_term(out, byes == 0 ? WORDS("no byes on request")
                                : PLURAL("{count} bye on request", "{count} byes on request", byes));
}

static void add_those_apart(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    struct entrant_pairs apart = pairs_kept_apart(state);
    for (int i = 0; i < apart.count && i < MOST_LISTED; i++)
        say_line(&builder->text, WORDS("{one} and {other} are kept apart.",
                                       PERSON("one", player_numbered(tournament, apart.items[i].white)),
                                       PERSON("other", player_numbered(tournament, apart.items[i].black))));
    if (apart.count > MOST_LISTED)
        say_line(&builder->text,
                 PLURAL("So is {count} more pair.", "So are {count} more pairs.", apart.count - MOST_LISTED));
}

static void add_open_disputes(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    int count = 0;
    for (const struct act *act = NULL; (act = act_before(state, ACT_DISPUTE, act));) {
        const struct fixture *fixture = &state->fixtures[act->numbers[0] - 1];
        if (open_dispute(state, fixture->number) != act || count++ >= MOST_LISTED) continue;
        say_line(
            &builder->text,
            WORDS("⚖ {author} disputes {white} – {black}.",
                  PERSON("author", player_numbered(tournament, entrant_of_person(state, act->by)->number)),
                  PERSON("white", player_numbered(tournament, fixture->white)),
                  PERSON("black", player_numbered(tournament, fixture->black))));
        if (fixture->game) say(&builder->text, WORDS("#{game}", NUMBER("game", fixture->game)));
    }
    if (count == 0) say_line(&builder->text, WORDS("No dispute is open."));
    if (count > MOST_LISTED)
        say_line(&builder->text, PLURAL("{count} older dispute is open too.",
                                        "{count} older disputes are open too.", count - MOST_LISTED));
}

void add_arbiters_overview(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    struct buffer names = arbiters_listed(tournament, false);
    say_line(&builder->text, WORDS("Arbiters of *{name}*: {arbiters}, and this channel's moderators. None of "
                                   "them can rule if they play.",
                                   NAME_OF(tournament), SERIES("arbiters", &names)));
    add_conditions(builder, tournament);
    add_those_apart(builder, tournament);
    add_open_disputes(builder, tournament);
}
