#include "daemon/chat/input/paraphrases.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"

enum { LONGEST_SENTENCE = 120 };

static const struct {
    const char *phrases;
    struct paraphrase meaning;
} paraphrases[] = {
    {"help, help me, need help, /start", {"help", false}},
    {"rules, rules of this game, how to play, explain the rules, spells, how do i win, how to win",
     {"rules", false}},
    {"what games are there, which games are there, what games can i play, which games can i play",
     {"rules all", false}},
    {"is it fair, is this fair, are the dice fair, are the dice rigged, dice are rigged",
     {"help fairness", false}},
    {"board, position, clock, clocks, time, time left, how much time do i have, how much time is left, "
     "whose turn, whose turn is it, whose move, whose move is it, whos turn is it, is it my turn, my turn, "
     "roll, roll the dice, roll dice, what did i roll, what happened",
     {"board", false}},
    {"moves, legal moves, options, what can i move, what can i play, what do i do, what do i do now, "
     "what should i do, what now, now what, why, why not, why cant i move",
     {"moves", false}},
    {"history, last move, move list, what was your move, what did you play", {"history", false}},
    {"games, game list, games list", {"games", false}},
    {"rating, ratings, stats, statistics, score, elo, rank", {"rating", false}},
    {"leaderboard, rankings, ranking", {"top", false}},
    {"settings, preferences, notifications, notifications off, notifications on, mute", {"set", false}},
    {"find a game, find an opponent, find opponent, find me a game, find me an opponent", {"seek", true}},
    {"stop seeking, cancel seek, cancel my seek, unseek", {"seek off", false}},
    {"who is playing, whos playing, spectate, live games, games in progress", {"ongoing", false}},
    {"my team", {"team show", false}},
    {"create a team, make a team, form a team, start a team", {"team create", false}},
    {"hint, tip, what should i play", {"hint", false}},
    {"play, a game, new game, play a game, start a game, start a new game, start game", {"play", false}},
    {"rematch, again, play again, another game, one more, one more game", {"rematch", false}},
    {"ready", {"ready", false}},
    {"undo, oops, back, go back", {"undo", false}},
    {"takeback, take back, take that back, take it back, take back my move, take my move back, undo my move",
     {"takeback", true}},
    {"resign, give up, surrender, forfeit, concede", {"resign", true}},
    {"draw, offer a draw, offer draw, call it a draw", {"draw", true}},
    {"accept, accept it, accept the challenge, accept your challenge, challenge accepted", {"accept", true}},
    {"decline, decline it, decline the challenge", {"decline", true}},
    {"abort, abort the game, cancel the game", {"abort", true}},
};

/* What may come before any of those. */
static const char lead_ins[] =
    "please, ok, i, im, i am, i need, i want, i want to, i wanna, id like, id like to, i would like, "
    "i would like to, can i, can we, can you, could i, could you, may i, lets, let me, show, show me, see, "
    "give me, get, have, tell me, whats, what is, what are, the, my, a";

const char *simplified(struct arena *arena, const char *text)
{
    struct buffer words = {.arena = arena};
    for (text = skip_spaces(text); *text; text++) {
        if (!strchr(" \t\n,", *text)) {
            if (*text != '\'') buffer_add_char(&words, (char)tolower((unsigned char)*text));
        } else if (words.length > 0 && words.data[words.length - 1] != ' ') {
            buffer_add_char(&words, ' ');
        }
    }
    while (words.length > 0 && strchr(" .!?", words.data[words.length - 1]))
        buffer_truncate(&words, words.length - 1);
    const char *last = strrchr(buffer_text(&words), ' ');
    if (last && is_among(last + 1, "please, pls")) buffer_truncate(&words, (size_t)(last - words.data));
    return buffer_text(&words);
}

const char *after_any(const char *text, const char *phrases)
{
    const char *longest = NULL;
    while (phrases && *phrases) {
        size_t length = strcspn(phrases, ",");
        const char *end = after_phrase(text, phrases, length);
        if (end && (!longest || end > longest)) longest = end;
        phrases += length + strspn(phrases + length, ", ");
    }
    return longest;
}

bool is_among(const char *words, const char *phrases)
{
    const char *end = after_any(words, phrases);
    return end && !*end;
}

struct paraphrase paraphrase_read(struct arena *arena, const char *text)
{
    if (strlen(text) > LONGEST_SENTENCE) return (struct paraphrase){0};
    const char *words = simplified(arena, text);
    if (is_among(words, "im back, i am back")) return (struct paraphrase){"vacation off", true};
    for (; words; words = after_any(words, lead_ins)) {
        words = skip_spaces(words);
        for (size_t i = 0; i < COUNT_OF(paraphrases); i++)
            if (is_among(words, paraphrases[i].phrases)) return paraphrases[i].meaning;
        const char *game = after_any(words, "rules of, rules for");
        if (game) return (struct paraphrase){arena_format(arena, "rules%s", game), false};
        /* `let's play dice`. A FEN would not survive the change of case. */
        const char *options = after_any(words, "play, start a game of, new game of");
        if (options && !strchr(options, '/'))
            return (struct paraphrase){arena_format(arena, "play%s", options), false};
    }
    return (struct paraphrase){0};
}

/* Emoji are the characters of four bytes in UTF-8. Chess figurines have three. */
static bool is_smiley(const char *word, size_t length)
{
    return (unsigned char)*word >= 0xF0 || (length > 1 && length <= 3 && strchr(":;", *word));
}

const char *without_filler(struct arena *arena, const char *text)
{
    static const char openings[] =
        "ok, please, play, move, i play, i move, i go, i'll play, ill play, "
        "i will play, i'll go, i'll move, let's play, let's go, i want to play, i want to move";
    static const char filler[] = "my, the, and, then, please, pls, lol, your turn, your move";
    if (strlen(text) > LONGEST_SENTENCE) return NULL;
    const char *at = skip_spaces(text), *after;
    bool has_changed = false;
    for (; (after = after_any(at, openings)); has_changed = true)
        at = after + strspn(after, " ,:");
    struct buffer kept = {.arena = arena};
    for (; *at; at += strspn(at, " \t\n")) {
        size_t length = strcspn(at, " \t\n");
        after = is_smiley(at, length) ? at + length : after_any(at, filler);
        has_changed |= after != NULL;
        if (!after) buffer_format(&kept, "%s%.*s", kept.length ? " " : "", (int)length, at);
        at = after ? after + strspn(after, ",.!") : at + length;
    }
    /* A phone puts a space after a lone letter: `N f6`, `e 4`. */
    if (kept.length >= strlen("e 4") && kept.length <= strlen("N xf6") && kept.data[1] == ' ' &&
        isalpha((unsigned char)kept.data[0]) && isdigit((unsigned char)kept.data[kept.length - 1]))
        return arena_format(arena, "%c%s", kept.data[0], kept.data + 2);
    return has_changed && kept.length > 0 ? kept.data : NULL;
}
