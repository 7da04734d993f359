#include "daemon/text/ability_words.h"

#include <string.h>

#include "common/sentence.h"
#include "common/strings.h"
#include "rules/army/published.h"

static const struct {
    const char *meaning, *price;
} abilities[ABILITIES] = {
    [ABILITY_MOVE] = {TEMPLATE("The piece follows any of these routes, and captures what it lands on."),
                      TEMPLATE("It costs 1 for each route.")},
    [ABILITY_HASTE] = {TEMPLATE("Extra routes, for the piece's first move only."),
                       TEMPLATE("It costs 1 for each route.")},
    [ABILITY_COWARDICE] = {TEMPLATE("Extra routes, for as long as an enemy could capture the piece."),
                           TEMPLATE("It costs 1 for each route.")},
    [ABILITY_TAKE] =
        {TEMPLATE("Extra routes, which the piece may follow only to capture."),
         TEMPLATE("It costs 1 for each route, or half as much if the piece captures in no other way.")},
    [ABILITY_RANGED] =
        {TEMPLATE("After moving to an empty square, the piece may shoot one enemy along a clear route from "
                  "there, but never a Leader."),
         TEMPLATE(
             "It costs the routes' lengths added up, and 5 more unless the piece captures in no other way.")},
    [ABILITY_LEAP] = {TEMPLATE(
                          "The piece passes over its own side's pieces (Own) or over any (All). It cannot "
                          "take a Leader by a route of more than 3 steps that passes over an enemy."),
                      TEMPLATE("Own costs 2, and All costs 4.")},
    [ABILITY_DEFENSIVE] = {TEMPLATE("The piece can neither capture nor be captured."),
                           TEMPLATE("It costs 2. A side has at most two, and its Leader is not one.")},
    [ABILITY_ROOKIE] =
        {TEMPLATE("On reaching the far rank, the piece may become any kind in its army but the Leader."),
         TEMPLATE("It costs 5 times the price of its Move.")},
    [ABILITY_LEADER] = {TEMPLATE("Whoever captures this piece wins."),
                        TEMPLATE("It is free, and each army has exactly one.")},
    [ABILITY_HOUSE] = {TEMPLATE("The players invent it, and carry it out themselves with <house>."),
                       TEMPLATE("It costs what they agree, and makes the game unrated.")},
};

const char *ability_name_words(enum ability ability)
{
    static const char *const names[ABILITIES] = {
        UNWORDED_IN("ability", "Move"),        UNWORDED_IN("ability", "Haste"),
        UNWORDED_IN("ability", "Cowardice"),   UNWORDED_IN("ability", "Varied Take"),
        UNWORDED_IN("ability", "Ranged Take"), UNWORDED_IN("ability", "Leap"),
        UNWORDED_IN("ability", "Defensive"),   UNWORDED_IN("ability", "Rookie"),
        UNWORDED_IN("ability", "Leader"),      UNWORDED_IN("ability", "House Ability"),
    };
    return names[ability];
}

void say_ability_meaning(struct buffer *out, enum ability ability)
{
    say(out, WORDS_FROM(abilities[ability].meaning));
}

void say_ability_meaning_for(struct buffer *out, enum ability ability, const struct army_kind *kind)
{
    if (ability == ABILITY_MOVE && !army_kind_captures_when_moving(kind))
        say(out, WORDS("The piece follows any of these routes, but only to an empty square."));
    else
        say_ability_meaning(out, ability);
}

void say_ability_price(struct buffer *out, enum ability ability)
{
    say(out, WORDS_FROM(abilities[ability].price));
}

/* The terms of the published notation. Where one begins another, the longer comes first. */
static const struct sentence *const terms[] = {
    /* Translators: these stand side by side in a heading, as in "Move (All Cardinal up to 7)", "Haste
       (Forward exactly 2)", "Move (Fixed, 2:1 or 1:2 L Shape)" and "Leap (Own)". */
    WORDS_IN("term of an ability", "All Directions"),
    WORDS_IN("term of an ability", "All Cardinal"),
    WORDS_IN("term of an ability", "All Diagonal"),
    WORDS_IN("term of an ability", "Diagonal Forward"),
    WORDS_IN("term of an ability", "Diagonal Backward"),
    WORDS_IN("term of an ability", "Forward"),
    WORDS_IN("term of an ability", "Backward"),
    WORDS_IN("term of an ability", "Sideways"),
    WORDS_IN("term of an ability", "up to"),
    WORDS_IN("term of an ability", "exactly"),
    WORDS_IN("term of an ability", "Fixed"),
    WORDS_IN("term of an ability", "Path"),
    WORDS_IN("term of an ability", "or"),
    WORDS_IN("term of an ability", "L Shape"),
    WORDS_IN("term of an ability", "Only"),
    WORDS_IN("term of an ability", "Own"),
    WORDS_IN("term of an ability", "All"),
};

static const char *heading_words(struct arena *arena, enum ability ability, const char *line)
{
    struct buffer out = {.arena = arena};
    buffer_add_text(&out, ability_name_words(ability));
    for (const char *at = line + strlen(ability_published_name(ability)); *at;) {
        /* A house ability's words are its author's. */
        size_t i = ability == ABILITY_HOUSE ? COUNT_OF(terms) : 0;
        while (i < COUNT_OF(terms) && !(strchr(" (", at[-1]) && after_prefix(at, terms[i]->template)))
            i++;
        if (i == COUNT_OF(terms)) {
            buffer_add_char(&out, *at++);
            continue;
        }
        sentence_add(&out, terms[i]);
        at += strlen(terms[i]->template);
    }
    return out.data;
}

/* Enough for any army that is meant to be played. The diagram shows the rest. */
enum { MOST_LINES_OF_ONE_ABILITY = 8 };

static void add_published_lines(struct buffer *out, const struct army_item *item)
{
    struct buffer lines = {.arena = out->arena};
    army_item_write_published(&lines, item);
    char *rest = lines.data;
    for (int shown = 0; *rest && shown < MOST_LINES_OF_ONE_ABILITY; shown++) {
        const char *line = strsep(&rest, "\n");
        say_line(out, WORDS_IN("an ability of a piece", "*{ability}*",
                               STYLED("ability", heading_words(out->arena, item->ability, line))));
    }
    if (*rest) say(out, WORDS("There are more such routes."));
}

void say_kind_abilities(struct buffer *out, const struct army_kind *kind)
{
    if (kind->item_count == 0) say_line(out, WORDS("It has no abilities, so it stands still."));
    for (const struct army_item *item = kind->items; item < kind->items + kind->item_count; item++) {
        add_published_lines(out, item);
        buffer_add_char(out, '\n');
        say_ability_meaning_for(out, item->ability, kind);
    }
}
