#include "daemon/chat/input/stray_moves.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/text/narration/narration.h"

/* Each costs a reading of its position. With more, the move is taken for talk unless a game is open. */
enum { MOST_TRIED = 25 };

static bool is_legal_in(const struct request *request, const struct loaded_game *loaded, const char *text)
{
    struct attempt attempt;
    return loaded &&
           (attempt_turn(&attempt, loaded, text, alphabets_for(request, loaded)) || attempt_asks(&attempt));
}

struct seat_summaries games_for_stray_move(const struct request *request)
{
    struct seat_summaries waiting = slow_games_waiting(request), fitting = {waiting.items, 0};
    if (waiting.count > MOST_TRIED || strchr(request->rest, '?')) return fitting;
    for (size_t i = 0; i < waiting.count; i++)
        if (is_legal_in(request, loaded_game_read(request->host, waiting.items[i].game), request->rest))
            fitting.items[fitting.count++] = waiting.items[i];
    return fitting;
}

struct seat_summaries games_for_move_in_talk(struct request *request)
{
    /* A crowd talks about its moves all the time. */
    if (!bare_move_is_meant(request) || !is_legal_in(request, request->loaded, request->rest) ||
        game_is_put_to_vote(&request->loaded->game)) {
        request->loaded = NULL;
        return games_for_stray_move(request);
    }
    struct seat_summary game = {.game = request->loaded->game.number};
    return (struct seat_summaries){arena_bytes(host_arena(request->host), &game, sizeof game), 1};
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
    while (!attempt_turn(&attempt, loaded, request->rest, alphabets_for(request, loaded)) &&
           attempt.reading.type == READ_OFFER)
        request->rest = with_step(arena, request->rest, &attempt.reading, attempt.reading.step);
    if (attempt_turn(&attempt, loaded, request->rest, alphabets_for(request, loaded)))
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

/* The newest of the sender's games in view that waits for them to accept it or, if `or_set_up`, to be ready.
 */
static struct loaded_game *newest_unbegun(const struct request *request, bool or_set_up)
{
    struct seat_summaries own = own_seats_in_view(request);
    for (size_t i = own.count; i-- > 0;) {
        const struct seat_summary *it = &own.items[i];
        if ((it->stage == GAME_OFFERED || (or_set_up && it->stage == GAME_SET_UP)) &&
            stage_waits_for(it->stage, it->to_act, it->seat, it->marks[it->seat]))
            return loaded_game_read(request->host, it->game);
    }
    return NULL;
}

static void ask_to_begin(const struct request *request)
{
    struct arena *arena = host_arena(request->host);
    const struct game_row *game = &request->loaded->game;
    const char *template = game->stage == GAME_OFFERED ? TEMPLATE("Accept challenge #{game}, {title}?")
                                                       : TEMPLATE("Begin game #{game}, {title}?");
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS_FROM(template, NUMBER("game", game->number),
                                   STYLED("title", game_title(arena, game, request->sender.id))));
    ask_to_confirm(request, builder, WORDS_IN("button", "Accept"),
                   arena_format(arena, "accept #%" PRId64 " challenge", game->number));
    answer_with(request, builder);
}

void offer_stray_acceptance(struct request *request)
{
    if (!take_if(request, "accept") || peek_word(request) || request->message->is_reread) return;
    request->loaded = newest_unbegun(request, false);
    if (request->loaded && throttle_admits(request)) ask_to_begin(request);
}

bool answer_go_ahead(struct request *request)
{
    request->loaded = newest_unbegun(request, true);
    if (request->loaded) ask_to_begin(request);
    return request->loaded != NULL;
}
