#include "adapters/limits.h"

#include "common/memory.h"
#include "common/moment.h"
#include "common/strings.h"

#define MEBIBYTE ((size_t)1024 * 1024)

static const struct network_limits networks[] = {
    {
        .network = "console",
        .text_length = 1900,
        .file_bytes = 8 * MEBIBYTE,
        .action_rows = 5,
        .buttons_a_row = 5,
        .choices_a_menu = 25,
        .action_bytes = 90,
        .suggestions = 250, /* for Tab: every legal move */
        .suggestion_length = 200,
    },
    {
        .network = "discord",
        .text_length = 1900,
        .file_bytes = 8 * MEBIBYTE,
        .action_rows = 5,
        .buttons_a_row = 5,
        .choices_a_menu = 25,
        .action_bytes = 90,
        .suggestions = 25,
        .suggestion_length = 100,
        .shows_local_times = true,
        .games_a_message = 5,
        .pictures_a_message = 10,
        .mentions_a_message = 64,
        .rate = {.burst = 5, .interval = SECOND, .is_per_channel = true},
    },
    {
        .network = "matrix",
        .text_length = 4000,
        .file_bytes = 8 * MEBIBYTE,
        .action_bytes = 90,
        .may_lose_words = true,
        .games_a_message = 6,
        .pictures_a_message = 1,
        .mentions_a_message = 100,
        .rate = {.burst = 10, .interval = 5 * SECOND},
    },
};

const struct network_limits *network_limits(const char *id)
{
    for (size_t i = 0; i < COUNT_OF(networks); i++) {
        const char *rest = after_prefix(id, networks[i].network);
        if (rest && (!*rest || *rest == ':')) return &networks[i];
    }
    return &networks[0];
}
