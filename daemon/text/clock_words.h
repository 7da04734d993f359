/* Time controls and clocks, as unworded text for STYLED(). */
#pragma once

#include "common/sentence.h"
#include "daemon/host/time_control.h"

/* "10 minutes each + 5 s a turn", "3 days a turn" or "no clock". */
const char *time_control_words(struct arena *arena, struct time_control control);
/* What a clock shows: "9:58" in a live game, and otherwise "2d 4h". */
const char *time_left_words(struct arena *arena, struct time_control control, int64_t left);
