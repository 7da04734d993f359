/* The kinds of option and of act that a tournament can hold. A row here is all that it takes for one to be
 * stored, recorded, sent to the pairing worker and verified. The host and the verifier judge by the same row.
 *
 *     option KEY VALUE                          in the record's header
 *     KEYWORD FIELD... [by PERSON [REASON]]     an act, in its body
 */
#pragma once

#include "daemon/tournament/format.h"

struct tournament_option_kind {
    const char *key;
    int64_t least, most; /* for a number. If `most` is 0, the value is any text that `allows` takes */
    /* Optional. */
    bool (*allows)(const struct tournament_format *format, const char *value);
    bool can_change; /* by the act `set KEY VALUE` */
    bool is_fixed_at_start;
};

enum when { BEFORE_START = 1, IN_PLAY = 2, AFTER_END = 4 };

struct act_kind {
    const char *keyword;
    /* A letter for each: `p` for a person's id and `w` for a word, which fill act.words in order, and `n` for
     * a number from 0 up, which fills act.numbers. */
    const char *fields;
    unsigned when;
    bool has_author;
    /* Optional. Why the act cannot be done now, in the verifier's words, or NULL. It must check every field:
     * a forged record may hold anything. Before the start, the verifier's state has no entrants. */
    const char *(*fault)(const struct tournament_state *state, const struct act *act);
    /* Optional, since a format can also look in state->acts. It is called once, when the act is done, and not
     * when a tournament is loaded. So the host must store the entrants and fixtures that it changes. */
    void (*apply)(struct tournament_state *state, const struct act *act);
};

/* The rows of one subject. Each list may be NULL, and otherwise ends with an empty row. */
struct record_kinds {
    const struct tournament_option_kind *options;
    const struct act_kind *acts;
};

/* Each is in NAME_kinds.c. */
extern const struct record_kinds arbiter_kinds, arena_tournament_kinds, calendar_kinds, match_kinds,
    team_kinds;

/* NULL if there is none. */
const struct tournament_option_kind *option_kind_named(const char *key);
const struct act_kind *act_kind_named(const char *keyword);

bool option_is_allowed(const struct tournament_format *format, struct tournament_option option);
enum when when_of_stage(enum tournament_stage stage);
/* Checks an act, adds it to the state and applies it. Returns its fault, having changed nothing, or NULL. */
const char *act_do(struct tournament_state *state, enum tournament_stage stage, struct act act);
