/* What `rules`, `help` and `army show` can say of the game that the sender is in. */
#pragma once

#include "daemon/chat/input/request.h"

/* The game that the sender points to, plays or watches here. NULL if there is none, or several. It never
 * answers. */
const struct loaded_game *game_in_view(struct request *request);

/* Each answers and gives true if the rest of the words are for it. Otherwise it does nothing. */
bool explain_ability_or_piece(struct request *request);
bool show_armies_in_view(struct request *request); /* for no words, or a side such as `theirs` */
