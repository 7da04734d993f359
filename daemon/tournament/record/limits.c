#include "daemon/tournament/record/limits.h"

#include "daemon/tournament/scorecards.h"

#include <string.h>

enum {
    MOST_PAIRINGS = MOST_ENTRANTS * MOST_ROUNDS / 2,
    /* An entry, a withdrawal and a removal. */
    OWED_LINES_PER_ENTRANT = 3,
    /* Beside its ids, no line of an entrant's is longer than this, nor a pairing's two lines together. */
    ENTRANT_LINE_BYTES = 20,
    PAIRING_LINE_BYTES = 64,
    /* The header, notes, rounds, lots for ties, the end, and the optional lines that crossed RECORD_ROOM. */
    OTHER_LINES = 2 * MOST_ENTRANTS,
    OTHER_BYTES = 256 << 10,
};

_Static_assert(2 * MOST_PAIRINGS + MOST_ENTRANTS * (OWED_LINES_PER_ENTRANT + 2 * MOST_COMEBACKS) +
                       MOST_CORRECTIONS + MOST_ACTS + OTHER_LINES <=
                   LINES_MOST,
               "a record could have too many lines to verify");
_Static_assert(MOST_PAIRINGS *(2 * LONGEST_ENTRANT_ID + PAIRING_LINE_BYTES) +
                       MOST_ENTRANTS * OWED_LINES_PER_ENTRANT * (LONGEST_ENTRANT_ID + ENTRANT_LINE_BYTES) +
                       RECORD_ROOM + OTHER_BYTES <=
                   LINES_MOST_BYTES,
               "a record could be too long to verify");

/* A timed tournament's pairing may have a `round` line of its own, and the word `early`. */
_Static_assert(3 * MOST_TIMED_PAIRINGS <= 2 * MOST_PAIRINGS &&
                   MOST_TIMED_PAIRINGS * (2 * LONGEST_ENTRANT_ID + 2 * PAIRING_LINE_BYTES) <=
                       MOST_PAIRINGS * (2 * LONGEST_ENTRANT_ID + PAIRING_LINE_BYTES),
               "a timed tournament's record could outgrow the largest Swiss's");

bool record_takes_id(const char *person)
{
    struct buffer spelled = {0};
    line_escape(&spelled, person);
    bool fits = spelled.length <= LONGEST_ENTRANT_ID;
    buffer_free(&spelled);
    return fits;
}

/* `start` is a whole line, or how one begins. */
static int count_lines(const char *record, const char *start)
{
    int count = 0;
    size_t length = strlen(start);
    for (const char *end = strchr(record, '\n'); end; end = strchr(end + 1, '\n'))
        count += strncmp(end + 1, start, length) == 0;
    return count;
}

static int count_presence_lines(const char *record, const char *person, enum presence presence)
{
    struct buffer line = {0};
    tournament_write_presence(&line, &(struct entrant){.person = person, .presence = presence});
    int count = count_lines(record, line.data);
    buffer_free(&line);
    return count;
}

static enum record_limit limit_on_length(const char *record)
{
    return strlen(record) >= RECORD_ROOM ? RECORD_IS_FULL : WITHIN_LIMITS;
}

/* A readmission is recorded as a withdrawal, so the removals that lead to them are counted instead. */
enum record_limit record_limit_on_comeback(const char *record, const char *person)
{
    int count = count_presence_lines(record, person, PRESENT) + count_presence_lines(record, person, REMOVED);
    return count >= MOST_COMEBACKS ? TOO_MANY_COMEBACKS : limit_on_length(record);
}

enum record_limit record_limit_on_correction(const char *record)
{
    return count_lines(record, "correct ") >= MOST_CORRECTIONS ? TOO_MANY_CORRECTIONS
                                                               : limit_on_length(record);
}

enum record_limit record_limit_on_act(const char *record, const struct tournament_state *state)
{
    return state->acts.count >= MOST_ACTS ? RECORD_IS_FULL : limit_on_length(record);
}
