#include "daemon/chat/output/tournament_refusals.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/arbiter_acts.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/record/limits.h"

/* The reasons that need no slots but the ones which add_plain_refusal() fills. */
static const char *const templates[] = {
    [TOURNAMENT_NEEDS_CHANNEL] = TEMPLATE("A tournament needs a channel, where people can join it."),
    [TOURNAMENT_NEEDS_ORGANISER] = TEMPLATE(
        "Only moderators, and those whom they name, can create a tournament here. A moderator can allow "
        "everyone with <channel organisers everyone>."),
    [TOURNAMENT_NEEDS_MANAGER] =
        TEMPLATE("Only {organiser}, who created *{name}*, and moderators can do that."),
    [TOURNAMENT_NEEDS_MODERATOR] = TEMPLATE("A result is corrected in its tournament's channel."),
    [TOURNAMENT_IS_ELSEWHERE] = TEMPLATE("That tournament is in another channel."),
    [TERMS_NAME_UNCLEAR] =
        TEMPLATE("A tournament's name should begin with a letter or a digit, and hold no mention or quote."),
    [TERMS_NEED_CLOCK] =
        TEMPLATE("A tournament needs a clock, so that every round ends: `10+5` for live games "
                 "(minutes + seconds a turn), or `3d` a turn by correspondence."),
    [TERMS_NEED_LIVE_CLOCK] = TEMPLATE("A tournament that runs for a fixed time needs a live clock, such as "
                                       "`3+2`. For its length, write `for 45m`."),
    [TERMS_LEAGUE_NEEDS_LIVE_CLOCK] =
        TEMPLATE("A league's games are played live, at an agreed time, so it needs a clock such as `45+45`."),
    [TERMS_PAIR_ON_NEEDS_TURN_CLOCK] =
        TEMPLATE("Nobody can play two live games at once. `pair-on` needs a clock like `3d`."),
    [TERMS_TAKE_NO_BREAK] =
        TEMPLATE("A tournament that runs for a fixed time has no rounds, and so no `break`."),
    [TERMS_OUT_OF_RANGE] =
        TEMPLATE("One of those numbers is out of range. <help tournament create> has examples."),
    [TERMS_TOGETHER_NEEDS_TURN_CLOCK] =
        TEMPLATE("Nobody can play all their games at once on a live clock. `together` needs one like `3d`."),
    [TERMS_BREAK_TOO_LONG] = TEMPLATE("A break is from 0 to 14 days, as in `break 10m`."),
    [CHECK_IN_NOT_NEEDED] = TEMPLATE("*{name}* has no check-in. You are in it."),
    [SERIES_IS_NONE] =
        TEMPLATE("*{name}* does not repeat. A series is created with a start such as `every friday 19:30`."),
    [SERIES_HAS_STOPPED] = TEMPLATE("The series *{name}* has stopped."),
    [SEASON_IS_EMPTY] = TEMPLATE("Nobody has scored in this season of *{name}* yet."),
    [TIMES_NEED_LEAGUE] = TEMPLATE("*{name}* is not a league, so its games need no agreed time."),
    [TIMES_FOR_NO_GAME] = TEMPLATE("No game of yours in *{name}* is waiting for a time."),
    [TIMES_OFFERED_TOO_OFTEN] = TEMPLATE(
        "You have made as many offers as one game allows. You can still accept one of your opponent's."),
    [TIME_NOT_OFFERED] =
        TEMPLATE("Your opponent does not offer that time. <league times> shows what they do."),
    [TERMS_START_TOO_FAR] = TEMPLATE("The start can be up to a year away."),
    [START_NETWORK_TOO_SLOW] = TEMPLATE(
        "My server lets me post too slowly to show the turns of so many live games in time, so *{name}* "
        "has not started. Ask my operator to have the server's rate limit lifted for me, or create a "
        "tournament with a clock for each turn, such as `1d`."),
    [ENTRY_NETWORK_TOO_SLOW] = TEMPLATE(
        "*{name}* can take no more players: my server lets me post too slowly to show the turns of more live "
        "games in time. My operator can have the server's rate limit lifted for me."),
    [CLOCK_NETWORK_TOO_SLOW] = TEMPLATE(
        "*{name}* keeps its clock: my server lets me post too slowly to show the turns of so many live games "
        "in time. Choose a clock for each turn, such as `1d`, or ask my operator to have the server's rate "
        "limit lifted for me."),
    [MATCH_AGAINST_SELF] = TEMPLATE("A match needs someone else to play against."),
    [MATCH_HAS_OTHER_OPTIONS] =
        TEMPLATE("A challenge takes a game, a clock, `best-of`, `play-off`, `rated` and a start. For more, "
                 "an organiser can say <tournament create NAME match 10+5> with any options."),
    [MATCH_ONE_TOO_MANY] = TEMPLATE("A channel can hold 10 matches at once, and you can be in 3 of them. "
                                    "Wait for one to end, or cancel one."),
    [MATCH_IS_FOR_OTHERS] = TEMPLATE(
        "*{name}* is {organiser}'s challenge to someone else. To make your own: <match @PERSON 10+5>"),
    [ENTRY_NEEDS_TEAM] = TEMPLATE("*{name}* is for teams, and you are in none. <team list> names them, and "
                                  "<team create NAME> forms one."),
    [TEAM_ENTRY_NOT_TAKEN] = TEMPLATE("*{name}* is not for teams. To play in it: <tournament join {name}>"),
    [TEAM_ENTRY_IS_MADE] =
        TEMPLATE("Your team is in *{name}* already. To play for it: <tournament join {name}>"),
    [TEAM_ENTRY_IS_MISSING] =
        TEMPLATE("Your team is not in *{name}*. Its captain can enter it with <team enter {name}>."),
    [TEAM_ENTRY_IS_FULL] = TEMPLATE("Your team has as many players in *{name}* as it may."),
    [TEAM_ENTRY_IS_FOR_OTHERS] = TEMPLATE("*{name}* is a match between two other teams."),
    [TEAM_ENTRY_ONE_TOO_MANY] = TEMPLATE("*{name}* has as many teams as a {format} takes."),
    [TEAM_ENTRY_TOO_OFTEN] = TEMPLATE("You have entered a team in *{name}* as often as one person can."),
    [TEAM_MATCH_NEEDS_MODERATOR] =
        TEMPLATE("*{name}* starts at its set time, and only a moderator can start it sooner or cancel it. "
                 "Until then, either captain can call it off with <team withdraw {name}>."),
    [START_TOO_FEW_TEAMS] = TEMPLATE("*{name}* needs two teams with a player each. A captain says <team "
                                     "enter {name}>, and each player <tournament join {name}>."),
    [ENTRY_IS_IN_ALREADY] = TEMPLATE("You are in *{name}* already."),
    [ENTRY_IS_BARRED] =
        TEMPLATE("You were removed from *{name}*. {organiser} or a moderator can readmit you."),
    [ENTRY_TOO_LATE] = TEMPLATE("*{name}* has started, and a {format} takes no late entries."),
    [ENTRY_IS_ELIMINATED] = TEMPLATE("You are out of *{name}*, and a {format} has no way back."),
    [ENTRY_NO_GAME_LEFT] =
        TEMPLATE("The last round of *{name}* has been paired, so there is no game left for you."),
    [ENTRY_ID_TOO_LONG] =
        TEMPLATE("Your account's id is too long for a tournament's record, so it cannot enter."),
    [ENTRIES_ARE_CLOSED] =
        TEMPLATE("Entries to *{name}* are closed while its lot is drawn. Try again once it has begun."),
    [CANCEL_NEEDS_OTHER_MODERATOR] = TEMPLATE(
        "You play in *{name}*, and its lot is drawn. Ask a moderator who does not play to cancel it."),
    [CANCEL_IS_PROPOSED_ALREADY] = TEMPLATE("You play in *{name}*, so your opponent or another moderator has "
                                            "to say <tournament cancel {name}> too."),
    [ENTRY_TAKES_NO_ARMY] = TEMPLATE("*{name}* is a tournament of {variant}, which has no armies."),
    [ENTRY_ARMY_IS_FIXED] = TEMPLATE("*{name}* has started, so you keep the army that you entered with."),
    [ENTRY_ARMY_UNREADABLE] = TEMPLATE("That army cannot be read any more. Save it again, with <army save>."),
    [ENTRY_ACTOR_NOT_IN] = TEMPLATE("You are not in *{name}*."),
    [ENTRY_PERSON_NOT_IN] = TEMPLATE("{person} is not in *{name}*."),
    [ENTRY_PERSON_NOT_BARRED] = TEMPLATE("{person} has not been removed from *{name}*."),
    [START_HAS_HAPPENED] = TEMPLATE("*{name}* has started already. Its rounds follow by themselves."),
    [START_BEFORE_COMMITMENT] =
        TEMPLATE("That was sent before I had posted the commitment of *{name}*, so it cannot "
                 "seed the lots. Please say <tournament start {name}> again."),
    [CORRECTION_OF_NO_GAME] = TEMPLATE("*{name}* has no such game."),
    [CORRECTION_OF_CANCELLED_GAME] = TEMPLATE("*{name}* was cancelled before that game had a result."),
    [CORRECTION_OF_OPEN_GAME] = TEMPLATE("That game is not over. To end it: <adjudicate #{game} RESULT>"),
    [CORRECTION_CHANGES_NOTHING] = TEMPLATE("That is its result already."),

    [CORRECTION_AFTER_NEXT_DRAW] =
        TEMPLATE("The next round has been drawn from that result, so in a {format} it has to stand."),
    [CORRECTION_NAMES_NO_WINNER] = TEMPLATE("In a {format}, a correction has to name a winner."),
    [ACT_NEEDS_NEWER_RECORD] =
        TEMPLATE("*{name}* was created by an earlier version of me, and its record has no room for that."),
    [ACT_REASON_TOO_LONG] = TEMPLATE("A reason can be up to 200 characters long."),
    [ACT_NOT_NOW] = TEMPLATE("That cannot be done in *{name}* as it stands."),
    [ARBITER_NEEDED] = TEMPLATE("Only the arbiters of *{name}* can do that. <arbiter list> names them."),
    [ARBITER_PLAYS] =
        TEMPLATE("You play in *{name}*, so you cannot rule on its games, pairings or players. Ask a "
                 "moderator or an arbiter who does not play. <arbiter add @PERSON> names one."),
    [ARBITER_HAS_TEAM] = TEMPLATE("Your team is in *{name}*, so you cannot rule on it. Ask a moderator or an "
                                  "arbiter who is in none of its teams."),
    [ARBITER_BEFORE_START] = TEMPLATE("*{name}* has not started."),
    [ARBITER_NEEDS_ROUNDS] = TEMPLATE("That is for tournaments in rounds, and *{name}* has none."),
    [ARBITER_GAVE_NO_REASON] =
        TEMPLATE("Add your reason at the end. Everyone will see it, and it goes in the record."),
    [ARBITER_ALREADY] = TEMPLATE("{person} is an arbiter of *{name}* already."),
    [ARBITER_WOULD_PLAY] = TEMPLATE("{person} plays in *{name}*, and so cannot be its arbiter."),
    [ARBITER_NOT_APPOINTED] = TEMPLATE("{person} has not been named an arbiter of *{name}*."),
    [ARBITER_ONE_TOO_MANY] =
        TEMPLATE("*{name}* has as many arbiters as it can have. <arbiter dismiss @PERSON> makes room."),
    [DISPUTE_OF_OTHERS_GAME] = TEMPLATE("Only its two players can dispute a game."),
    [DISPUTE_IS_OPEN] = TEMPLATE("Your dispute of that game is open, and the arbiters have been called."),
    [DISPUTE_ONE_TOO_MANY] = TEMPLATE("You have disputed that game as often as anyone may."),
    [RULING_OF_DRAW] = TEMPLATE("There are no draws in {variant}."),
    [RULING_BEFORE_GAME] = TEMPLATE("That game has not been opened yet."),
    [RULING_ON_GAME_PLAYED_HERE] =
        TEMPLATE("Game #{game} was begun here. To decide it: <arbiter rule #{game} RESULT REASON>"),
    [RULING_ON_UNRATED_GAME] = TEMPLATE("That game cannot be rated again: it was unrated or never begun, or "
                                        "a player's ratings have been erased. Leave out `rerate`."),
    [REOPENING_OF_NO_FORFEIT] = TEMPLATE("Only a forfeited game can be reopened, and that is none."),
    [REOPENING_TOO_LATE] = TEMPLATE("*{name}* has gone on since that forfeit. If the two play anyway, "
                                    "<arbiter result> enters their result."),
    [HOLD_IS_PAUSED] = TEMPLATE("*{name}* is paused. <arbiter resume> ends that."),
    [HOLD_IS_NOT_PAUSED] = TEMPLATE("*{name}* is not paused. For one game, give its number."),
    [HOLD_NO_REVIEW] = TEMPLATE("No pairings of *{name}* are under review. In a Swiss, <arbiter set review "
                                "10m> holds those of the coming rounds."),
    [PAIRINGS_ARE_FIXED] = TEMPLATE("That is for a Swiss, and *{name}* is none."),
    [PAIRINGS_NEED_TWO] = TEMPLATE("Mention two different players."),
    [PAIRINGS_LACK_PLAYER] = TEMPLATE("Both must have a game or a bye in this round, with no result yet."),
    [PAIRINGS_WOULD_REPEAT] = TEMPLATE("That would pair two who have played each other already."),
    [PAIRINGS_WOULD_JOIN_THOSE_APART] =
        TEMPLATE("That would pair two who are kept apart. <arbiter allow> lets them meet."),
    [PAIRINGS_KEEP_THEM_APART] = TEMPLATE("They are kept apart already."),
    [PAIRINGS_LET_THEM_MEET] = TEMPLATE("They are not being kept apart."),
    [BYE_NONE_GIVEN] = TEMPLATE("*{name}* gives no byes on request."),
    [BYE_NONE_LEFT] = TEMPLATE("You have asked for all the byes that *{name}* allows. You can <tournament "
                               "leave> and join again later; missed rounds then score nothing."),
    [BYE_TOO_LATE] = TEMPLATE("That round has been paired."),
    [BYE_IN_LAST_ROUND] = TEMPLATE("A bye has to come before the last round."),
    [BYE_IS_BOOKED] = TEMPLATE("You have that bye already."),
    [BYE_IS_NOT_BOOKED] = TEMPLATE("You have no such bye to take back."),
    [AMENDMENT_TOO_LATE] = TEMPLATE("*{name}* has started, so only `ready` and `review` can still change."),
    [ENTRY_AFTER_JUDGING] =
        TEMPLATE("You have ruled on the games, pairings or players of *{name}*, so you cannot play in it."),
    [TOURNAMENT_IS_OVER] = TEMPLATE("*{name}* is over."),
    [TOURNAMENT_RECORD_IS_FULL] = TEMPLATE(
        "The record of *{name}* is full, so it takes no more returns or corrections. Its games go on."),
};

static void add_plain_refusal(struct buffer *out, const struct tournament_refusal *refusal)
{
    const struct loaded_tournament *tournament = refusal->tournament;
    if (!tournament || refusal->reason == TOURNAMENT_IS_ELSEWHERE) {
        say(out, WORDS_FROM(templates[refusal->reason]));
        return;
    }
    const struct person *organiser = &tournament->row.organiser;
    say(out, WORDS_FROM(templates[refusal->reason], NAME_OF(tournament), FORMAT_OF(tournament->state.format),
                        STYLED("variant", variant_title(tournament->variant)), PERSON("organiser", organiser),
                        PERSON("person", refusal->person.id ? &refusal->person : organiser),
                        NUMBER("game", refusal->game)));
}

static bool lets_choose_rounds(const struct tournament_format *format)
{
    return format->lets_choose_rounds;
}

static bool can_play_together(const struct tournament_format *format)
{
    return format->most_playing_together > 0;
}

static bool takes_most_players(const struct tournament_format *format)
{
    return format->most_entrants == MOST_ENTRANTS && !format->elimination;
}

/* Returns false if the reason is another. So does add_tournament_refusal(). */
static bool add_terms_refusal(struct host *host, struct buffer *out, const struct tournament_refusal *refusal,
                              const char *channel)
{
    const struct tournament_terms *terms = refusal->terms;
    struct buffer formats = {.arena = host_arena(host)};
    switch (refusal->reason) {
    case TERMS_NAME_TOO_LONG:
        say(out, WORDS("A tournament's name can have up to {most} characters. The system follows it, as in "
                       "<tournament create Spring swiss 10+5>.",
                       NUMBER("most", LONGEST_TOURNAMENT_NAME)));
        return true;
    case TERMS_OPTION_NOT_ALLOWED:
        if (refusal->terms->format->is_timed) {
            say(out, WORDS("`{option}` does not suit a tournament that runs for a fixed time.",
                           TEXT("option", same_text(refusal->option.key, OPTION_ROUND_TIME)
                                              ? "round"
                                              : refusal->option.key)));
            return true;
        }
        say(out,
            WORDS("A {format} cannot have `{option} {value}`. <help tournament create> lists the options.",
                  FORMAT_OF(refusal->terms->format), TEXT("option", refusal->option.key),
                  TEXT("value", refusal->option.value)));
        return true;
    case TERMS_NAME_TAKEN:
        say(out, WORDS("This channel has a tournament called *{name}* already. Choose another name.",
                       TEXT("name", refusal->taken_name)));
        return true;
    case TERMS_CHANNEL_FULL:
        say(out, WORDS("A channel can hold {most} tournaments at once. Wait for one to end, or cancel one.",
                       NUMBER("most", MOST_TOURNAMENTS_AT_ONCE)));
        return true;
    case TERMS_CANNOT_PLAY_TOGETHER:
        list_formats(&formats, can_play_together);
        say(out, WORDS("`together` is for a {formats}.", ONE_OF("formats", &formats)));
        return true;
    case TERMS_ROUNDS_ARE_FIXED:
        list_formats(&formats, lets_choose_rounds);
        say(out,
            WORDS("`rounds` is for a {formats}. In the other systems it follows from the number of players.",
                  ONE_OF("formats", &formats)));
        return true;
    case TERMS_TOO_MANY_PLAYERS:
        list_formats(&formats, takes_most_players);
        say(out, WORDS("A {format} can have up to {most} players, or {together} with `together`. A {others} "
                       "suits more.",
                       FORMAT_OF(terms->format), NUMBER("most", terms->format->most_entrants),
                       NUMBER("together", terms->format->most_playing_together), ONE_OF("others", &formats)));
        return true;
    case TERMS_TOO_MANY_ROUNDS:
        say(out, WORDS("{rounds} rounds are too many for {players} players, who can play at most {most}.",
                       NUMBER("rounds", terms->rounds), NUMBER("players", terms_most_players(terms)),
                       NUMBER("most", terms->format->rounds(terms_most_players(terms)).most)));
        return true;
    case TERMS_PRICE_WITHOUT_ARMIES:
        say(out, WORDS("`price` is for a game of armies, and {game} has none.",
                       STYLED("game", variant_title(terms->variant))));
        return true;
    case TERMS_GAME_NOT_ALLOWED:
        say(out, WORDS("{game} is not played in this channel. Its moderators allow: `{games}`.",
                       STYLED("game", variant_title(terms->variant)),
                       TEXT("games", channel_settings_of(host, channel).games)));
        return true;
    case TERMS_START_IS_PAST:
        say(out, WORDS("The start must be in the future. It is now {date}.", DATE("date", host->date)));
        return true;
    default: return false;
    }
}

static void offer_fewer_rounds(struct message_builder *builder, const struct tournament_refusal *refusal)
{
    const struct loaded_tournament *tournament = refusal->tournament;
    int players = tournament->state.entrant_count, most = tournament->state.format->rounds(players).most;
    say(&builder->text,
        WORDS("{rounds} rounds are too many for {players} players, who can play at most {most}.",
              NUMBER("rounds", refusal->rounds), NUMBER("players", players), NUMBER("most", most)));
    say(&builder->text, WORDS("Wait for more players, or <tournament start {name} rounds {most}>.",
                              NAME_OF(tournament), NUMBER("most", most)));
    message_add_button(builder, ACTION_MAIN,
                       PLURAL("Start with {count} round", "Start with {count} rounds", most),
                       "tournament start =%" PRId64 " rounds %d", tournament->row.number, most);
}

static bool add_tournament_refusal(struct message_builder *builder, const struct tournament_refusal *refusal)
{
    const struct loaded_tournament *tournament = refusal->tournament;
    struct buffer *out = &builder->text, formats = {.arena = out->arena};
    switch (refusal->reason) {
    case ENTRY_FIELD_FULL:
        say(out, PLURAL("*{name}* is full, with {count} player.", "*{name}* is full, with {count} players.",
                        entrants_present(&tournament->state), NAME_OF(tournament)));
        return true;
    case ENTRY_TOO_MANY_COMEBACKS:
        say(out,
            WORDS("{person} has been brought back into *{name}* {most} times, which is the limit.",
                  PERSON("person", &refusal->person), NAME_OF(tournament), NUMBER("most", MOST_COMEBACKS)));
        return true;
    case ENTRY_ARMY_HAS_HOUSE_ABILITY:
        say(out,
            WORDS("*{army}* has a house ability. Those need an opponent's consent, so tournaments take none.",
                  STYLED("army", army_name_words(refusal->army->name))));
        return true;
    case ENTRY_ARMY_TOO_DEAR:
        say(out,
            WORDS("The army *{army}* costs {price} points, and *{name}* allows {most}. Make one with <army "
                  "save>, and then <tournament join {name} army NAME>.",
                  STYLED("army", army_name_words(refusal->army->name)), NUMBER("price", refusal->army->price),
                  NAME_OF(tournament), NUMBER("most", tournament->row.army_price)));
        return true;
    case START_ROUNDS_ARE_FIXED:
        list_formats(&formats, lets_choose_rounds);
        say(out,
            WORDS("`rounds` is for a {formats}, and the system of *{name}* is {format}.",
                  ONE_OF("formats", &formats), NAME_OF(tournament), FORMAT_OF(tournament->state.format)));
        return true;
    case START_TOO_FEW_PLAYERS:
        say(out, WORDS("*{name}* needs at least {fewest} players, and has {players}. To enter: <tournament "
                       "join {name}>",
                       NAME_OF(tournament), NUMBER("fewest", FEWEST_ENTRANTS),
                       NUMBER("players", tournament->state.entrant_count)));
        return true;
    case ENTRY_RATING_TOO_LOW:
    case ENTRY_RATING_TOO_HIGH:
    case ENTRY_TOO_FEW_GAMES: add_unmet_condition(out, refusal); return true;
    case CHECK_IN_NOT_YET:
        say(out, WORDS("The check-in for *{name}* opens on {date}. I will call you then.",
                       NAME_OF(tournament), DATE("date", check_in_opens(tournament))));
        return true;
    case TIME_OUTSIDE_ROUND:
        say(out, WORDS("The time must be between now and the end of the round, on {date}.",
                       DATE("date", round_ends(tournament))));
        return true;
    case START_TOO_MANY_ROUNDS: offer_fewer_rounds(builder, refusal); return true;
    case CORRECTION_ONE_TOO_MANY:
        say(out, WORDS("*{name}* has had {most} corrections, which is the limit.", NAME_OF(tournament),
                       NUMBER("most", MOST_CORRECTIONS)));
        return true;
    case TOURNAMENT_IS_OVER:
        if (tournament->row.stage != STAGE_CANCELLED) return false;
        say(out, WORDS("*{name}* has been cancelled.", NAME_OF(tournament)));
        return true;
    default: return false;
    }
}

void announce_tournament_refusal(struct host *host, const struct tournament_refusal *refusal,
                                 const struct origin *origin)
{
    struct message_builder *builder = message_new(host, 0);
    builder->is_private = true;
    if (!add_terms_refusal(host, &builder->text, refusal, origin->venue.channel) &&
        !add_tournament_refusal(builder, refusal))
        add_plain_refusal(&builder->text, refusal);
    send_answer(host, builder, origin);
}
