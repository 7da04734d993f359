#include "daemon/chat/input/own_words.h"

#include <string.h>

#include "common/language.h"
#include "common/sentence.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/chat/input/paraphrases.h"

static const struct sentence *const phrases[] = {
    /* Translators: in the context "typed phrases", list with commas the whole messages that people type to
       mean this. */
    WORDS_IN("typed phrases", "yes"),      WORDS_IN("typed phrases", "no"),
    WORDS_IN("typed phrases", "more"),     WORDS_IN("typed phrases", "help"),
    WORDS_IN("typed phrases", "rules"),    WORDS_IN("typed phrases", "board"),
    WORDS_IN("typed phrases", "moves"),    WORDS_IN("typed phrases", "history"),
    WORDS_IN("typed phrases", "games"),    WORDS_IN("typed phrases", "hint"),
    WORDS_IN("typed phrases", "play"),     WORDS_IN("typed phrases", "rematch"),
    WORDS_IN("typed phrases", "ready"),    WORDS_IN("typed phrases", "undo"),
    WORDS_IN("typed phrases", "takeback"), WORDS_IN("typed phrases", "resign"),
    WORDS_IN("typed phrases", "draw"),     WORDS_IN("typed phrases", "accept"),
    WORDS_IN("typed phrases", "decline"),  WORDS_IN("typed phrases", "abort"),
    WORDS_IN("typed phrases", "confirm"),  WORDS_IN("typed phrases", "hello"),
    WORDS_IN("typed phrases", "thanks"),   WORDS_IN("typed phrases", "language"),
};

static const struct sentence *const move_words[] = {
    /* Translators: in the context "typed in a move", list with commas every form that people type for this
       word in a move such as "knight from g1 to f3" or "take the queen with the rook". */
    WORDS_IN("typed in a move", "king"),       WORDS_IN("typed in a move", "queen"),
    WORDS_IN("typed in a move", "rook"),       WORDS_IN("typed in a move", "bishop"),
    WORDS_IN("typed in a move", "knight"),     WORDS_IN("typed in a move", "pawn"),
    WORDS_IN("typed in a move", "from"),       WORDS_IN("typed in a move", "to"),
    WORDS_IN("typed in a move", "takes"),      WORDS_IN("typed in a move", "with"),
    WORDS_IN("typed in a move", "the"),        WORDS_IN("typed in a move", "castle"),
    WORDS_IN("typed in a move", "kingside"),   WORDS_IN("typed in a move", "queenside"),
    WORDS_IN("typed in a move", "promote to"), WORDS_IN("typed in a move", "check"),
};

/* Of the ready-made armies. They are read against a position, since a home-made piece may have such a name.
 */
static const struct sentence *const army_pieces[] = {
    WORDS_IN("typed in a move", "Pikeman"),   WORDS_IN("typed in a move", "Wall"),
    WORDS_IN("typed in a move", "Archer"),    WORDS_IN("typed in a move", "Trebuchet"),
    WORDS_IN("typed in a move", "Marshal"),   WORDS_IN("typed in a move", "Scout"),
    WORDS_IN("typed in a move", "Lancer"),    WORDS_IN("typed in a move", "Horse"),
    WORDS_IN("typed in a move", "Falcon"),    WORDS_IN("typed in a move", "Centaur"),
    WORDS_IN("typed in a move", "Khan"),      WORDS_IN("typed in a move", "Urchin"),
    WORDS_IN("typed in a move", "Cutthroat"), WORDS_IN("typed in a move", "Burglar"),
    WORDS_IN("typed in a move", "Smuggler"),  WORDS_IN("typed in a move", "Assassin"),
    WORDS_IN("typed in a move", "Kingpin"),   WORDS_IN("typed in a move", "Farmhand"),
    WORDS_IN("typed in a move", "Ox"),        WORDS_IN("typed in a move", "Reaper"),
    WORDS_IN("typed in a move", "Goose"),     WORDS_IN("typed in a move", "Thresher"),
    WORDS_IN("typed in a move", "Elder"),
};

/* The English for the longest of those that the text begins with, which moves past it; or NULL. */
static const char *take_longest(const struct language *language, const struct sentence *const *table,
                                size_t count, const char **text)
{
    const char *english = NULL, *start = *text;
    for (size_t i = 0; i < count; i++) {
        const char *end = after_any(start, language_entry(language, table[i]->context, table[i]->template));
        if (!end || end <= *text) continue;
        english = table[i]->template;
        *text = end;
    }
    return english;
}

const char *phrase_in_english(const char *text)
{
    if (!text) return NULL;
    if (after_prefix(text, "¡") || after_prefix(text, "¿")) text += strlen("¡");
    for (const struct language *language = NULL; (language = language_after(language));) {
        const char *rest = text, *english = take_longest(language, phrases, COUNT_OF(phrases), &rest);
        if (english && !rest[strspn(rest, " .!")]) return english;
    }
    return NULL;
}

static const char *after_entry(const struct sentence *const *table, size_t count, const char *text,
                               const char *english)
{
    for (size_t i = 0; i < count; i++) {
        if (!same_word(table[i]->template, english)) continue;
        for (const struct language *language = NULL; (language = language_after(language));) {
            const char *end =
                after_any(text, language_entry(language, table[i]->context, table[i]->template));
            if (end) return end;
        }
    }
    return NULL;
}

const char *after_own_move_word(const char *text, const char *english)
{
    const char *end = after_entry(move_words, COUNT_OF(move_words), text, english);
    return end ? end : after_entry(army_pieces, COUNT_OF(army_pieces), text, english);
}

bool is_in_any_language(const char *typed, const char *name)
{
    struct arena arena = {0};
    bool found = false;
    for (const struct language *language = NULL;
         !found && is_unworded(name) && (language = language_after(language));)
        found = is_among(typed, plain_words(&arena, language, name));
    arena_free(&arena);
    return found;
}

static const char *with_move_words_replaced(struct arena *arena, const struct language *language,
                                            const char *text)
{
    struct buffer words = {.arena = arena};
    bool has_changed = false;
    while (*text) {
        const char *english = take_longest(language, move_words, COUNT_OF(move_words), &text);
        has_changed |= english != NULL;
        if (english) buffer_add_text(&words, english);
        size_t length = strcspn(text, " \t\n");
        length += strspn(text + length, " \t\n");
        buffer_add(&words, text, length);
        text += length;
    }
    return has_changed ? words.data : NULL;
}

const char *move_words_in_english(struct arena *arena, const char *text, bool (*fits)(const char *english))
{
    /* A letter alone is a file or a piece, though Spanish `a` and Russian `с` are words too. */
    if (!text[utf8_prefix(text, 1)]) return NULL;
    for (const struct language *language = NULL; (language = language_after(language));) {
        const char *english = with_move_words_replaced(arena, language, text);
        if (english && fits(english)) return english;
    }
    return NULL;
}
