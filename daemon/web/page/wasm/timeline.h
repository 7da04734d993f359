/* A game as the scripts give it (`Game` in engine/game.ts), played out, with the state after each event. */
#pragma once

#include "daemon/web/page/wasm/call.h"
#include "rules/notation/notation.h"

enum moment_kind { MOMENT_START, MOMENT_ROLL, MOMENT_STEP, MOMENT_HOUSE };

struct moment {
    enum moment_kind kind;
    char *event;      /* as it was given */
    struct step step; /* MOMENT_STEP */
    uint8_t faces[2]; /* MOMENT_ROLL */
    struct short_text san;
    struct game_state state;
    struct rule_event *effects;
    size_t effect_count;
    uint64_t *keys; /* of its repetitions */
    size_t key_count;
};

struct timeline {
    const struct moment *moments; /* moments[n] is after n events */
    size_t last;
    int first_move_number;
};

/* Takes a game's arguments. The latest game is kept, so only events that are new are played. False, with
 * the error put, if the rules refuse it. The timeline lasts until the next is taken. */
bool take_timeline(struct call *call, struct timeline *timeline);

static inline const struct game_state *timeline_state(const struct timeline *timeline)
{
    return &timeline->moments[timeline->last].state;
}

void moment_repetitions(const struct moment *moment, struct repetitions *repetitions);

/* These last as long as the call. */
struct repetitions *timeline_repetitions(struct call *call, const struct timeline *timeline);
/* What the rules did after moment `from`. */
struct rule_events *timeline_effects(struct call *call, const struct timeline *timeline, size_t from);
