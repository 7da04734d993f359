/* Words for a host's clocks and tournaments, as chat has them. */
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/text/clock_words.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/scoring.h"
#include "daemon/web/page/wasm/call.h"

/* (time, increment, whether it is per turn) */
PAGE_CALL(time_control)
{
    struct time_control control = {0};
    control.time = take_number(call);
    control.increment = take_number(call);
    control.is_per_turn = take_number(call);
    put_words(call, "text", time_control_words(&call->arena, control));
}

/* (seconds, whether to count in hours and days) */
PAGE_CALL(time_left)
{
    int64_t left = (int64_t)take_number(call) * SECOND;
    struct time_control control = {.is_per_turn = take_number(call)};
    put_words(call, "text", time_left_words(&call->arena, control, left));
}

/* (name) */
PAGE_CALL(format_title)
{
    const char *name = take_text(call), *title = name;
    for (const struct tournament_format *const *format = tournament_formats; *format; format++)
        if (same_text((*format)->name, name)) title = unworded(&call->arena, WORDS_FROM((*format)->title));
    put_words(call, "text", title);
}

/* (code) */
PAGE_CALL(tie_break_name)
{
    const char *code = take_text(call);
    struct tie_breaks list;
    struct problem problem;
    bool is_known = tie_breaks_read(code, &list, &problem) && list.count > 0;
    put_words(call, "text",
              is_known ? unworded(&call->arena, WORDS_FROM(tie_break_title(list.items[0].kind))) : code);
}
