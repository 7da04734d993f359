/* How a game is named in a list. */
#pragma once

#include "storage/tables/games.h"

/* Unworded: "Dice Chess against bo", or "Dice Chess, ada against bo" for a reader with no seat there. */
const char *game_title(struct arena *arena, const struct game_row *game, const char *reader);
/* "#12 against bo", short enough for a button. */
const char *game_label(struct arena *arena, const struct game_row *game, const char *reader);
/* Unworded: "Dice Chess · ⏱ 3 days a turn · rated". */
const char *game_terms(struct arena *arena, const char *variant, struct time_control control, bool is_rated);
