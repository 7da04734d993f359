#include "daemon/chat/output/announcements.h"

#include <inttypes.h>

#include "daemon/chat/output/armies.h"
#include "daemon/text/narration/words.h"
#include "daemon/chat/opponent.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/tournament/tournament.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/turns.h"

/* Past this many bytes, a run of the computer's turns goes out without waiting for the next. */
enum { LONGEST_UNTOLD = 900 };

/* One message in the making. */
struct telling {
    struct host *host;
    struct sitting *sitting;
    struct post *post;
    const struct cause *cause;
    struct scene *scene;
    struct scene *next_scene; /* what the next board must show too, if this one is never seen */
};

struct players players_of(const struct game *game)
{
    return (struct players){
        {game->seats[seat_of_player(game, 1)].person, game->seats[seat_of_player(game, 2)].person}};
}

static struct telling telling_of(struct host *host, struct sitting *sitting, struct post *post,
                                 const struct cause *cause)
{
    return (struct telling){
        .host = host,
        .sitting = sitting,
        .post = post ? post : post_new(host, sitting->game.number),
        .cause = cause,
        .scene = scene_kept(host, (struct bytes){0}),
    };
}

static struct happenings *new_log(struct host *host)
{
    return arena_allocate(host_arena(host), 1, sizeof(struct happenings));
}

static bool computer_is_to_act(const struct game *game)
{
    return game->stage == GAME_PLAYING && computer_level(&game->seats[game->to_act].person);
}

static struct scene *scene_from_last_roll(struct host *host, const struct happenings *log)
{
    struct happenings *tail = new_log(host);
    for (size_t i = 0; log && i < log->count; i++) {
        if (log->items[i].type == HAPPENED_ROLL) tail->count = 0;
        if (tail->count > 0 || log->items[i].type == HAPPENED_ROLL)
            tail->items[tail->count++] = log->items[i];
    }
    struct scene *scene = scene_kept(host, (struct bytes){0});
    scene_add_happenings(scene, tail);
    return scene;
}

static void add_story(struct telling *telling, struct turn_story story)
{
    const struct game *game = &telling->sitting->game;
    struct players players = players_of(game);
    struct buffer words = {.arena = host_arena(telling->host)};
    story.now = &telling->sitting->state;
    story.is_answered |= computer_is_to_act(game);
    narrate_turn(&words, &players, &story);
    if (words.length > 0) post_break(telling->post);
    buffer_add_text(&telling->post->text, buffer_text(&words));
    scene_add_happenings(telling->scene, story.happenings);
    if (computer_is_to_act(game)) telling->next_scene = scene_from_last_roll(telling->host, story.happenings);
}

static void send_board(struct telling *telling)
{
    struct sitting *sitting = telling->sitting;
    scene_show(telling->host, telling->scene, sitting, &sitting->state, 0);
    sitting->game.scene = scene_to_keep(telling->host, telling->scene);
    post_scene_to_game(telling->host, telling->post, telling->scene, &sitting->game, telling->cause);
}

void post_asks(struct post *post, const struct game *game)
{
    post->purpose = game->stage != GAME_PLAYING || game->control.time > 0 ? PURPOSE_CLOCK : PURPOSE_ASK;
    post->stamp = game->stamp;
}

static void ask_for_turn(struct telling *telling)
{
    struct sitting *sitting = telling->sitting;
    add_footing(telling->host, telling->post, sitting);
    offer_first_taps(telling->host, telling->post, sitting, &sitting->state);
    offer_game_buttons(telling->post, sitting);
    post_asks(telling->post, &sitting->game);
    send_board(telling);
}

static void announce_ending(struct telling *telling)
{
    struct sitting *sitting = telling->sitting;
    struct players players = players_of(&sitting->game);
    post_break(telling->post);
    narrate_ending(&telling->post->text, &players, &sitting->state, sitting->outcome);
    add_rating_changes(telling->host, telling->post, sitting);
    add_afterword(telling->post, sitting);
    telling->post->purpose = PURPOSE_END;
    telling->post->stamp = sitting->game.stamp;
    if (sitting->game.scene.length > 0 || sitting->outcome.closing == CLOSED_BY_RULES)
        send_board(telling);
    else
        post_to_game(telling->host, telling->post, &sitting->game, telling->cause);
}

static void announce_thinking(struct telling *telling)
{
    const struct game *game = &telling->sitting->game;
    post_line(telling->post, "%p is thinking…", &game->seats[game->to_act].person);
    send_board(telling);
}

/* Keeps the words back, to go out with the computer's turn if that comes soon. */
static void hold(struct telling *telling)
{
    struct host *host = telling->host;
    struct sitting *sitting = telling->sitting;
    struct buffer untold = {.arena = host_arena(host)};
    scene_show(host, telling->scene, sitting, &sitting->state, 0);
    sitting->game.scene = scene_to_keep(host, telling->scene);
    scene_show(host, telling->next_scene, sitting, &sitting->state, 0);
    pack_text(&untold, buffer_text(&telling->post->text));
    pack_bytes(&untold, scene_to_keep(host, telling->next_scene));
    cause_pack(&untold, telling->cause ? telling->cause : &(struct cause){0});
    sitting->game.untold = buffer_bytes(&untold);
    await_thinking(host, &sitting->game);
}

static struct telling take_untold(struct host *host, struct sitting *sitting)
{
    struct telling telling = telling_of(host, sitting, NULL, NULL);
    struct unpacker in = {.rest = sitting->game.untold};
    if (in.rest.length == 0) return telling;
    sitting->game.untold = (struct bytes){0};
    stop_awaiting_thinking(host, &sitting->game);
    const char *words = unpack_text(&in);
    struct bytes scene = unpack_bytes(&in);
    struct cause cause = cause_unpack(&in);
    if (!unpacked_whole(&in)) return telling;
    buffer_add_text(&telling.post->text, words);
    telling.scene = scene_kept(host, scene);
    if (cause.message) telling.cause = arena_bytes(host_arena(host), &cause, sizeof cause);
    return telling;
}

/* What follows from a game's end, once it has been told and saved. */
static void after_the_end(struct host *host, struct sitting *sitting)
{
    tournament_hear_ending(host, sitting);
}

static void conclude(struct telling *telling)
{
    struct sitting *sitting = telling->sitting;
    if (db_trouble(telling->host->db) != DB_FINE) return;
    if (!game_is_open(&sitting->game)) {
        announce_ending(telling);
    } else if (!computer_is_to_act(&sitting->game)) {
        ask_for_turn(telling);
    } else {
        set_computer_thinking(telling->host, sitting);
        (telling->post->text.length > LONGEST_UNTOLD ? announce_thinking : hold)(telling);
    }
    sitting_save(telling->host, sitting);
    if (!game_is_open(&sitting->game)) after_the_end(telling->host, sitting);
}

void tell_untold(struct host *host, struct sitting *sitting)
{
    if (sitting->game.untold.length == 0) return;
    struct telling telling = take_untold(host, sitting);
    telling.scene = scene_kept(host, sitting->game.scene);
    announce_thinking(&telling);
    sitting_save(host, sitting);
}

void tell_challenge(struct host *host, struct sitting *sitting, struct post *post,
                    const struct pledge *pledge, const struct cause *cause)
{
    struct game *game = &sitting->game;
    if (pledge && *pledge->commitment.hex) {
        post_line(post, "Dice commitment: `%s`", pledge->commitment.hex);
        post_line(post, "Signature: `%s`", pledge->signature.hex);
    }
    if (game->stage == GAME_OFFERED) {
        post_button(post, ACTION_GOOD, "Accept", "accept #%" PRId64 " challenge", game->number);
        if (sitting->variant->uses_armies)
            post_button(post, ACTION_GOOD, "Accept with another army", "accept #%" PRId64 " challenge army",
                        game->number);
        if (game->seats[SEAT_B].person.id)
            post_button(post, ACTION_DANGER, "Decline", "decline #%" PRId64 " challenge", game->number);
    } else {
        post_button(post, ACTION_GOOD, "Ready", "ready #%" PRId64, game->number);
    }
    if (!game->tournament)
        post_button(post, ACTION_PLAIN, "Cancel", "cancel #%" PRId64 " challenge", game->number);
    post_button(post, ACTION_PLAIN, "Rules", "rules %s", game->variant);
    post_asks(post, game);
    post_to_game(host, post, game, cause);
    sitting_save(host, sitting);
}

static void add_opening(struct post *post, const struct sitting *sitting)
{
    const struct game *game = &sitting->game;
    struct players players = players_of(game);
    post_line(post, "*%s* begins%s. ", sitting->variant->title, game->is_rated ? ", rated" : "");
    if (sitting->lot) styled_add(&post->text, "The lot is %s: ", face_glyph(sitting->lot));
    styled_add(&post->text, "%p has White and %p has Black.", &players.people[0], &players.people[1]);
    if (!sitting->variant->uses_armies) return;
    post_line(post, "%p leads _%s_, and %p leads _%s_.", &players.people[0],
              sitting->armies[seat_of_player(game, 1)]->name, &players.people[1],
              sitting->armies[seat_of_player(game, 2)]->name);
    add_matchup(post, sitting);
}

void tell_start(struct host *host, struct sitting *sitting, const struct cause *cause)
{
    struct telling telling = telling_of(host, sitting, NULL, cause);
    struct happenings *log = new_log(host);
    challenge_begin(host, sitting, log);
    if (db_trouble(host->db) != DB_FINE) return;
    add_opening(telling.post, sitting);
    add_story(&telling, (struct turn_story){.happenings = log});
    conclude(&telling);
}

/* Returns the message that planned an answer to this turn, and that answer; or NULL. */
static const char *play_turn(struct telling *telling, const struct turn_steps *steps, const char *message,
                             int64_t received, struct step *planned)
{
    struct game_state before = telling->sitting->state;
    struct happenings *log = new_log(telling->host);
    turn_finish(telling->host, telling->sitting, steps, message, received, log);
    if (db_trouble(telling->host->db) != DB_FINE) return NULL;
    const char *planner = plans_follow(telling->host, telling->sitting, steps->items[0], planned);
    add_story(telling, (struct turn_story){&before, steps->items, steps->count, log, .is_answered = planner});
    return planner;
}

static void play_turns(struct telling *telling, struct turn_steps steps, const char *message,
                       int64_t received)
{
    struct step planned;
    while ((message = play_turn(telling, &steps, message, received, &planned))) {
        const struct game *game = &telling->sitting->game;
        post_line(telling->post, "_%p had left a conditional move for that._",
                  &game->seats[game->to_act].person);
        *telling->scene = (struct scene){0};
        steps.items[0] = planned;
        steps.count = 1;
    }
    conclude(telling);
}

void tell_turn(struct host *host, struct sitting *sitting, const struct turn_steps *steps,
               const struct cause *cause, int64_t received)
{
    struct telling telling = telling_of(host, sitting, NULL, cause);
    play_turns(&telling, *steps, cause->message, received);
}

void tell_computer_turn(struct host *host, struct sitting *sitting, const struct turn_steps *steps)
{
    struct telling telling = take_untold(host, sitting);
    play_turns(&telling, *steps, NULL, 0);
}

void tell_change(struct host *host, struct sitting *sitting, struct post *post,
                 const struct happenings *happenings, const struct cause *cause)
{
    struct telling telling = telling_of(host, sitting, post, cause);
    if (db_trouble(host->db) != DB_FINE) return;
    plans_drop(host, &sitting->game);
    add_story(&telling, (struct turn_story){.happenings = happenings});
    conclude(&telling);
}

void tell_ending(struct host *host, struct sitting *sitting, struct outcome outcome, struct post *post,
                 const struct cause *cause)
{
    tell_untold(host, sitting);
    struct telling telling = telling_of(host, sitting, post, cause);
    telling.scene = scene_kept(host, sitting->game.scene);
    game_close(host, sitting, outcome);
    conclude(&telling);
}

void tell_withdrawal(struct host *host, struct sitting *sitting, const struct post *post,
                     const struct cause *cause)
{
    challenge_withdraw(host, sitting);
    post_to_game(host, post, &sitting->game, cause);
    sitting_save(host, sitting);
}
