#include "daemon/chat/output/game_titles.h"

#include "common/sentence.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/clock_words.h"

const char *game_title(struct arena *arena, const struct game_row *game, const char *reader)
{
    const struct variant *variant = variant_find(game->variant);
    const struct person *a = &game->seats[SEAT_A].person, *b = &game->seats[SEAT_B].person;
    enum seat seat;
    bool is_own = seat_of_person(game, reader, &seat);
    const char *template = !b->id   ? TEMPLATE("{variant}, offered by {challenger} to anyone")
                           : is_own ? TEMPLATE("{variant} against {opponent}")
                                    : TEMPLATE("{variant}, {challenger} against {opponent}");
    return unworded(
        arena, WORDS_FROM(template, STYLED("variant", variant ? variant_title(variant) : game->variant),
                          PERSON("challenger", a), PERSON("opponent", is_own && seat == SEAT_B ? a : b)));
}

const char *game_label(struct arena *arena, const struct game_row *game, const char *reader)
{
    enum seat seat;
    bool is_own = seat_of_person(game, reader, &seat) && game->seats[other_seat(seat)].person.id;
    const char *opponent = game->seats[is_own ? other_seat(seat) : SEAT_A].person.name;
    return unworded(arena, WORDS_IN("button", "#{game} against {opponent}", NUMBER("game", game->number),
                                    TEXT("opponent", opponent)));
}

const char *game_terms(struct arena *arena, const char *variant, struct time_control control, bool is_rated)
{
    return unworded(arena, WORDS_FROM(is_rated ? TEMPLATE("{variant} · ⏱ {clock} · rated")
                                               : TEMPLATE("{variant} · ⏱ {clock} · unrated"),
                                      STYLED("variant", variant_title(variant_find(variant))),
                                      STYLED("clock", time_control_words(arena, control))));
}
