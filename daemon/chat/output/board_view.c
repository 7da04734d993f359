#include "daemon/chat/output/board_view.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/votes.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/render/captions.h"
#include "daemon/render/drawing.h"
#include "daemon/text/clock_words.h"
#include "storage/tables/game_views.h"

struct scene *scene_kept(struct host *host, struct bytes kept)
{
    struct scene *scene = arena_allocate(host_arena(host), 1, sizeof *scene);
    if (kept.length > 0) drawing_to_scene(kept, scene);
    return scene;
}

struct bytes scene_to_keep(struct host *host, const struct scene *scene)
{
    struct scene nameless = *scene;
    struct buffer kept = {.arena = host_arena(host)};
    nameless.seats[0].name[0] = nameless.seats[1].name[0] = '\0';
    drawing_add_board(&kept, &nameless);
    return buffer_bytes(&kept);
}

static enum orientation facing(const struct game_state *state, int player)
{
    return game_colour_of(state, player) == WHITE ? FACING_WHITE : FACING_BLACK;
}

static bool has_clock(const struct game_row *game, enum seat seat)
{
    if (game->stage != GAME_PLAYING || game->control.time == 0) return false;
    return seat_kind_of(game, seat)->is_prompted && (!game->control.is_per_turn || seat == game->to_act);
}

void scene_show(struct host *host, struct scene *scene, const struct loaded_game *loaded,
                const struct game_state *state, uint64_t selected)
{
    const struct game_row *game = &loaded->game;
    struct scene_options options = {.selected = selected};
    for (int i = 0; i < 2; i++) {
        enum seat seat = seat_of_player(game, i + 1);
        options.names[i] = game->seats[seat].person.name;
        if (!has_clock(game, seat)) continue;
        options.clocks[i] = time_left_words(host_arena(host), game->control, clock_left(host, game, seat));
    }
    /* A preview still faces whoever made it. */
    if (game->stage == GAME_PLAYING || !seat_kind_of(game, SEAT_B)->is_prompted)
        options.orientation = facing(state, player_of_seat(game, seat_to_show(game)));
    if (game->stage == GAME_OVER) show_outcome(&options, loaded->variant, loaded->outcome);
    scene_update(scene, state, &options);
}

struct scene *scene_of_draft(struct host *host, const struct loaded_game *loaded, uint64_t selected)
{
    struct scene *scene = scene_kept(host, game_view_of(host->db, loaded->game.number).scene);
    struct rule_events *log = arena_allocate(host_arena(host), 1, sizeof *log);
    struct game_state state = loaded_game_after_draft(loaded, log);
    /* The draft's arrows take the place of the last turn's. */
    if (loaded->draft.count > 0) scene->trace_count = 0;
    scene_add_events(scene, log);
    scene_show(host, scene, loaded, &state, selected);
    return scene;
}

void message_set_scene(struct host *host, struct message_builder *builder, const struct scene *scene,
                       const char *viewer, const char *channel)
{
    struct looks looks = looks_for(host, viewer, channel);
    struct scene dressed = *scene;
    dressed.theme = looks.theme;
    if (looks.orientation == FACING_WHITE) dressed.bottom = WHITE;
    builder->look = looks.look;
    buffer_truncate(&builder->drawing, 0);
    drawing_add_board(&builder->drawing, &dressed);
}

static void send_scene_to_seat(struct host *host, struct message_builder *builder, const struct scene *scene,
                               const struct game_row *game, enum seat seat, const struct origin *origin)
{
    message_set_scene(host, builder, scene, game->seats[seat].person.id, game->seats[seat].venue.channel);
    send_to_seat(host, builder, game, seat, origin);
}

void send_scene_to_game(struct host *host, struct message_builder *builder, const struct scene *scene,
                        const struct game_row *game, const struct origin *origin)
{
    enum seat viewer = seat_to_show(game);
    send_scene_to_seat(host, builder, scene, game, viewer, origin);
    if (game_has_two_channels(game))
        send_scene_to_seat(host, builder, scene, game, other_seat(viewer), origin);
    if (!origin_is_elsewhere(origin, game)) return;
    message_set_scene(host, builder, scene, game->seats[other_seat(viewer)].person.id, origin->venue.channel);
    send_answer(host, builder, origin);
}

void add_time_left(struct host *host, struct buffer *out, const struct game_row *game, enum seat seat)
{
    int64_t left = clock_left(host, game, seat), stopped = clock_stopped_for(host, game);
    int64_t voting = vote_window_is_open(game) ? game->began + game->grace - wait_clock(host, game) : 0;
    const char *template = stopped ? TEMPLATE("{time} left after a vacation, until {date}")
                                   : TEMPLATE("{time} left, until {date}");
    if (game->wait == WAIT_PAUSED) template = TEMPLATE("{time} left");
    sentence_add(out,
                 WORDS_FROM(template, STYLED("time", time_left_words(host_arena(host), game->control, left)),
                            DATE("date", host->date + stopped + voting + left)));
}

static void add_clocks(struct host *host, struct buffer *out, const struct game_row *game)
{
    buffer_add_text(out, " · ⏱ ");
    if (game->control.is_per_turn) {
        add_time_left(host, out, game, game->to_act);
        return;
    }
    const char *separator = "";
    for (int player = 1; player <= 2; player++) {
        enum seat seat = seat_of_player(game, player);
        if (!has_clock(game, seat)) continue;
        buffer_add_text(out, separator);
        styled_add_person(out, &game->seats[seat].person, false);
        buffer_format(out, " %s",
                      time_left_words(host_arena(host), game->control, clock_left(host, game, seat)));
        separator = ", ";
    }
}

void add_footing(struct host *host, struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    const struct game_seat *actor = &game->seats[game->to_act],
                           *waiter = &game->seats[other_seat(game->to_act)];
    if (loaded->variant->allows_draws && game_draw_claim(&loaded->state) != ENDING_NONE)
        say_line(&builder->text,
                 WORDS("A draw can be claimed now: <draw #{game}>", NUMBER("game", game->number)));
    else if (waiter->marks & OFFER_DRAW)
        say_line(&builder->text, WORDS("{player} offers a draw. Take it with <draw #{game}>, or play on.",
                                       PERSON("player", &waiter->person), NUMBER("game", game->number)));
    /* A move that is merely typed in the channel would get no answer, and days go by to forget that in. */
    bool is_in_thread = game->has_thread || actor->venue.thread;
    if (game_is_put_to_vote(game))
        add_how_to_vote(host, &builder->text, game);
    else if (game->control.is_per_turn && !is_in_thread && seat_kind_of(game, game->to_act)->is_prompted)
        say_typing_line(&builder->text, WORDS("To move, reply to this message, or use <move #{game} MOVE>.",
                                              NUMBER("game", game->number)));
    say_line(&builder->text, WORDS("Game #{game}", NUMBER("game", game->number)));
    if (has_clock(game, game->to_act)) add_clocks(host, &builder->text, game);
    if (game->wait == WAIT_PAUSED) say(&builder->text, WORDS("· ⏸ paused"));
}

void add_afterword(struct message_builder *builder, const struct loaded_game *loaded)
{
    int64_t number = loaded->game.number;
    bool was_played = loaded->state.turns > 0;
    say_line(&builder->text, WORDS("Game #{game}", NUMBER("game", number)));
    if (!loaded->game.tournament) {
        say_typing(&builder->text, loaded->game.vote_window
                                       ? WORDS("· <rematch #{game}>", NUMBER("game", number))
                                       : WORDS("· <rematch>"));
        message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Rematch"), "rematch #%" PRId64, number);
    }
    say_typing(&builder->text, WORDS("· <proof #{game}>", NUMBER("game", number)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Proof"), "proof #%" PRId64, number);
    if (!was_played) return;
    say_typing(&builder->text, WORDS("· <review #{game}>", NUMBER("game", number)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Review"), "review #%" PRId64, number);
    say_typing(&builder->text, WORDS("· <replay #{game}>", NUMBER("game", number)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Replay"), "replay #%" PRId64, number);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "PGN"), "pgn #%" PRId64, number);
}

const char *draft_slot(struct host *host, int64_t game, int64_t revision)
{
    return arena_format(host_arena(host), "draft %" PRId64 " %" PRId64, game, revision);
}
