#include "daemon/chat/input/stray_moves.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/text/narration/narration.h"

/* Each costs a reading of its position. With more, the move is taken for talk unless a game is open. */
enum { MOST_TRIED = 25 };

struct seat_summaries games_for_stray_move(const struct request *request)
{
    struct seat_summaries waiting = slow_games_waiting(request), fitting = {waiting.items, 0};
    if (waiting.count > MOST_TRIED || strchr(request->rest, '?')) return fitting;
    for (size_t i = 0; i < waiting.count; i++) {
        const struct loaded_game *loaded = loaded_game_read(request->host, waiting.items[i].game);
        struct attempt attempt;
        if (loaded && (attempt_turn(&attempt, loaded, request->rest) || attempt_asks(&attempt)))
            fitting.items[fitting.count++] = waiting.items[i];
    }
    return fitting;
}

void offer_stray_move(struct request *request, struct seat_summaries games)
{
    if (games.count > 1) {
        ask_which_game(request, games);
        return;
    }
    struct arena *arena = host_arena(request->host);
    const struct loaded_game *loaded = request->loaded = loaded_game_read(request->host, games.items[0].game);
    if (!loaded) return;
    struct buffer steps = {.arena = arena};
    struct attempt attempt;
    /* One answer confirms another language's letters too. */
    while (!attempt_turn(&attempt, loaded, request->rest) && attempt.reading.type == READ_OFFER)
        request->rest = with_step(arena, request->rest, &attempt.reading, attempt.reading.step);
    if (attempt_turn(&attempt, loaded, request->rest))
        narrate_steps(&steps, &loaded->state, attempt.steps.items, attempt.steps.count);
    else
        add_code(&steps, quoted(request, request->rest));

    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("{steps} in game #{game}, {title}: play it?", STYLED("steps", steps.data),
                              NUMBER("game", loaded->game.number),
                              STYLED("title", game_title(arena, &loaded->game, request->sender.id))));
    ask_to_confirm(request, builder, WORDS_IN("button", "Play it"),
                   arena_format(arena, "move #%" PRId64 " ^%s %s", loaded->game.number,
                                position_tag(request->host, loaded), request->rest));
    answer_with(request, builder);
}

void offer_stray_acceptance(struct request *request)
{
    if (!take_if(request, "accept") || peek_word(request) || request->message->is_reread) return;
    struct seat_summaries own =
        seat_summaries_of(request->host->db, request->sender.id, request->origin.venue.channel);
    while (own.count > 0 &&
           (own.items[own.count - 1].stage != GAME_OFFERED || own.items[own.count - 1].seat != SEAT_B))
        own.count--;
    if (own.count == 0 || !throttle_admits(request)) return;
    request->loaded = loaded_game_read(request->host, own.items[own.count - 1].game);
    if (!request->loaded) return;
    struct arena *arena = host_arena(request->host);
    const struct game_row *game = &request->loaded->game;
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("Accept challenge #{game}, {title}?", NUMBER("game", game->number),
                              STYLED("title", game_title(arena, game, request->sender.id))));
    ask_to_confirm(request, builder, WORDS_IN("button", "Accept"),
                   arena_format(arena, "accept #%" PRId64 " challenge", game->number));
    answer_with(request, builder);
}
