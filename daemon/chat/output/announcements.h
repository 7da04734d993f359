/* Tells a game's channels what has happened in it. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"
#include "daemon/render/scene.h"
#include "daemon/text/narration/narration.h"
#include "storage/tables/commitments.h"

/* What a reply's receipt is wanted for. These are stored. PURPOSE_COMMITMENT is otherwise as PURPOSE_CLOCK.
 */
#define PURPOSE_ASK "ask"         /* it asks for an answer or a turn, and may be linked to */
#define PURPOSE_CLOCK "clock"     /* the same, and a clock waits for its delivery */
#define PURPOSE_VIEW "view"       /* it answers the player to act, and so shows them that it is their turn */
#define PURPOSE_NEXT "next"       /* the same, and it opens the game in their direct chat */
#define PURPOSE_REVIEW "review"   /* it asks for a moderator */
#define PURPOSE_END "end"         /* it tells how the game ended */
#define PURPOSE_REMINDER "remind" /* it goes to the channel if a direct chat refuses it */

/* A finished turn costs the channel one message, so a run of events is gathered here, and sent at the
 * TURN_AWAITED or GAME_ENDED that closes it. Begin with the host and the origin alone. */
struct announcement {
    struct host *host;
    const struct origin *origin;     /* the message that caused it, or NULL */
    struct message_builder *builder; /* the words so far, or NULL */
    struct scene *scene;
    const struct rule_events *happened; /* in the last change of position */
};

/* For a change of position, TURN_AWAITED or GAME_ENDED. */
void announce_play(struct announcement *announcement, const struct game_event *event);

/* A seat that nobody reads for has no id here, so it is never notified. */
struct players players_of(const struct game_row *game);
/* Marks a message as asking for what the game waits for. */
void message_mark_prompt(struct message_builder *builder, const struct game_row *game);
bool purpose_is_prompt(const char *purpose);

/* A person's turn waits a moment, to be told with the computer's. This sends it without waiting any longer.
 */
void announce_deferred(struct host *host, const struct loaded_game *loaded);
