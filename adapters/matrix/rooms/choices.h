/* What reactions to the bot's messages mean. It is stored, since a tap may come days later. */
#pragma once

#include "adapters/matrix/rooms/relation.h"
#include "adapters/matrix/rooms/room.h"

/* Whether a message in this room should invite that reaction: most people's would count. */
bool choice_is_offered(const struct bot *bot, const struct room *room, const struct reaction *reaction);

/* Whether that message has had the symbol, in an earlier version. */
bool choice_is_remembered(const struct bot *bot, const char *event, const char *symbol);
/* Keeps the meanings of a posted message's symbols, if it has any. Those of its earlier versions stay, as
 * their reactions do. `thread` is the one it is in, or NULL. */
void choices_remember(struct bot *bot, const struct room *room, const char *event, const char *thread,
                      const struct outgoing *message);

struct choice {
    const char *command; /* NULL if the reaction means nothing */
    bool affects_play;
    const char *message, *thread; /* what was reacted to, and its thread or NULL */
    const char *chooser;
};

/* What any event chooses. The result lives in the arena. */
struct choice choice_of(const struct bot *bot, const struct room *room, struct json_object *event,
                        struct arena *arena);

/* Clients cannot show a reply to a reaction, so its answer replies to the message that was reacted to. These
 * keep and find `message` and `chooser`, by the reaction's id. Both are NULL for any other id. */
void choice_note_taken(struct bot *bot, const char *reaction, const struct choice *choice);
struct choice choice_taken_by(const struct bot *bot, const char *reaction, struct arena *arena);

/* Forgets what is old. */
void choices_prune(struct bot *bot);
