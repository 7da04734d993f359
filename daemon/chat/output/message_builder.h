/* A message of ours, from its first word to the outbox. Everything lives in the host's arena. */
#pragma once

#include "adapters/message.h"
#include "common/packing.h"
#include "daemon/host/host.h"
#include "storage/tables/games.h"
#include "storage/tables/outbox.h"

/* The message that led to a post. */
struct cause {
    const char *message;
    const char *token; /* optional */
    struct venue venue;
    int64_t thread_game; /* the game whose thread it was sent in, or 0 */
};

/* For an answer that is given later, as by a job. What is unpacked points into the bytes. */
void cause_pack(struct buffer *out, const struct cause *cause);
struct cause cause_unpack(struct unpacker *in);

struct post {
    struct buffer text; /* styled */
    int64_t game;
    bool is_private; /* for the cause's sender alone, where the network can do that */

    struct buffer drawing;
    const char *look;
    struct file file;
    struct buffer actions;

    /* As in `struct reply`. */
    const char *slot, *thread_slot, *thread_name, *purpose;
    int64_t stamp;
};

/* `game` is what it is about, or 0. */
NEVER_NULL struct post *post_new(struct host *host, int64_t game);
/* styled_add(), on a line of its own. */
void post_line(struct post *post, const char *format, ...) PRINTF_LIKE(2, 3);
void post_break(struct post *post);

void post_action(struct post *post, const struct action *action);
void post_button(struct post *post, enum action_style style, const char *label, const char *command, ...)
    PRINTF_LIKE(4, 5);

/* `cause` may be NULL. If it came from that channel, the post is its reply. */
void post_send(struct host *host, const struct post *post, const struct venue *venue,
               const struct cause *cause);
/* To where the cause came from. */
void post_answer(struct host *host, const struct post *post, const struct cause *cause);
/* To a person's direct chat. `venue` is where they play. */
void post_direct(struct host *host, const struct post *post, const char *person, const struct venue *venue);

/* To the game's place in that seat's channel: its thread, if it has one. */
void post_to_seat(struct host *host, const struct post *post, const struct game *game, enum seat seat,
                  const struct cause *cause);
/* To each of the game's channels, and to where the cause came from if that is neither. */
void post_to_game(struct host *host, const struct post *post, const struct game *game,
                  const struct cause *cause);
bool game_has_two_channels(const struct game *game);
bool cause_is_elsewhere(const struct cause *cause, const struct game *game);
/* Queues a reply again, for that person's direct chat. */
void reply_redirect(struct host *host, const struct reply *reply, const char *person);

/* "#12", as a link to the game's last board, or to its place in that seat's channel. */
void add_game_link(struct host *host, struct buffer *out, const struct game *game, enum seat seat);
