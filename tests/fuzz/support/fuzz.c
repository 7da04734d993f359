#include "tests/fuzz/support/fuzz.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "rules/notation/notation.h"

__attribute__((constructor)) static void begin(void)
{
    REQUIRE(sodium_init() >= 0);
}

const char *fuzz_file(const uint8_t *data, size_t size)
{
    static int file = -1;
    static char path[32];
    if (file < 0) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    REQUIRE(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return path;
}

enum exit_status fuzz_run(enum exit_status (*subcommand)(int, char **), const char *argument)
{
    char *words[] = {"fuzz", (char *)argument, NULL};
    enum exit_status status = subcommand(argument ? 2 : 1, words);
    REQUIRE(status != EXIT_USAGE);
    return status;
}

static size_t below(uint64_t *seed, size_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % bound;
}

static void make_a_step(struct game_state *state, uint64_t *seed)
{
    size_t count;
    struct step *steps = game_all_steps(state, &count);
    REQUIRE(count > 0);
    struct step step = steps[below(seed, count)];
    free(steps);
    struct short_text san = step_san(state, step);
    const char *cursor = san.text;
    struct reading reading = step_read(state, &cursor);
    REQUIRE(reading.type == READ_STEP && strcmp(step_text(reading.step).text, step_text(step).text) == 0);
    REQUIRE(game_step(state, step, NULL, NULL, NULL));
}

void fuzz_play(struct game_state *state, uint64_t seed, int count)
{
    while (game_needs(state) == NEEDS_ROLL || (game_needs(state) == NEEDS_STEP && count-- > 0)) {
        if (game_needs(state) == NEEDS_STEP) {
            make_a_step(state, &seed);
            continue;
        }
        int first = 1 + (int)below(&seed, 6), second = 1 + (int)below(&seed, 6);
        REQUIRE(game_roll(state, first, state->variant->dice == 2 ? second : 0, NULL, NULL));
    }
}
