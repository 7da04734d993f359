#include "daemon/chat/output/merged_buttons.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/message_builder.h"

const char *with_game_number(struct arena *arena, const struct reply *reply, const char *words)
{
    return reply->game ? arena_format(arena, "#%" PRId64 " · %s", reply->game, words) : words;
}

static bool is_a_move(const struct action *action)
{
    return after_prefix(action->command, "move #") || after_prefix(action->command, "pick #");
}

/* One button takes the place of the moves, and opens the player's own board with all of them. The game's last
 * buttons follow it, so Resign is furthest from the thumb. */
static struct action_row without_moves(struct arena *arena, const struct reply *reply, struct action_row all,
                                       size_t room)
{
    size_t first = all.count;
    while (first > 0 && all.count - first + 1 < room && !is_a_move(&all.actions[first - 1]) &&
           !all.actions[first - 1].menu)
        first--;
    struct action_row row = {all.actions + first - 1, all.count - first + 1};
    row.actions[0] = (struct action){
        .label = plain_words(arena, language_named(reply->language), UNWORDED_IN("button", "Take my turn")),
        .command = arena_format(arena, "pick #%" PRId64 " ^%" PRId64, reply->game, reply->revision),
        .style = ACTION_MAIN,
    };
    return row;
}

/* NULL if they fit as buttons. */
static const char *menu_for(struct arena *arena, const struct reply *reply, struct action_row row,
                            size_t room)
{
    for (size_t i = 0; i < row.count; i++)
        if (row.actions[i].menu) return row.actions[i].menu;
    return row.count <= room
               ? NULL
               : plain_words(arena, language_named(reply->language), UNWORDED_IN("button", "Choose"));
}

struct action_row actions_in_one_row(struct arena *arena, const struct reply *reply)
{
    size_t room = network_limits(reply->network)->buttons_a_row;
    struct action_row row = {0};
    const struct action *actions = room ? chat_actions(arena, reply->actions, &row.count) : NULL;
    if (row.count == 0) return row;
    row.actions = arena_bytes(arena, actions, row.count * sizeof *actions);
    if (reply->urgency <= URGENCY_NEWS && is_a_move(actions)) row = without_moves(arena, reply, row, room);
    const char *menu = menu_for(arena, reply, row, room);
    if (menu) menu = with_game_number(arena, reply, menu);
    for (size_t i = 0; i < row.count; i++)
        row.actions[i].menu = menu;
    if (!menu) row.actions[0].label = with_game_number(arena, reply, row.actions[0].label);
    return row;
}
