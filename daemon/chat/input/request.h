/* One command as its handler sees it: who sent it, the words that are left to read, and how to answer. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/actor.h"
#include "daemon/host/games/loaded_game.h"

struct command;
struct throttle;

struct request {
    struct host *host;
    struct throttle *throttle;
    const struct incoming *message;
    const struct command *command;
    struct person sender;
    struct origin origin;
    int64_t received;      /* on the clock of the message's network */
    const char *rest;      /* what is left to read: clean text, with a phone's typography undone */
    const char *own_words; /* optional: a move as it was typed, where `rest` has its words in English */

    /* For a command about a game. */
    int64_t named; /* as #12, or 0 */
    bool names_several;
    const char *invitation; /* the code that found the game, or NULL */
    const char *guard;      /* a button's ^MOMENT, or NULL */
    int64_t offer_seen;     /* a button's ~NUMBER, or 0 */
    const char *against;    /* the opponent, if one was mentioned */
    struct loaded_game *loaded;
    bool is_player;
    enum seat seat; /* if is_player */
};

static inline bool is_senders_turn(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    return request->is_player && game->stage == GAME_PLAYING && game->to_act == request->seat;
}

/* The sender, as the host's use cases take them. */
NEVER_NULL const struct actor *request_actor(const struct request *request);
/* The same, for taking a seat at a new game. Another game's thread is no place for that. */
NEVER_NULL const struct actor *request_new_seat(const struct request *request);

/* Words. Quotes hold several together. Each of these gives NULL or false at the end, and reads nothing if it
 * does not match. */
const char *peek_word(const struct request *request);
const char *take_word(struct request *request);
bool take_if(struct request *request, const char *word);             /* in any case */
bool take_one_of(struct request *request, const char *const *words); /* which end with NULL */
bool take_integer(struct request *request, int64_t least, int64_t most, int64_t *value);
const struct person *take_mention(struct request *request);
/* True if no word is left. Otherwise it refuses the command, and shows its usage. */
bool expect_end(struct request *request);
/* The start of what someone typed, short enough to quote, with mentions as names. */
const char *quoted(const struct request *request, const char *typed);
const char *quoted_up_to(const struct request *request, const char *typed, size_t most_characters);

/* With a name that is one short, clean line. */
struct person person_as_shown(struct host *host, const struct person *person);

/* A message about the request's game, if it has one. */
NEVER_NULL struct message_builder *answer_new(const struct request *request);
/* The same, for the sender alone. */
NEVER_NULL struct message_builder *refusal_new(const struct request *request);
void answer_with(const struct request *request, const struct message_builder *builder);
void answer(const struct request *request, const struct sentence *sentence);
/* These are for the sender alone, where the network can do that. The refusals return false. */
void answer_privately(const struct request *request, const struct sentence *sentence);
bool refuse(const struct request *request, const struct sentence *sentence);
/* Goes on with the command's usage. */
bool refuse_usage(const struct request *request, const struct sentence *sentence);

/* A limit from the configuration, or INT64_MAX if there is none for this sender. */
int64_t request_limit(const struct request *request, const char *name);
