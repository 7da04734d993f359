#include "daemon/chat/output/reactions.h"

#include <fnmatch.h>

#include "common/memory.h"
#include "common/strings.h"

#define YES "✅"
#define NO "❌"
#define PROMOTION_TO(letter) "move #* [a-h][1-8][a-h][1-8]" letter
#define PROPOSAL(digit)                                                                                      \
    {                                                                                                        \
        "vote #* ^* " digit, digit "\uFE0F\u20E3", true                                                      \
    }

/* Each costs the bot an event, so only answers that are few and often wanted are here. Rows that share a
 * symbol never fit the same message. */
static const struct {
    const char *command; /* a pattern, as in the shell */
    const char *symbol;
    bool affects_play;
} rows[] = {
    {"accept #* challenge", YES, false},
    {"decline #* challenge", NO, false},
    {"ready #*", YES, false},
    {"tournament join =*", "✋", false},
    {"puzzle daily", "🧩", false},
    {"rematch #*", "🔁", false},
    {"play * computer*", "🤖", false},
    {"accept #* ~*", YES, true},
    {"decline #* ~*", NO, true},
    {"answer * yes", YES, true},
    {"answer * no", NO, true},
    {PROMOTION_TO("q"), "♛", true},
    {PROMOTION_TO("r"), "♜", true},
    {PROMOTION_TO("b"), "♝", true},
    {PROMOTION_TO("n"), "♞", true},
    PROPOSAL("1"),
    PROPOSAL("2"),
    PROPOSAL("3"),
    PROPOSAL("4"),
    PROPOSAL("5"),
    PROPOSAL("6"),
    PROPOSAL("7"),
    PROPOSAL("8"),
    PROPOSAL("9"),
};

/* NULL unless exactly one fits: two pawns may be able to promote, and a symbol must mean one thing. */
static const struct action *only_action(const struct outgoing *message, const char *pattern)
{
    const struct action *found = NULL;
    for (size_t i = 0; i < message->action_count; i++) {
        const struct action *action = &message->actions[i];
        if (action->asks || fnmatch(pattern, action->command, 0) != 0) continue;
        if (found) return NULL;
        found = action;
    }
    return found;
}

void outgoing_add_reactions(struct outgoing *message, struct arena *arena)
{
    struct reaction *reactions = NULL;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        /* A reaction to an edited message could have been meant for its earlier words. But a proposal keeps
         * its number. */
        if (message->replaces && !after_prefix(rows[i].command, "vote ")) continue;
        const struct action *action = only_action(message, rows[i].command);
        if (!action) continue;
        reactions = arena_make_room(arena, reactions, count, sizeof *reactions);
        reactions[count++] = (struct reaction){rows[i].symbol, action, rows[i].affects_play};
    }
    message->reactions = reactions;
    message->reaction_count = count;
}
