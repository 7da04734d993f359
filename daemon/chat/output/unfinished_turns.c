#include "daemon/chat/output/unfinished_turns.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/text/narration/narration.h"

/* The slot that records which draft a channel has seen. It holds position_tag() where other slots hold a
 * message's id, and is cleared with the game's other draft slots. */
static const char *seen_slot(struct host *host, int64_t game)
{
    return arena_format(host_arena(host), "draft %" PRId64 " seen", game);
}

void note_draft_seen(struct host *host, const struct loaded_game *loaded, const char *channel)
{
    slot_fill(host->db, channel, seen_slot(host, loaded->game.number), position_tag(host, loaded));
}

const char *still_needed(struct host *host, const struct game_row *game, const char *channel)
{
    const struct loaded_game *loaded =
        game->stage == GAME_PLAYING && game->draft ? loaded_game_read(host, game->number) : NULL;
    if (!loaded || (loaded->draft.count == 0 && !loaded->question.about)) return NULL;
    struct buffer steps = {.arena = host_arena(host)};
    bool may_name = !channel || same_text(slot_message(host->db, channel, seen_slot(host, game->number)),
                                          position_tag(host, loaded));
    if (may_name) narrate_steps(&steps, &loaded->state, loaded->draft.items, loaded->draft.count);
    const char *template =
        loaded->draft.count == 0 ? TEMPLATE("your last move was unclear, and is not played")
        : draft_is_whole_turn(loaded)
            ? (may_name ? TEMPLATE("{steps} is not played until you <confirm #{game}>")
                        : TEMPLATE("your move is not played until you <confirm #{game}>"))
        : may_name ? TEMPLATE("{steps} is only part of a turn, so finish it or <undo #{game}>")
                   : TEMPLATE("your turn is half made, so finish it or <undo #{game}>");
    return unworded(steps.arena,
                    WORDS_FROM(template, STYLED("steps", steps.data), NUMBER("game", game->number)));
}
