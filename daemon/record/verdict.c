#include "daemon/record/verdict.h"

#include <inttypes.h>

#include "common/seat_ids.h"
#include "common/strings.h"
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
static void write_player(struct buffer *out, const struct record *record, int player)
{
    enum seat seat = record_seat_of(record, player);
    if (record->header.first == FIRST_BY_LOT && record->lot_line == 0)
        buffer_format(out, "  Seat %c:    ", seat == SEAT_A ? 'a' : 'b');
    else
        buffer_format(out, "  Player %d:  ", player);
    if (!record->people[seat]) {
        buffer_add_text(out, "nobody\n");
        return;
    }
    line_escape(out, record->people[seat]);
    const struct army *army = record->armies[seat];
    if (army) buffer_format(out, ", with %s (%d points)", army->name, army->price);
    buffer_add_char(out, '\n');
}

static void write_result(struct buffer *out, const struct record *record)
{
    struct outcome outcome = record->outcome;
    buffer_add_text(out, "  Result:    ");
    if (record->result_line == 0) {
        buffer_add_text(out, record_is_seated(record) ? "none yet\n" : "none: the game has not begun\n");
        return;
    }
    const char *winner = outcome.winner ? record->people[record_seat_of(record, outcome.winner)] : NULL;
    if (winner) line_escape(out, winner);
    const char *words = winner ? " wins" : outcome.winner ? "the empty seat wins" : "no winner";
    buffer_format(out, "%s (%s)\n", words, outcome_reason(outcome));
}

static bool result_is_checked(const struct record *record)
{
    enum closing closing = record->outcome.closing;
    return closing == CLOSED_BY_RULES || closing == CLOSED_CLAIM || closing == CLOSED_DEAD_POSITION;
}

static void write_checked(struct buffer *out, const struct record *record, struct tally tally, bool key_given)
{
    buffer_format(out, "\nChecked:\n  - Both signatures%s.\n", key_given ? ", by the key that you gave" : "");
    if (record->lot_line > 0) buffer_add_text(out, "  - The lot for colours: its link and its face.\n");
    if (tally.rolls > 0)
        buffer_format(out, "  - %d roll%s: every link and face, and that the rules asked for each.\n",
                      tally.rolls, plural(tally.rolls));
    if (tally.turns > 0)
        buffer_format(out, "  - %d turn%s, of %d step%s in all: every step is legal.\n", tally.turns,
                      plural(tally.turns), tally.steps, plural(tally.steps));
    if (tally.takebacks > 0)
        buffer_format(out, "  - %d takeback%s, of turns that stood.\n", tally.takebacks,
                      plural(tally.takebacks));
    if (record->result_line > 0 && result_is_checked(record))
        buffer_format(out, "  - The result: the rules %s.\n",
                      record->outcome.closing == CLOSED_BY_RULES ? "give it" : "allow that claim");
}

static void write_unchecked(struct buffer *out, const struct record *record, struct tally tally,
                            bool key_given)
{
    buffer_add_text(out, "\nCould not check:\n  - Whose key this is. ");
    buffer_add_text(out, key_given ? "That rests on where you got it.\n"
                                   : "Compare it with the host's `about`, or give that with --key.\n");
    if (record_needs_chain(&record->header))
        buffer_add_text(out, "  - That the commitment is the one posted with the challenge.\n");
    for (size_t i = 0; i < record->commitment_count; i++)
        buffer_format(out,
                      "  - That the fresh commitment on line %u was posted before the next turn or the seed. "
                      "It is fair "
                      "only if it was:\n    %s\n",
                      record->commitments[i].line, link_text(&record->commitments[i].link).hex);
    if (tally.messages > 0)
        buffer_format(out, "  - The message ids (%d). Compare them with the channel.\n", tally.messages);
    if (is_crowd_id(record->people[SEAT_A]) || is_crowd_id(record->people[SEAT_B]))
        buffer_add_text(out, "  - The crowd's votes, and that the host did not tell voters which roll a "
                             "proposal would bring.\n");
    if (tally.takebacks > 0) buffer_add_text(out, "  - That both players agreed to each takeback.\n");
    if (tally.house_abilities > 0)
        buffer_add_text(out, "  - That each use of a house ability followed its text, and was allowed.\n");
    if (record->result_line > 0 && !result_is_checked(record))
        buffer_format(out, "  - The result (%s). The board cannot show it, so it is the host's word.\n",
                      outcome_reason(record->outcome));
}

void verdict_write(struct buffer *out, const struct record *record, bool key_given)
{
    const struct record_header *header = &record->header;
    buffer_format(out, "The record is good: game %" PRId64 ", %s.\n\n", header->game, header->variant->title);
    write_player(out, record, 1);
    write_player(out, record, 2);
    write_result(out, record);
    line_write_hex(out, "  Host key: ", record->host_key, PUBLIC_KEY_BYTES);
    if (record_needs_chain(header)) line_write_hex(out, "  Commit:   ", header->commitment.bytes, LINK_BYTES);

    struct tally tally = count_plays(record);
    write_checked(out, record, tally, key_given);
    write_unchecked(out, record, tally, key_given);
}
