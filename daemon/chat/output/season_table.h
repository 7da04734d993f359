/* A series' table over one season. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "storage/tables/calendar.h"

/* The leaders. With `is_final` it names the winners, and says that a new season begins. */
void add_season_table(struct message_builder *builder, const struct loaded_tournament *edition,
                      const struct series *series, int season, bool is_final);
/* Where that person stands, if the table leaves them out. */
void add_own_season_place(struct message_builder *builder, struct host *host, const struct series *series,
                          int season, const char *person);
