#include "daemon/host/games/computer_turns.h"

#include <sodium.h>
#include <string.h>

#include "common/packing.h"
#include "common/seat_ids.h"
#include "common/strings.h"
#include "daemon/computer/levels.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/guarded_positions.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/record/turn_steps.h"

enum { HINT_LEVEL = 4 };

/* A job's detail. */
struct search_order {
    const char *position_tag; /* so that a result for an earlier position is dropped */
    int level;
    uint64_t seed;
    struct bytes state;
    const char *armies[2]; /* White's and Black's */
    struct bytes reply_to; /* of a hint */
};

static struct search_order order_of(const struct job *job)
{
    struct unpacker in = {.rest = job->detail};
    struct search_order order;
    order.position_tag = unpack_text(&in);
    order.level = unpack_u8(&in);
    order.seed = unpack_u64(&in);
    order.state = unpack_bytes(&in);
    order.armies[WHITE] = unpack_text(&in);
    order.armies[BLACK] = unpack_text(&in);
    order.reply_to = in.rest;
    return in.damaged ? (struct search_order){0} : order;
}

static void add_job(struct host *host, const char *kind, const struct loaded_game *loaded, int level,
                    struct bytes reply_to)
{
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    uint8_t saved[GAME_SAVE_MAX];
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);

    struct buffer detail = {.arena = host_arena(host)};
    pack_text(&detail, position_tag(host, loaded));
    pack_u8(&detail, (uint8_t)level);
    pack_u64(&detail, seed);
    pack_bytes(&detail, (struct bytes){saved, game_save(&state, &loaded->repetitions, saved)});
    for (int player = 1; player <= 2; player++) {
        const struct army *army = loaded->armies[seat_of_player(&loaded->game, player)];
        pack_text(&detail, army ? army->text : NULL);
    }
    if (reply_to.length > 0) buffer_add(&detail, reply_to.data, reply_to.length);
    const struct game_row *game = &loaded->game;
    job_add(host->db, &(struct job){.kind = kind,
                                    .subject = game->number,
                                    .detail = buffer_bytes(&detail),
                                    .owner = game->seats[seat_to_show(game)].person.id,
                                    .cost = level_numbered(level)->effort});
}

void computer_take_seat(struct host *host, struct game_seat *seat, const struct variant *variant, int level)
{
    seat->person = (struct person){arena_format(host_arena(host), COMPUTER_ID_PREFIX "%d", level),
                                   arena_format(host_arena(host), COMPUTER_NAME "%d", level)};
    uint32_t army = variant->uses_armies ? randombytes_uniform(SHIPPED_ARMIES) : 0;
    seat->army = army == 0 ? NULL : army_shipped(army)->text;
}

void computer_begin_turn(struct host *host, const struct loaded_game *loaded)
{
    const char *id = loaded->game.seats[loaded->game.to_act].person.id;
    int64_t level = COMPUTER_USUAL_LEVEL;
    read_integer(id + strlen(COMPUTER_ID_PREFIX), 1, COMPUTER_LEVELS, &level);
    add_job(host, THINK_JOB, loaded, (int)level, (struct bytes){0});
}

bool computer_accepts(const struct loaded_game *loaded, enum seat seat, enum seat_mark offer)
{
    return offer != OFFER_DRAW || computer_accepts_draw(&loaded->state, player_of_seat(&loaded->game, seat));
}

void computer_think(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct search_order order = order_of(job);
    struct arena arena = {0};
    const struct army *armies[2] = {0};
    for (enum colour colour = WHITE; colour <= BLACK && order.armies[colour]; colour++)
        armies[colour] =
            army_move_to(&arena, army_parse(order.armies[colour], strlen(order.armies[colour]), NULL));

    struct game_state state;
    struct repetitions *repetitions = arena_allocate(&arena, 1, sizeof *repetitions);
    struct chosen_turn turn = {0};
    bool is_sound =
        order.level >= 1 && order.level <= COMPUTER_LEVELS &&
        !game_load(&state, repetitions, order.state.data, order.state.length, armies[BLACK] ? armies : NULL);
    if (is_sound && game_needs(&state) == NEEDS_STEP)
        computer_choose(&state, repetitions, order.level, order.seed, abandoned, &turn);
    buffer_add(result, turn.steps, turn.count * sizeof *turn.steps);
    arena_free(&arena);
}

static bool is_unchanged(struct host *host, const struct loaded_game *loaded, const struct job *job)
{
    return loaded->game.stage == GAME_PLAYING &&
           same_text(order_of(job).position_tag, position_tag(host, loaded));
}

/* The computer is held to the rules like anyone else. There are no steps unless they finish the turn. */
static const struct turn_steps *read_turn(struct host *host, const struct loaded_game *loaded,
                                          struct bytes result)
{
    struct turn_steps *steps = arena_allocate(host_arena(host), 1, sizeof *steps);
    size_t count = result.length / sizeof *steps->items;
    if (count == 0 || count > COMPUTER_MOST_STEPS) return steps;
    steps->count = count;
    memcpy(steps->items, result.data, count * sizeof *steps->items);
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    if (!turn_steps_finish_turn(&state, steps)) steps->count = 0;
    return steps;
}

struct host_result host_computer_moved(struct host *host, const struct job *job, struct bytes result)
{
    struct loaded_game *loaded = loaded_game_read(host, job->subject);
    if (!loaded || !is_unchanged(host, loaded, job)) return NOT_REFUSED;
    const struct turn_steps *steps = read_turn(host, loaded, result);
    if (steps->count > 0) return game_play(host, loaded, steps, NULL);
    return game_conclude(host, loaded,
                         (struct outcome){game_opponent(&loaded->state), CLOSED_RESIGNATION, ENDING_NONE},
                         (struct game_event){.why = WHY_NO_LEGAL_TURN});
}

struct host_result host_ask_hint(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                 struct bytes reply_to)
{
    const struct game_row *game = &loaded->game;
    struct host_result result = game_admit(host, loaded, actor, NEEDS_OWN_TURN);
    if (host_refused(result)) return result;
    if (!seat_kind_of(game, other_seat(game->to_act))->allows_hints)
        return game_refuse(host, loaded, REFUSED_NO_HINTS);
    if (position_is_guarded(host, &loaded->state, actor->person.id, actor->venue.channel))
        return game_refuse(host, loaded, REFUSED_POSITION_IN_PLAY);
    if (draft_is_whole_turn(loaded)) return game_refuse(host, loaded, REFUSED_TURN_FINISHED);
    if (job_exists(host->db, HINT_JOB, game->number)) return game_refuse(host, loaded, REFUSED_HINT_PENDING);
    add_job(host, HINT_JOB, loaded, HINT_LEVEL, reply_to);
    return NOT_REFUSED;
}

struct host_result host_hint_found(struct host *host, const struct job *job, struct bytes result)
{
    struct host_events events = {0};
    const struct loaded_game *loaded = loaded_game_read(host, job->subject);
    if (!loaded) return NOT_REFUSED;
    bool is_stale = !is_unchanged(host, loaded, job);
    game_add_event(
        host, &events, loaded,
        (struct game_event){.type = HINT_FOUND,
                            .steps = read_turn(host, loaded, is_stale ? (struct bytes){0} : result),
                            .is_stale = is_stale,
                            .reply_to = order_of(job).reply_to});
    return host_finish(host, &events);
}
