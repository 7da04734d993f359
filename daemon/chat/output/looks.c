#include "daemon/chat/output/looks.h"

#include "common/strings.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/people/preferences.h"

static void apply_looks(struct looks *looks, struct preferences preferences)
{
    const char *boards = preference_value(preferences, "boards"),
               *theme = preference_value(preferences, "theme");
    const char *orientation = preference_value(preferences, "orientation");
    if (boards) looks->look = boards;
    if (theme) theme_find(theme, &looks->theme);
    if (orientation)
        looks->orientation = same_text(orientation, "white") ? FACING_WHITE : FACING_PLAYER_TO_ACT;
}

struct looks looks_for(struct host *host, const char *person, const char *channel)
{
    struct looks looks = {.theme = THEME_WOOD, .orientation = FACING_PLAYER_TO_ACT};
    apply_looks(&looks, channel_preferences(host, channel));
    if (person) apply_looks(&looks, preferences_of(host->db, person));
    return looks;
}

enum orientation fixed_orientation(const struct game_row *game, const char *viewer, struct looks looks)
{
    enum seat seat;
    bool began_as_black = seat_of_person(game, viewer, &seat) && player_of_seat(game, seat) == 2;
    return began_as_black && looks.orientation != FACING_WHITE ? FACING_BLACK : FACING_WHITE;
}
