/* What the libFuzzer targets share. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "daemon/cli/subcommands.h"
#include "rules/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Declares __wrap_NAME, which mk/fuzz.mk links in the place of the function, and __real_NAME. */
#define INSTEAD_OF(name)                                                                                     \
    __typeof__(name) __wrap_##name;                                                                          \
    __typeof__(name) __real_##name

/* A property that must hold for every input. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The path of a file that holds these bytes until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* Runs a subcommand on one argument, or on none if that is NULL. */
enum exit_status fuzz_run(enum exit_status (*subcommand)(int, char **), const char *argument);

/* Makes up to `count` steps and the rolls around them, chosen by `seed`, and checks that each reads back. */
void fuzz_play(struct game_state *state, uint64_t seed, int count);

/* A mutator for input of one JSON value a line, which mostly keeps it well formed. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed);
