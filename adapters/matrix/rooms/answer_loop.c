#include "adapters/matrix/rooms/answer_loop.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/moment.h"
#include "common/strings.h"

#define QUICK (10 * SECOND)

enum { MOST_ROUNDS = 8 };

void answer_loop_note_post(struct answer_loop *loop, bool is_game_news)
{
    loop->posted_at = steady_time();
    if (is_game_news) loop->rounds = 0;
}

void answer_loop_note_message(struct answer_loop *loop, const char *sender)
{
    if (!loop->posted_at) return;
    bool goes_on = same_text(loop->answerer, sender) && steady_time() - loop->posted_at < QUICK;
    loop->rounds = goes_on ? loop->rounds + 1 : 0;
    loop->posted_at = 0;
    free(loop->answerer);
    loop->answerer = copy_string(sender);
}

bool answer_loop_is_running(const struct answer_loop *loop)
{
    return loop->rounds >= MOST_ROUNDS;
}
