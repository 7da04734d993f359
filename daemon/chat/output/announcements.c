#include "daemon/chat/output/announcements.h"

#include <inttypes.h>

#include "daemon/chat/input/game_options.h"
#include "daemon/chat/opponent.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/chat/output/results.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/turns.h"
#include "daemon/text/narration/words.h"

/* Past this many bytes, a run of the computer's turns goes out without waiting for the next. */
enum { LONGEST_UNTOLD = 900 };

/* One message in the making. */
struct telling {
    struct host *host;
    struct loaded_game *loaded;
    struct message_builder *builder;
    const struct origin *origin;
    struct scene *scene;
    struct scene *next_scene; /* what the next board must show too, if this one is never seen */
};

struct players players_of(const struct game_row *game)
{
    return (struct players){
        {game->seats[seat_of_player(game, 1)].person, game->seats[seat_of_player(game, 2)].person}};
}

static struct telling telling_of(struct host *host, struct loaded_game *loaded,
                                 struct message_builder *builder, const struct origin *origin)
{
    return (struct telling){
        .host = host,
        .loaded = loaded,
        .builder = builder ? builder : message_new(host, loaded->game.number),
        .origin = origin,
        .scene = scene_kept(host, (struct bytes){0}),
    };
}

static struct rule_events *new_log(struct host *host)
{
    return arena_allocate(host_arena(host), 1, sizeof(struct rule_events));
}

static bool computer_is_to_act(const struct game_row *game)
{
    return game->stage == GAME_PLAYING && computer_level(&game->seats[game->to_act].person);
}

static struct scene *scene_from_last_roll(struct host *host, const struct rule_events *log)
{
    struct rule_events *tail = new_log(host);
    for (size_t i = 0; log && i < log->count; i++) {
        if (log->items[i].type == EVENT_ROLL) tail->count = 0;
        if (tail->count > 0 || log->items[i].type == EVENT_ROLL) tail->items[tail->count++] = log->items[i];
    }
    struct scene *scene = scene_kept(host, (struct bytes){0});
    scene_add_events(scene, tail);
    return scene;
}

static void add_story(struct telling *telling, struct turn_story story)
{
    const struct game_row *game = &telling->loaded->game;
    struct players players = players_of(game);
    struct buffer words = {.arena = host_arena(telling->host)};
    story.now = &telling->loaded->state;
    story.is_answered |= computer_is_to_act(game);
    narrate_turn(&words, &players, &story);
    if (words.length > 0) message_break_line(telling->builder);
    buffer_add_text(&telling->builder->text, buffer_text(&words));
    scene_add_events(telling->scene, story.events);
    if (computer_is_to_act(game)) telling->next_scene = scene_from_last_roll(telling->host, story.events);
}

static void send_board(struct telling *telling)
{
    struct loaded_game *loaded = telling->loaded;
    scene_show(telling->host, telling->scene, loaded, &loaded->state, 0);
    loaded->game.scene = scene_to_keep(telling->host, telling->scene);
    send_scene_to_game(telling->host, telling->builder, telling->scene, &loaded->game, telling->origin);
}

void message_mark_prompt(struct message_builder *builder, const struct game_row *game)
{
    builder->purpose = game->stage != GAME_PLAYING || game->control.time > 0 ? PURPOSE_CLOCK : PURPOSE_ASK;
    builder->revision = game->revision;
}

static void ask_for_turn(struct telling *telling)
{
    struct loaded_game *loaded = telling->loaded;
    add_footing(telling->host, telling->builder, loaded);
    offer_first_taps(telling->host, telling->builder, loaded, &loaded->state);
    offer_game_buttons(telling->builder, loaded);
    message_mark_prompt(telling->builder, &loaded->game);
    send_board(telling);
}

static void announce_ending(struct telling *telling)
{
    struct loaded_game *loaded = telling->loaded;
    struct players players = players_of(&loaded->game);
    message_break_line(telling->builder);
    narrate_ending(&telling->builder->text, &players, &loaded->state, loaded->outcome);
    add_rating_changes(telling->host, telling->builder, loaded);
    add_afterword(telling->builder, loaded);
    telling->builder->purpose = PURPOSE_END;
    telling->builder->revision = loaded->game.revision;
    if (loaded->game.scene.length > 0 || loaded->outcome.closing == CLOSED_BY_RULES)
        send_board(telling);
    else
        send_to_game(telling->host, telling->builder, &loaded->game, telling->origin);
}

static void announce_thinking(struct telling *telling)
{
    const struct game_row *game = &telling->loaded->game;
    message_add_line(telling->builder, "%p is thinking…", &game->seats[game->to_act].person);
    send_board(telling);
}

/* Keeps the words back, to go out with the computer's turn if that comes soon. */
static void hold(struct telling *telling)
{
    struct host *host = telling->host;
    struct loaded_game *loaded = telling->loaded;
    struct buffer untold = {.arena = host_arena(host)};
    scene_show(host, telling->scene, loaded, &loaded->state, 0);
    loaded->game.scene = scene_to_keep(host, telling->scene);
    scene_show(host, telling->next_scene, loaded, &loaded->state, 0);
    pack_text(&untold, buffer_text(&telling->builder->text));
    pack_bytes(&untold, scene_to_keep(host, telling->next_scene));
    origin_pack(&untold, telling->origin ? telling->origin : &(struct origin){0});
    loaded->game.untold = buffer_bytes(&untold);
    await_thinking(host, &loaded->game);
}

static struct telling take_untold(struct host *host, struct loaded_game *loaded)
{
    struct telling telling = telling_of(host, loaded, NULL, NULL);
    struct unpacker in = {.rest = loaded->game.untold};
    if (in.rest.length == 0) return telling;
    loaded->game.untold = (struct bytes){0};
    stop_awaiting_thinking(host, &loaded->game);
    const char *words = unpack_text(&in);
    struct bytes scene = unpack_bytes(&in);
    struct origin origin = origin_unpack(&in);
    if (!unpacked_whole(&in)) return telling;
    buffer_add_text(&telling.builder->text, words);
    telling.scene = scene_kept(host, scene);
    if (origin.message) telling.origin = arena_bytes(host_arena(host), &origin, sizeof origin);
    return telling;
}

/* What follows from a game's end, once it has been told and saved. */
static void after_the_end(struct host *host, struct loaded_game *loaded)
{
    struct host_events events = {0};
    game_add_event(host, &events, loaded, (struct game_event){.type = GAME_ENDED});
    events = host_finish(host, &events).events;
    if (events.count > 1)
        announce_events(host, (struct host_events){events.items + 1, events.count - 1}, NULL);
}

static void conclude(struct telling *telling)
{
    struct loaded_game *loaded = telling->loaded;
    if (db_trouble(telling->host->db) != DB_FINE) return;
    if (!game_is_open(&loaded->game)) {
        announce_ending(telling);
    } else if (!computer_is_to_act(&loaded->game)) {
        ask_for_turn(telling);
    } else {
        set_computer_thinking(telling->host, loaded);
        (telling->builder->text.length > LONGEST_UNTOLD ? announce_thinking : hold)(telling);
    }
    loaded_game_save(telling->host, loaded);
    if (!game_is_open(&loaded->game)) after_the_end(telling->host, loaded);
}

void tell_untold(struct host *host, struct loaded_game *loaded)
{
    if (loaded->game.untold.length == 0) return;
    struct telling telling = take_untold(host, loaded);
    telling.scene = scene_kept(host, loaded->game.scene);
    announce_thinking(&telling);
    loaded_game_save(host, loaded);
}

void tell_challenge(struct host *host, struct loaded_game *loaded, struct message_builder *builder,
                    const struct signed_commitment *commitment, const struct origin *origin)
{
    struct game_row *game = &loaded->game;
    if (commitment && *commitment->commitment.hex) {
        message_add_line(builder, "Dice commitment: `%s`", commitment->commitment.hex);
        message_add_line(builder, "Signature: `%s`", commitment->signature.hex);
    }
    if (game->stage == GAME_OFFERED) {
        message_add_button(builder, ACTION_GOOD, "Accept", "accept #%" PRId64 " challenge", game->number);
        if (loaded->variant->uses_armies)
            message_add_button(builder, ACTION_GOOD, "Accept with another army",
                               "accept #%" PRId64 " challenge army", game->number);
        if (game->seats[SEAT_B].person.id)
            message_add_button(builder, ACTION_DANGER, "Decline", "decline #%" PRId64 " challenge",
                               game->number);
    } else {
        message_add_button(builder, ACTION_GOOD, "Ready", "ready #%" PRId64, game->number);
    }
    if (!game->tournament)
        message_add_button(builder, ACTION_PLAIN, "Cancel", "cancel #%" PRId64 " challenge", game->number);
    message_add_button(builder, ACTION_PLAIN, "Rules", "rules %s", game->variant);
    message_mark_prompt(builder, game);
    send_to_game(host, builder, game, origin);
    loaded_game_save(host, loaded);
}

static void add_opening(struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct players players = players_of(game);
    message_add_line(builder, "*%s* begins%s. ", loaded->variant->title, game->is_rated ? ", rated" : "");
    if (loaded->lot) styled_add(&builder->text, "The lot is %s: ", face_glyph(loaded->lot));
    styled_add(&builder->text, "%p has White and %p has Black.", &players.people[0], &players.people[1]);
    if (!loaded->variant->uses_armies) return;
    message_add_line(builder, "%p leads _%s_, and %p leads _%s_.", &players.people[0],
                     loaded->armies[seat_of_player(game, 1)]->name, &players.people[1],
                     loaded->armies[seat_of_player(game, 2)]->name);
    add_matchup(builder, loaded);
}

void tell_start(struct host *host, struct loaded_game *loaded, const struct origin *origin)
{
    struct telling telling = telling_of(host, loaded, NULL, origin);
    struct rule_events *log = new_log(host);
    challenge_begin(host, loaded, log);
    if (db_trouble(host->db) != DB_FINE) return;
    add_opening(telling.builder, loaded);
    add_story(&telling, (struct turn_story){.events = log});
    conclude(&telling);
}

/* Returns the message that planned an answer to this turn, and that answer; or NULL. */
static const char *play_turn(struct telling *telling, const struct turn_steps *steps, const char *message,
                             int64_t received, struct step *planned)
{
    struct game_state before = telling->loaded->state;
    struct rule_events *log = new_log(telling->host);
    turn_finish(telling->host, telling->loaded, steps, message, received, log);
    if (db_trouble(telling->host->db) != DB_FINE) return NULL;
    const char *planner = plans_follow(telling->host, telling->loaded, steps->items[0], planned);
    add_story(telling, (struct turn_story){&before, steps->items, steps->count, log, .is_answered = planner});
    return planner;
}

static void play_turns(struct telling *telling, struct turn_steps steps, const char *message,
                       int64_t received)
{
    struct step planned;
    while ((message = play_turn(telling, &steps, message, received, &planned))) {
        const struct game_row *game = &telling->loaded->game;
        message_add_line(telling->builder, "_%p had left a conditional move for that._",
                         &game->seats[game->to_act].person);
        *telling->scene = (struct scene){0};
        steps.items[0] = planned;
        steps.count = 1;
    }
    conclude(telling);
}

void tell_turn(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
               const struct origin *origin, int64_t received)
{
    struct telling telling = telling_of(host, loaded, NULL, origin);
    play_turns(&telling, *steps, origin->message, received);
}

void tell_computer_turn(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps)
{
    struct telling telling = take_untold(host, loaded);
    play_turns(&telling, *steps, NULL, 0);
}

void tell_change(struct host *host, struct loaded_game *loaded, struct message_builder *builder,
                 const struct rule_events *events, const struct origin *origin)
{
    struct telling telling = telling_of(host, loaded, builder, origin);
    if (db_trouble(host->db) != DB_FINE) return;
    plans_drop(host, &loaded->game);
    add_story(&telling, (struct turn_story){.events = events});
    conclude(&telling);
}

void tell_ending(struct host *host, struct loaded_game *loaded, struct outcome outcome,
                 struct message_builder *builder, const struct origin *origin)
{
    tell_untold(host, loaded);
    struct telling telling = telling_of(host, loaded, builder, origin);
    telling.scene = scene_kept(host, loaded->game.scene);
    game_close(host, loaded, outcome);
    conclude(&telling);
}

void tell_withdrawal(struct host *host, struct loaded_game *loaded, const struct message_builder *builder,
                     const struct origin *origin)
{
    challenge_withdraw(host, loaded);
    send_to_game(host, builder, &loaded->game, origin);
    loaded_game_save(host, loaded);
}

void announce_game_event(struct host *host, const struct game_event *event, struct message_builder *opening,
                         const struct origin *origin)
{
    struct loaded_game *loaded = arena_bytes(host_arena(host), event->loaded, sizeof *loaded);
    struct telling telling = telling_of(host, loaded, opening, origin);
    telling.scene = scene_kept(host, loaded->game.scene);
    announce_ending(&telling);
    loaded_game_save(host, loaded);
}
