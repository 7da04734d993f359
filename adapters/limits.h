/* What each network can carry. Chat fits its messages to these figures, and has none of its own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How fast the bot may post, on a network as it is usually set up. */
struct message_rate {
    int burst;           /* messages that may go at once; 0 if there is no limit */
    int64_t interval;    /* milliseconds for each further message */
    bool is_per_channel; /* else it is one budget for the whole account */
};

struct network_limits {
    const char *network;
    size_t text_length; /* characters of words and text board; the adapter's markup comes on top */
    size_t file_bytes;

    /* Actions stand in rows, each of buttons or of one menu. A network with no rows shows a few as reactions.
     */
    size_t action_rows, buttons_a_row, choices_a_menu;
    size_t action_bytes; /* of an action's command, which leaves the adapter room for a mark of its own */
    size_t suggestions, suggestion_length; /* values offered while an option is typed, and their characters */

    /* Some clients hide a caption, and some bridges drop a notice, so a channel can do without either. */
    bool may_lose_words;
    bool shows_local_times; /* its clients put a date in their reader's zone */

    /* When replies have to share a message: its boards, the pictures that hold them, and its mentions. */
    size_t games_a_message, pictures_a_message, mentions_a_message;

    struct message_rate rate;
};

/* Takes a network's name, or any NETWORK:ID. An unknown network gets the console's. */
const struct network_limits *network_limits(const char *id);
