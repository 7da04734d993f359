/* What a network's answer showed of the budget that a message used: its channel's, or the whole account's. */
#pragma once

#include "adapters/limits.h"

struct pace {
    bool is_limited; /* if not, the next three are 0 */
    int spare;       /* how many more messages may go at once */
    /* Milliseconds until the next turn should go, and the next message of any other sort. Answers wait
     * longer, so that they cannot use up what a turn will need. */
    int64_t turn_wait, answer_wait;

    bool knows_rate;
    struct message_rate rate;
};
