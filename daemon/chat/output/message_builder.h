/* A message of ours, from its first word to the outbox. Everything lives in the host's arena. */
#pragma once

#include "adapters/message.h"
#include "common/packing.h"
#include "common/wording.h"
#include "daemon/host/host.h"
#include "daemon/host/people/languages.h"
#include "storage/tables/games.h"
#include "storage/tables/outbox.h"

/* The message that led to one of ours. */
struct origin {
    const char *message;
    const char *token; /* optional */
    struct venue venue;
    int64_t thread_game; /* the game whose thread it was sent in, or 0 */
    bool is_reread; /* after a restore, when its sender no longer waits for a refusal. It is not packed */
    uint32_t confirmation; /* for the reply to carry, as adapters/message.h says. It is not packed */
    struct person sender;  /* whose allowance an answer counts against. It is not packed */
    const char *reader;    /* once unpacked, with a token: the sender's id, for their language */
};

/* For an answer that is given later, as by a job. What is unpacked points into the bytes. */
void origin_pack(struct buffer *out, const struct origin *origin);
struct origin origin_unpack(struct unpacker *in);

struct message_builder {
    struct buffer text; /* styled and unworded, as are labels and the thread's name: sending words them */
    int64_t game;
    bool is_private; /* for the origin's sender alone, where the network can do that */
    bool is_silent; /* its mentions look as usual, but notify nobody: for someone who has blocked its cause */

    struct buffer drawing;
    const char *look;
    struct file file;
    struct buffer actions;

    /* As in `struct reply`. */
    const char *slot, *thread_slot, *thread_name, *purpose;
    int64_t revision;
    /* How it is sent decides its urgency, but that is no higher than this. With a `slot` and URGENCY_ANSWER
     * or lower, only the newest version is sent when the budget is short. */
    enum urgency most_urgency;
    const char *topic; /* as in `struct reply`, for a message that has no slot */
};

/* `game` is what it is about, or 0. */
NEVER_NULL struct message_builder *message_new(struct host *host, int64_t game);
void message_break_line(struct message_builder *builder);
/* Styled text of our own, on a new line, unless it is empty. */
void message_add_lines(struct message_builder *builder, const char *styled);

/* Unpacks a reply's `actions`, which the result points into. Any thread. */
const struct action *chat_actions(struct arena *arena, struct bytes packed, size_t *count);
void message_add_action(struct message_builder *builder, const struct action *action);
void message_add_button(struct message_builder *builder, enum action_style style,
                        const struct sentence *label, const char *command, ...) PRINTF_LIKE(4, 5);

/* The sender's, if they alone will see the answer; else their channel's. */
const struct language *language_of_answer(struct host *host, const struct message_builder *builder,
                                          const struct origin *origin);

/* `origin` may be NULL. If it came from that channel, this is sent as a reply to it. */
void send_to_venue(struct host *host, const struct message_builder *builder, const struct venue *venue,
                   const struct origin *origin);
/* To where the origin came from. */
void send_answer(struct host *host, const struct message_builder *builder, const struct origin *origin);
/* To a person's direct chat. `venue` is where they play. */
void send_direct(struct host *host, const struct message_builder *builder, const char *person,
                 const struct venue *venue);

/* To the game's place in that seat's channel: its thread, if it has one. */
void send_to_seat(struct host *host, const struct message_builder *builder, const struct game_row *game,
                  enum seat seat, const struct origin *origin);
/* To each of the game's channels, and to where the origin came from if that is neither. */
void send_to_game(struct host *host, const struct message_builder *builder, const struct game_row *game,
                  const struct origin *origin);
bool origin_is_elsewhere(const struct origin *origin, const struct game_row *game);
/* Queues a reply again, for that person's direct chat. */
void reply_redirect(struct host *host, const struct reply *reply, const char *person);

/* "#12", as a link to the game's last board, or to its place in that seat's channel. */
void add_game_link(struct host *host, struct buffer *out, const struct game_row *game, enum seat seat);
