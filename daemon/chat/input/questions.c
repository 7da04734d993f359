#include "daemon/chat/input/questions.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/own_words.h"

/* A tap names its question, so it holds for as long as that is kept. A word could be about anything. */
#define WORD_HOLDS_IN_CHANNEL (10 * MINUTE)
#define WORD_HOLDS_DIRECTLY HOUR

enum { LONGEST_ANSWER = 200, MOST_TAPS = 125 };

static const char *const yes_words[] = {"yes",  "y",       "ok",         "okay", "yep", "yeah",
                                        "sure", "play it", "yes please", "👍",    NULL};
static const char *const no_words[] = {"no", "n", "nope", "no thanks", "cancel", "never mind", "👎", NULL};
static const char *const other_words[] = {"accept", "more", "draw", "takeback", "abort", "house", NULL};

struct question {
    const struct request *request;
    struct answer *answers; /* those that can be tapped */
    size_t count;
    struct buffer packed;
};

struct stored_answer {
    const char *word, *name, *command;
    int64_t game, revision; /* the revision is -1 if any will do */
};

struct memo_key memo_key_of(const struct request *request, enum memo_kind kind)
{
    const struct incoming *message = request->message;
    const char *place = message->thread ? message->thread : message->channel;
    /* An unnamed line at the terminal speaks for different people by turns. */
    return (struct memo_key){message->sender.id ? message->sender.id : message->channel,
                             message->is_direct ? DIRECT_PLACE : place, kind};
}

struct question *question_new(const struct request *request)
{
    struct question *question = arena_allocate(host_arena(request->host), 1, sizeof *question);
    question->request = request;
    question->packed.arena = host_arena(request->host);
    return question;
}

void question_add(struct question *question, struct answer answer)
{
    struct buffer *packed = &question->packed;
    pack_text(packed, answer.word);
    pack_text(packed, answer.name);
    pack_text(packed, answer.command);
    pack_u64(packed, (uint64_t)(answer.game ? answer.game->number : 0));
    pack_u64(packed, (uint64_t)(answer.game && !answer.only_looks ? answer.game->revision : -1));
    if (!answer.label || question->count == MOST_TAPS) return;
    question->answers = arena_make_room(packed->arena, question->answers, question->count, sizeof answer);
    question->answers[question->count++] = answer;
}

static struct stored_answer unpack_answer(struct unpacker *in)
{
    struct stored_answer answer = {.word = unpack_text(in)};
    answer.name = unpack_text(in);
    answer.command = unpack_text(in);
    answer.game = (int64_t)unpack_u64(in);
    answer.revision = (int64_t)unpack_u64(in);
    return answer;
}

static const char *mention_lines(const struct request *request)
{
    const struct incoming *message = request->message;
    struct buffer lines = {.arena = host_arena(request->host)};
    for (size_t i = 0; i < message->mention_count; i++) {
        struct person person = person_as_shown(request->host, &message->mentions[i]);
        buffer_format(&lines, "%s\n%s\n", person.id, person.name);
    }
    return lines.data;
}

void question_ask(const struct question *question, struct message_builder *builder)
{
    const struct request *request = question->request;
    struct buffer detail = {.arena = host_arena(request->host)};
    uint32_t id = randombytes_random();
    pack_u32(&detail, id);
    pack_text(&detail, request->message->reply_to); /* it may be what names the game */
    buffer_add(&detail, question->packed.data, question->packed.length);
    memo_store(request->host->db, memo_key_of(request, MEMO_QUESTION),
               (struct memo){buffer_bytes(&detail), mention_lines(request), request->host->date});
    for (const struct answer *it = question->answers; it < question->answers + question->count; it++) {
        const char *tap = arena_format(detail.arena, "answer %" PRIu32 " %s", id, it->word);
        message_add_action(builder, &(struct action){it->label, tap, it->style, it->menu, NULL});
    }
}

void ask_to_confirm(const struct request *request, struct message_builder *builder,
                    const struct sentence *label, const char *command)
{
    struct question *question = question_new(request);
    question_add(question, (struct answer){.word = "yes",
                                           .command = command,
                                           .label = unworded(host_arena(request->host), label),
                                           .style = ACTION_GOOD,
                                           .game = request->loaded ? &request->loaded->game : NULL});
    say_typing(&builder->text, WORDS("Answer `yes` or `no`."));
    question_ask(question, builder);
}

void ask_to_correct(const struct request *request, struct message_builder *builder, const char *typed,
                    const char *meant)
{
    struct arena *arena = host_arena(request->host);
    const char *text = plain_text(arena, request->message->text), *last = NULL;
    for (const char *at = text; *typed && (at = strstr(at, typed)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[strlen(typed)]))
            last = at;
    if (!last) return;
    const char *command =
        arena_format(arena, "%.*s%s%s", (int)(last - text), text, meant, last + strlen(typed));
    ask_to_confirm(request, builder, WORDS_IN("button", "Yes"), command);
}

void question_close(const struct request *request)
{
    memo_drop(request->host->db, memo_key_of(request, MEMO_QUESTION));
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && !same_word(word, *words))
        words++;
    return *words != NULL;
}

struct typed_answer {
    char text[LONGEST_ANSWER + 1];
};

/* "Game #2." is 2, and "Yep!" is yes. Empty if it is too long to be an answer. */
static struct typed_answer tidy_answer(const char *text)
{
    struct typed_answer tidy = {0};
    const char *after_game = after_prefix_any_case(text, "game ");
    if (after_game) text = after_game;
    text += strspn(text, " #@\"'`");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\n.!\"'`", text[length - 1]))
        length--;
    if (length <= LONGEST_ANSWER) memcpy(tidy.text, text, length);
    const char *english = is_one_of(tidy.text, no_words) ? NULL : phrase_in_english(tidy.text);
    if (english) utf8_copy(tidy.text, sizeof tidy.text, english);
    if (is_one_of(tidy.text, yes_words)) return (struct typed_answer){"yes"};
    return is_one_of(tidy.text, no_words) ? (struct typed_answer){"no"} : tidy;
}

bool is_yes_or_no(const char *text)
{
    struct typed_answer typed = tidy_answer(text);
    return same_text(typed.text, "yes") || same_text(typed.text, "no");
}

bool may_be_answer(const char *text)
{
    struct typed_answer typed = tidy_answer(text);
    int64_t number;
    return is_yes_or_no(text) || is_one_of(typed.text, other_words) ||
           read_integer(typed.text, 1, INT64_MAX, &number);
}

static bool names_opponent(const struct request *request, int64_t number, const char *typed)
{
    struct game_row game;
    enum seat seat;
    const struct incoming *message = request->message;
    if (!number || !game_find(request->host->db, number, &game) ||
        !seat_of_person(&game, message->sender.id, &seat))
        return false;
    const struct person *opponent = &game.seats[other_seat(seat)].person;
    bool is_mention = same_text(typed, "<@0>") && message->mention_count > 0;
    return is_mention ? same_text(opponent->id, message->mentions[0].id) : same_name(opponent->name, typed);
}

/* How many answers the text could be. One answer's own word outranks any name. */
static size_t find_answer(const struct request *request, struct unpacker in, const char *typed,
                          struct stored_answer *found)
{
    size_t count = 0;
    bool may_be_name = *typed && !may_be_answer(typed);
    while (in.rest.length > 0) {
        struct stored_answer answer = unpack_answer(&in);
        if (in.damaged) return 0;
        if (same_word(answer.word, typed)) return *found = answer, 1;
        if (!may_be_name || !(same_name(answer.name, typed) || (!same_text(answer.word, "yes") &&
                                                                names_opponent(request, answer.game, typed))))
            continue;
        *found = answer;
        count++;
    }
    return count;
}

static const struct incoming *completed_message(const struct request *request, const char *command,
                                                const char *mention_lines, const char *reply_to)
{
    struct arena *arena = host_arena(request->host);
    struct incoming completed = *request->message;
    struct person *mentions = NULL;
    completed.mention_count = 0;
    for (char *rest = arena_string(arena, mention_lines); rest && *rest; completed.mention_count++) {
        mentions = arena_make_room(arena, mentions, completed.mention_count, sizeof *mentions);
        mentions[completed.mention_count].id = strsep(&rest, "\n");
        mentions[completed.mention_count].name = strsep(&rest, "\n");
    }
    completed.mentions = mentions;
    completed.text = command;
    completed.reply_to = reply_to;
    if (completed.kind == INCOMING_TALK) completed.kind = INCOMING_COMMAND;
    return arena_bytes(arena, &completed, sizeof completed);
}

static bool has_moved_on(const struct request *request, const struct stored_answer *answer)
{
    struct game_row game;
    return answer->revision >= 0 &&
           !(game_find(request->host->db, answer->game, &game) && game.revision == answer->revision);
}

/* A button sends `answer ID WORD`. Gives the id and moves `text` on to the word; or -1 for anything else. */
static int64_t take_tap(const struct request *request, const char **text)
{
    const char *id = request->message->kind == INCOMING_ACTION ? after_prefix(*text, "answer ") : NULL;
    if (!id) return -1;
    *text = id + strcspn(id, " ");
    return strtoll(id, NULL, 10) & UINT32_MAX;
}

static const struct sentence *const
    not_open = WORDS("That question is closed, or was for someone else. Nothing has changed."),
    *const lapsed = WORDS("That question is too old to answer now. Nothing has changed: send it all again."),
    *const moved_on = WORDS("The game has moved on since I asked, so I have done nothing."),
    *const dropped = WORDS("Very well. Nothing has changed."),
    *const needs_choice = WORDS("Answer with one of the choices that I gave, or with `no` to drop it."),
    *const fits_several = WORDS("That fits more than one. Answer with the number.");

struct answered question_answer(const struct request *request)
{
    const struct incoming *message = request->message;
    const char *text = plain_text(host_arena(request->host), message->text);
    bool has_prefix = after_command_prefix(text);
    if (has_prefix) text = after_command_prefix(text);
    int64_t tapped = take_tap(request, &text);
    bool is_tap = tapped >= 0, is_for_us = message->is_direct || incoming_is_command(message);
    if (!is_tap && (message->kind == INCOMING_ACTION || !(is_for_us || may_be_answer(text))))
        return (struct answered){0};

    struct memo memo = {0};
    bool is_open = memo_find(request->host->db, memo_key_of(request, MEMO_QUESTION), &memo);
    struct unpacker in = {.rest = memo.detail};
    uint32_t id = unpack_u32(&in);
    const char *reply_to = unpack_text(&in);
    if (!is_open || (is_tap && tapped != id)) return (struct answered){.remark = is_tap ? not_open : NULL};

    struct typed_answer typed = tidy_answer(text);
    struct stored_answer answer = {0};
    size_t fitting = find_answer(request, in, typed.text, &answer);
    if (fitting > 1) return (struct answered){.remark = fits_several};
    /* With the prefix, `yes` is a name of `accept`. */
    if (fitting == 0 && same_text(typed.text, "yes") && message->is_direct && !has_prefix && !is_tap &&
        llabs(request->host->date - memo.date) <= WORD_HOLDS_DIRECTLY)
        return (struct answered){.remark = needs_choice};
    if (fitting == 0 && !same_text(typed.text, "no"))
        return (struct answered){.remark = is_tap ? not_open : NULL};

    question_close(request);
    int64_t holds = is_tap               ? CONVERSATION_KEPT
                    : message->is_direct ? WORD_HOLDS_DIRECTLY
                                         : WORD_HOLDS_IN_CHANNEL;
    if (llabs(request->host->date - memo.date) > holds)
        return (struct answered){.remark = is_for_us ? lapsed : NULL};
    if (fitting == 0) return (struct answered){.remark = dropped};
    if (has_moved_on(request, &answer)) return (struct answered){.remark = moved_on};
    return (struct answered){.completed =
                                 completed_message(request, answer.command, memo.mentions, reply_to)};
}
