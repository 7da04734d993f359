#include "daemon/text/narration/review_words.h"

#include <stdlib.h>

#include "daemon/review/summary.h"
#include "daemon/text/chess_words.h"

static void add_luck(struct buffer *out, const struct players *players, const struct review_summary *summary)
{
    int points = abs(chance_points(summary->players[0].luck - summary->players[1].luck));
    if (!summary->luckier)
        say_line(out, WORDS("The dice favoured neither player much."));
    else
        say_line(out, PLURAL("*{player} was luckier*, by {count} point of winning chances over the game.",
                             "*{player} was luckier*, by {count} points of winning chances over the game.",
                             points, PERSON("player", person_of(players, summary->luckier))));
}

static const char *dice_of(struct arena *arena, const struct turn_review *turn)
{
    return arena_format(arena, "%s%s", face_glyph(turn->dice[0]), face_glyph(turn->dice[1]));
}

static void add_biggest_roll(struct buffer *out, struct arena *arena, const struct players *players,
                             const struct turn_review *turn)
{
    const struct person *player = person_of(players, turn->player);
    int points = abs(chance_points(turn->luck));
    if (turn->luck > 0)
        say(out,
            PLURAL("The biggest roll was {dice} at move {move}, which gave {player} {count} point.",
                   "The biggest roll was {dice} at move {move}, which gave {player} {count} points.", points,
                   TEXT("dice", dice_of(arena, turn)), NUMBER("move", turn->move), PERSON("player", player)));
    else
        say(out,
            PLURAL("The biggest roll was {dice} at move {move}, which cost {player} {count} point.",
                   "The biggest roll was {dice} at move {move}, which cost {player} {count} points.", points,
                   TEXT("dice", dice_of(arena, turn)), NUMBER("move", turn->move), PERSON("player", player)));
}

static void add_skill(struct buffer *out, const struct players *players, const struct review_summary *summary)
{
    int better = summary->better ? summary->better : 1, other = 3 - better;
    int less = chance_points(summary->players[better - 1].error),
        more = chance_points(summary->players[other - 1].error);
    const char *template =
        summary->better
            ? TEMPLATE(
                  "*{first} played better.* Points lost to errors: {own} by {first}, {other} by {second}.")
            : TEMPLATE(
                  "Both played about as well. Points lost to errors: {own} by {first}, {other} by {second}.");
    say_line(out, WORDS_FROM(template, PERSON("first", person_of(players, better)),
                             PERSON("second", person_of(players, other)), NUMBER("own", less),
                             NUMBER("other", more)));
}

static const char *steps_of(struct arena *arena, const struct turn_review *turn,
                            const struct chosen_turn *steps)
{
    return steps_words(arena, &turn->position, steps->steps, steps->count);
}

static void add_moment(struct buffer *out, struct arena *arena, const struct players *players,
                       const struct turn_review *turn, size_t place)
{
    static const char *const templates[2][2] = {
        {TEMPLATE("({place}) Move {move}: {player} played {played}, a mistake. {best} was better: {could} "
                  "against {chance}."),
         TEMPLATE("({place}) Move {move}: {player} played {played}, a blunder. {best} was better: {could} "
                  "against {chance}.")},
        {TEMPLATE("({place}) Move {move}: with {dice}, {player} played {played}, a mistake. {best} was "
                  "better: {could} against {chance}."),
         TEMPLATE("({place}) Move {move}: with {dice}, {player} played {played}, a blunder. {best} was "
                  "better: {could} against {chance}.")},
    };
    say_line(out, WORDS_FROM(
                      templates[turn->dice[0] > 0][chance_points(turn->error) >= BLUNDER_POINTS],
                      NUMBER("place", place), NUMBER("move", turn->move), TEXT("dice", dice_of(arena, turn)),
                      PERSON("player", person_of(players, turn->player)),
                      STYLED("played", steps_of(arena, turn, &turn->played)),
                      STYLED("best", steps_of(arena, turn, &turn->best)),
                      TEXT("could", arena_format(arena, "%d%%", chance_points(turn->chance + turn->error))),
                      TEXT("chance", arena_format(arena, "%d%%", chance_points(turn->chance)))));
}

void narrate_review(struct buffer *out, const struct players *players, const struct turn_review *turns,
                    size_t count)
{
    struct review_summary summary = review_summarise(turns, count);
    struct arena arena = {0};
    if (count > 0 && turns[0].position.variant->dice) add_luck(out, players, &summary);
    if (summary.biggest_roll) add_biggest_roll(out, &arena, players, summary.biggest_roll);
    add_skill(out, players, &summary);
    if (summary.moment_count == 0) say_line(out, WORDS("I found no mistake that mattered."));
    for (size_t i = 0; i < summary.moment_count; i++)
        add_moment(out, &arena, players, summary.moments[i], i + 1);
    arena_free(&arena);
}
