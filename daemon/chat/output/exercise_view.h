/* The messages of lessons and puzzles. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/learning/exercises.h"

struct exercise_viewer {
    const struct person *person;
    const char *channel;
};

/* The verdict on a turn that was judged, and what it did to a rating or a streak. */
void add_exercise_verdict(struct message_builder *builder, const struct exercise_result *result);
void add_rating_change(struct message_builder *builder, struct puzzle_rating_change change);
/* The task, the board and the buttons of an open exercise. `picked` is a start on a step, or "". */
void add_exercise(struct host *host, struct message_builder *builder, const struct exercise *exercise,
                  struct exercise_viewer viewer, const char *picked);
/* The board of one that is over, after that turn. */
void show_last_turn(struct host *host, struct message_builder *builder, const struct exercise *exercise,
                    const struct turn_steps *turn, struct exercise_viewer viewer);
void add_next_puzzle(struct message_builder *builder, const struct variant *variant);
/* For one who has solved today's, or has no try left. */
void add_daily_standing(struct message_builder *builder, const struct exercise *exercise);

/* False if it has had none. */
bool read_edition(struct host *host, const struct daily_puzzle *daily, struct puzzle *puzzle);
/* Holds the post of that edition. */
const char *daily_puzzle_slot(struct host *host, int64_t edition);
/* A new edition, if there is one. `origin` may be NULL. */
void announce_daily_puzzle(struct host *host, const struct daily_news *news, const struct origin *origin);
void add_daily_table(struct host *host, struct message_builder *builder, const struct daily_puzzle *daily,
                     const struct person *viewer);
