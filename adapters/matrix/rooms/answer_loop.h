/* Notices two bots that answer each other, which can happen once a room has turned notices off. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct answer_loop {
    int64_t posted_at; /* in steady time; 0 once someone has spoken since */
    char *answerer;
    int rounds;
};

/* A game's news is no part of a loop, however fast the moves come. */
void answer_loop_note_post(struct answer_loop *loop, bool is_game_news);
void answer_loop_note_message(struct answer_loop *loop, const char *sender);
/* Whether one sender has followed several of the bot's messages in a row, each within seconds. */
bool answer_loop_is_running(const struct answer_loop *loop);
