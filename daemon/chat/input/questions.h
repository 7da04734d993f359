/* Questions that the bot asks. Each answer stands for a whole command, which a word or a tap then runs.
 *
 * A person has one open question in each place. It is stored, so it survives a restart. It closes when it is
 * answered, when they send another command there, when its game moves on, or with age. */
#pragma once

#include "daemon/chat/input/request.h"
#include "storage/tables/conversations.h"

struct answer {
    /* What to type. "yes" and "no" stand for their synonyms too. In a channel, only the words that
     * may_be_answer() knows work without the prefix. */
    const char *word;
    const char *name;    /* optional: something else that may be typed */
    const char *command; /* it may hold the mentions of the message that raised the question */
    const char *label;   /* optional: unworded, for a button */
    const char *menu;    /* optional: as in `struct action` */
    enum action_style style;
    /* Optional. Its opponent's name will then do as an answer, and the answer is refused if the game has
     * moved on, unless it `only_looks`. */
    const struct game_row *game;
    bool only_looks;
};

struct question;

NEVER_NULL struct question *question_new(const struct request *request);
void question_add(struct question *question, struct answer answer);
/* Opens it, and adds its buttons to the message, which the caller words and sends. */
void question_ask(const struct question *question, struct message_builder *builder);
/* A whole question whose `yes` runs the command. It adds how to answer. */
void ask_to_confirm(const struct request *request, struct message_builder *builder,
                    const struct sentence *label, const char *command);

/* Opens "Did you mean…?", which the caller words. Its `yes` sends the message again with `typed` put right.
 */
void ask_to_correct(const struct request *request, struct message_builder *builder, const char *typed,
                    const char *meant);

/* Whether talk in a channel is worth looking up. Any thread. */
bool may_be_answer(const char *text);
bool is_yes_or_no(const char *text);

/* What the request's words do to the sender's open question. */
struct answered {
    const struct incoming *completed; /* the message to act on in its place; or NULL */
    const struct sentence *remark;    /* or what to say; both are NULL if it was no answer */
};

struct answered question_answer(const struct request *request);
void question_close(const struct request *request);

/* Where chat keeps something for the sender, in the place that they write from. */
struct memo_key memo_key_of(const struct request *request, enum memo_kind kind);
