/* Answers a command with what the host has made of it. */
#pragma once

#include "daemon/chat/input/request.h"
#include "daemon/host/result.h"

/* Words the events, and the refusal if there is one. False if it was refused. */
bool respond(const struct request *request, struct host_result result);
/* The same for a new game. Someone who keeps asking past their limit is told of it only once a minute. */
void respond_to_new_game(const struct request *request, struct host_result result);

/* Unworded. */
NEVER_NULL const char *person_refusal_words(struct host *host, const struct person_refusal *refusal);

/* game_check(), with its refusal told. */
bool expect_game(const struct request *request, unsigned needs);
