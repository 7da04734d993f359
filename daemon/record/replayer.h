/* Walks a record through the rules. It checks that the rules allow each roll and step where it stands, but
 * not signatures, links or faces: those are the verifier's. */
#pragma once

#include "daemon/record/record.h"

/* A roll, turn or house ability. Everything here lasts only until the visitor returns. */
struct replayed {
    const struct play *play;
    int player; /* who rolled, moved or used the ability */
    const struct game_state *before, *after;
    const struct rule_events *events; /* of this play alone */
};

typedef void replay_visitor(const struct replayed *replayed, void *context);

struct replayer {
    const struct record *record;
    struct game_state state; /* it borrows the record's armies */
    struct repetitions repetitions;
    struct turn_mark *marks; /* the moments that a takeback could return to */
};

/* Sets up the first position. The record must outlive the replayer, which replayer_end() releases. */
void replayer_begin(struct replayer *replayer, const struct record *record);
void replayer_end(struct replayer *replayer);

/* Goes to the end of the record. `visit`, which may be NULL, hears of each play that stands, in order: never
 * of a takeback or of what one undid. A failure names the line. */
bool replayer_run(struct replayer *replayer, replay_visitor *visit, void *context, struct problem *problem);

/* The same for one play, which must be the next. `happenings` may be NULL. */
bool replayer_apply(struct replayer *replayer, const struct play *play, struct rule_events *events,
                    struct problem *problem);
