#include "daemon/text/verdicts/verdicts.h"

#include "common/seat_ids.h"
#include "common/strings.h"
#include "daemon/record/verifier.h"
#include "daemon/text/verdicts/report.h"
#include "rules/army/army.h"

struct tally {
    int rolls, turns, steps, takebacks, house_abilities, messages;
};

static struct tally count_plays(const struct record *record)
{
    struct tally tally = {.messages = record->seed != NULL};
    for (size_t i = 0; i < record->play_count; i++) {
        const struct play *play = &record->plays[i];
        tally.rolls += play->kind == PLAY_ROLL;
        tally.turns += play->kind == PLAY_TURN;
        tally.steps += play->kind == PLAY_TURN ? (int)play->step_count : 0;
        tally.takebacks += play->kind == PLAY_TAKEBACK;
        tally.house_abilities += play->kind == PLAY_HOUSE;
        tally.messages += play->message != NULL;
    }
    return tally;
}

/* People stay escaped, so that a name cannot add lines to the report. */
static const char *escaped(struct arena *arena, const char *person)
{
    struct buffer out = {.arena = arena};
    line_escape(&out, person);
    return buffer_text(&out);
}

static void write_player(struct buffer *out, struct arena *arena, const struct record *record, int player)
{
    enum seat seat = record_seat_of(record, player);
    const struct sentence *label =
        record->header.first == FIRST_BY_LOT && record->lot_line == 0
            ? WORDS_IN("in a verdict", "Seat {letter}", TEXT("letter", seat == SEAT_A ? "a" : "b"))
            : WORDS_IN("in a verdict", "Player {number}", NUMBER("number", player));
    const char *person = record->people[seat] ? escaped(arena, record->people[seat]) : NULL;
    const struct army *army = record->armies[seat];
    report_fact(out, label,
                !person ? WORDS_IN("in a verdict", "nobody")
                : !army ? WORDS("{person}", TEXT("person", person))
                        : PLURAL("{person}, with {army} ({count} point)",
                                 "{person}, with {army} ({count} points)", army->price,
                                 TEXT("person", person), TEXT("army", army->name)));
}

static const struct sentence *const reasons[] = {
    WORDS_IN("why a game ended", "checkmate"),     WORDS_IN("why a game ended", "stalemate"),
    WORDS_IN("why a game ended", "material"),      WORDS_IN("why a game ended", "repetition"),
    WORDS_IN("why a game ended", "quiet"),         WORDS_IN("why a game ended", "length"),
    WORDS_IN("why a game ended", "king-captured"), WORDS_IN("why a game ended", "mutual-check"),
    WORDS_IN("why a game ended", "rewind"),        WORDS_IN("why a game ended", "no-refuge"),
    WORDS_IN("why a game ended", "sacrifice"),     WORDS_IN("why a game ended", "mercy"),
    WORDS_IN("why a game ended", "nakedness"),     WORDS_IN("why a game ended", "sweet-stalemate"),
    WORDS_IN("why a game ended", "impossibility"), WORDS_IN("why a game ended", "leader-captured"),
    WORDS_IN("why a game ended", "resignation"),   WORDS_IN("why a game ended", "time"),
    WORDS_IN("why a game ended", "agreement"),     WORDS_IN("why a game ended", "claim"),
    WORDS_IN("why a game ended", "forfeit"),       WORDS_IN("why a game ended", "adjudication"),
    WORDS_IN("why a game ended", "aborted"),       WORDS_IN("why a game ended", "dead-position"),
};

/* In English, the record's own word. */
static const char *reason_words(struct arena *arena, struct outcome outcome)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (same_text(reasons[i]->template, outcome_reason(outcome))) return unworded(arena, reasons[i]);
    return outcome_reason(outcome);
}

static void write_result(struct buffer *out, struct arena *arena, const struct record *record)
{
    struct outcome outcome = record->outcome;
    const struct sentence *label = WORDS_IN("in a verdict", "Result");
    if (record->result_line == 0) {
        report_fact(out, label,
                    record_is_seated(record) ? WORDS_IN("in a verdict", "none yet")
                                             : WORDS("none: the game has not begun"));
        return;
    }
    const char *winner = outcome.winner ? record->people[record_seat_of(record, outcome.winner)] : NULL;
    const char *template = winner           ? TEMPLATE("{winner} wins ({reason})")
                           : outcome.winner ? TEMPLATE("the empty seat wins ({reason})")
                                            : TEMPLATE("no winner ({reason})");
    report_fact(out, label,
                WORDS_FROM(template, TEXT("winner", winner ? escaped(arena, winner) : ""),
                           STYLED("reason", reason_words(arena, outcome))));
}

static bool result_is_checked(const struct record *record)
{
    enum closing closing = record->outcome.closing;
    return closing == CLOSED_BY_RULES || closing == CLOSED_CLAIM || closing == CLOSED_DEAD_POSITION;
}

static void write_checked(struct buffer *out, const struct record *record, struct tally tally)
{
    if (record->lot_line > 0) report_item(out, WORDS("The lot for colours: its link and its face."));
    if (tally.rolls > 0)
        report_item(out, PLURAL("{count} roll: every link and face, and that the rules asked for each.",
                                "{count} rolls: every link and face, and that the rules asked for each.",
                                tally.rolls));
    if (tally.turns > 0)
        report_item(out, PLURAL("{count} turn, of {steps} in all: every step is legal.",
                                "{count} turns, of {steps} in all: every step is legal.", tally.turns,
                                PHRASE("steps", PLURAL("{count} step", "{count} steps", tally.steps))));
    if (tally.takebacks > 0)
        report_item(out, PLURAL("{count} takeback, of turns that stood.",
                                "{count} takebacks, of turns that stood.", tally.takebacks));
    if (record->result_line > 0 && result_is_checked(record))
        report_item(out, record->outcome.closing == CLOSED_BY_RULES
                             ? WORDS("The result: the rules give it.")
                             : WORDS("The result: the rules allow that claim."));
}

static void write_unchecked(struct buffer *out, struct arena *arena, const struct record *record,
                            struct tally tally)
{
    if (record_needs_chain(&record->header))
        report_item(out, WORDS("That the commitment is the one posted with the challenge."));
    for (size_t i = 0; i < record->commitment_count; i++) {
        report_item(out, WORDS("That the fresh commitment on line {line} was posted before the next turn or "
                               "the seed. It is fair only if it was:",
                               NUMBER("line", record->commitments[i].line)));
        buffer_format(out, "    %s\n", link_text(&record->commitments[i].link).hex);
    }
    if (tally.messages > 0)
        report_item(out, WORDS("The message ids ({amount}). Compare them with the channel.",
                               NUMBER("amount", tally.messages)));
    if (is_crowd_id(record->people[SEAT_A]) || is_crowd_id(record->people[SEAT_B]))
        report_item(out, WORDS("The crowd's votes, and that the host did not tell voters which roll a "
                               "proposal would bring."));
    if (tally.takebacks > 0) report_item(out, WORDS("That both players agreed to each takeback."));
    if (tally.house_abilities > 0)
        report_item(out, WORDS("That each use of a house ability followed its text, and was allowed."));
    if (record->result_line > 0 && !result_is_checked(record))
        report_item(out, WORDS("The result ({reason}). The board cannot show it, so it is the host's word.",
                               STYLED("reason", reason_words(arena, record->outcome))));
}

static void write_verdict(struct buffer *out, const struct record *record, bool key_given)
{
    const struct record_header *header = &record->header;
    struct arena arena = {0};
    const struct sentence title = {"game", header->variant->title, NULL, (const struct slot_value[]){{0}}};
    report_add(out, WORDS("The record is good: game {game}, {title}.", NUMBER("game", header->game),
                          PHRASE("title", &title)));
    buffer_add_text(out, "\n\n");
    write_player(out, &arena, record, 1);
    write_player(out, &arena, record, 2);
    write_result(out, &arena, record);
    report_key(out, record->host_key, record_needs_chain(header) ? header->commitment.bytes : NULL);

    struct tally tally = count_plays(record);
    report_checked(out, key_given);
    write_checked(out, record, tally);
    report_unchecked(out, key_given);
    write_unchecked(out, &arena, record, tally);
    arena_free(&arena);
}

bool verify_game(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem,
                 struct army_error *army_error)
{
    struct record record;
    bool good = record_verify(text, key, &record, problem, army_error);
    if (good) write_verdict(report, &record, key != NULL);
    record_free(&record);
    return good;
}
