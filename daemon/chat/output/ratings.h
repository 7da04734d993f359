/* Ratings as people read them. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/ratings.h"

/* "1662", or "1662?" while it is provisional. */
const char *rating_figure(struct host *host, double points, double deviation);
/* "+12", as the difference of the two figures that people saw. */
const char *rating_change(struct host *host, const struct rated_result *result);

/* These two are unworded: "Dice Chess", from the stored name; and "3 won, 1 drawn, 2 lost". */
const char *rated_game_title(const char *name);
const char *tally_words(struct host *host, struct tally tally);
/* The game, the figure, the place and the tally. */
void add_rating_line(struct host *host, struct message_builder *builder, const struct rating *rating);

/* A line for the message that ends a game. Nothing if the game changed no rating. */
void add_rating_changes(struct host *host, struct message_builder *builder, const struct loaded_game *loaded);
