#include "daemon/record/record.h"

#include "common/strings.h"
#include "rules/army/army.h"

static const char *const closing_names[CLOSED_COUNT] = {
    [CLOSED_RESIGNATION] = "resignation", [CLOSED_TIME] = "time",
    [CLOSED_AGREEMENT] = "agreement",     [CLOSED_CLAIM] = "claim",
    [CLOSED_FORFEIT] = "forfeit",         [CLOSED_ADJUDICATION] = "adjudication",
    [CLOSED_ABORTED] = "aborted",         [CLOSED_DEAD_POSITION] = "dead-position",
};

const char *outcome_reason(struct outcome outcome)
{
    return outcome.closing == CLOSED_BY_RULES ? ending_name(outcome.ending) : closing_names[outcome.closing];
}

bool outcome_find(const char *reason, int winner, struct outcome *outcome)
{
    *outcome = (struct outcome){.winner = winner, .closing = CLOSED_BY_RULES, .ending = ending_find(reason)};
    for (enum closing closing = CLOSED_RESIGNATION; closing < CLOSED_COUNT; closing++)
        if (same_text(reason, closing_names[closing])) outcome->closing = closing;
    return outcome->closing != CLOSED_BY_RULES || outcome->ending != ENDING_NONE;
}

bool record_needs_chain(const struct record_header *header)
{
    return header->variant->dice > 0 || header->first == FIRST_BY_LOT;
}

enum seat record_lot_seat(const struct roll *lot)
{
    return lot->faces[0] % 2 == 1 ? SEAT_A : SEAT_B;
}

enum seat record_seat_of(const struct record *record, int player)
{
    return (player == 1) == (record->first_seat == SEAT_A) ? SEAT_A : SEAT_B;
}

const char *record_note(const struct record *record, const char *key)
{
    for (size_t i = record->note_count; i-- > 0;)
        if (same_text(record->notes[i].key, key)) return record->notes[i].text;
    return NULL;
}

bool record_is_seated(const struct record *record)
{
    return record->people[SEAT_B] && (record->seed || !record_needs_chain(&record->header)) &&
           (record->lot_line > 0 || record->header.first != FIRST_BY_LOT);
}

void record_free(struct record *record)
{
    army_free(record->armies[SEAT_A]);
    army_free(record->armies[SEAT_B]);
    arena_free(&record->arena);
    *record = (struct record){0};
}
