#include "daemon/chat/output/league_times.h"

#include <inttypes.h>

#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/round_deadlines.h"

static const struct person *player_in(const struct loaded_tournament *tournament,
                                      const struct fixture *fixture, enum seat seat)
{
    return player_numbered(tournament, seat == SEAT_A ? fixture->white : fixture->black);
}

/* A button names its time, so one on an old offer cannot accept a newer one. */
static void add_choices(struct message_builder *builder, const struct loaded_tournament *tournament,
                        const struct appointment_side *side)
{
    for (int i = 0; i < side->time_count; i++) {
        say_line(&builder->text,
                 WORDS("`{number}` {date}", NUMBER("number", i + 1), DATE("date", side->times[i])));
        message_add_button(
            builder, ACTION_GOOD, WORDS_IN("button", "Accept {number}", NUMBER("number", i + 1)),
            "league accept =%" PRId64 " <t:%" PRId64 ">", tournament->row.number, side->times[i] / SECOND);
    }
    say_line(&builder->text,
             WORDS("Take one with <league accept NUMBER>, or name others with <league offer TIMES>."));
}

static void add_offer(struct message_builder *builder, const struct loaded_tournament *tournament,
                      const struct calendar_event *news)
{
    const struct appointment_side *side = &news->appointment.sides[news->seat];
    const struct person *player = player_in(tournament, &news->fixture, news->seat);
    say(&builder->text,
        WORDS("{opponent}, {player} offers these times for your game in *{name}*:",
              MENTION("opponent", player_in(tournament, &news->fixture, other_seat(news->seat))),
              PERSON("player", player), NAME_OF(tournament)));
    add_choices(builder, tournament, side);
    if (news->appointment.agreed)
        say_line(&builder->text, WORDS("Until then, {date} stands.", DATE("date", news->appointment.agreed)));
    if (!side->has_tried)
        say_line(&builder->text,
                 WORDS("None of them is {notice} ahead, so this offer will not save {player} from a forfeit.",
                       DURATION("notice", fair_notice_of(tournament)), PERSON("player", player)));
}

void add_league_news(struct message_builder *builder, const struct loaded_tournament *tournament,
                     const struct calendar_event *news)
{
    static const char *const templates[] = {
        [TIME_AGREED] = TEMPLATE("{white} and {black} will play in *{name}* on {date}. I will call you both "
                                 "then, and whoever does not come forfeits."),
        [TIME_NEARS] = TEMPLATE("{white} and {black}, your game in *{name}* is in {time}: {date}."),
        [TIME_MISSED] =
            TEMPLATE("{white} and {black}, I could not start your game in *{name}* on {date}, and nobody "
                     "forfeits for that. Agree another time with <league offer TIMES>."),
    };
    if (news->type == TIMES_OFFERED) {
        add_offer(builder, tournament, news);
        return;
    }
    int64_t agreed = news->appointment.agreed;
    say(&builder->text,
        WORDS_FROM(templates[news->type], MENTION("white", player_in(tournament, &news->fixture, SEAT_A)),
                   MENTION("black", player_in(tournament, &news->fixture, SEAT_B)), NAME_OF(tournament),
                   DATE("date", agreed),
                   DURATION("time", (agreed - tournament->host->date + MINUTE / 2) / MINUTE * MINUTE)));
}

void add_arrangement(struct message_builder *builder, const struct loaded_tournament *tournament,
                     const struct arrangement *arrangement)
{
    struct buffer *out = &builder->text, own = {.arena = out->arena};
    const struct appointment *appointment = &arrangement->appointment;
    const struct appointment_side *mine = &appointment->sides[arrangement->seat];
    const struct appointment_side *theirs = &appointment->sides[other_seat(arrangement->seat)];
    const struct person *opponent =
        player_in(tournament, &arrangement->fixture, other_seat(arrangement->seat));
    say(out,
        appointment->agreed
            ? WORDS("You play {opponent} in *{name}* on {date}.", PERSON("opponent", opponent),
                    NAME_OF(tournament), DATE("date", appointment->agreed))
            : WORDS("You must play {opponent} in *{name}* by {date}, and have not agreed a time.",
                    PERSON("opponent", opponent), NAME_OF(tournament), DATE("date", round_ends(tournament))));
    for (int i = 0; i < mine->time_count; i++)
        list_add(&own, WORDS("{date}", DATE("date", mine->times[i])));
    if (mine->time_count > 0) say_line(out, WORDS("You have offered {times}.", ONE_OF("times", &own)));
    if (theirs->time_count > 0) {
        say_line(out, WORDS("{opponent} offers:", PERSON("opponent", opponent)));
        add_choices(builder, tournament, theirs);
    } else if (!appointment->agreed && mine->time_count == 0) {
        say_line(out, WORDS("Name some with <league offer TIMES>."));
    }
}
