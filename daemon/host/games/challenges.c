#include "daemon/host/games/challenges.h"

#include "common/strings.h"
#include "daemon/computer/computer.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/computer_turns.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/guarded_positions.h"
#include "daemon/host/games/meetings.h"
#include "daemon/host/games/page_turns.h"
#include "daemon/host/games/seed_order.h"
#include "daemon/host/page.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/armies.h"
#include "daemon/host/people/preferences.h"
#include "rules/fen.h"
#include "rules/material.h"

static struct host_result refuse_variant(struct host *host, const struct variant *variant,
                                         enum game_refusal_code code, const char *text)
{
    return game_refuse_with(host, (struct game_refusal){.code = code, .variant = variant, .text = text});
}

static struct host_result check_army(struct host *host, const struct variant *variant,
                                     struct army_choice army)
{
    if (!army.is_named) return NOT_REFUSED;
    if (!variant->uses_armies) return refuse_variant(host, variant, REFUSED_NO_ARMIES, NULL);
    return host_army(host, army.text, NULL) ? NOT_REFUSED
                                            : refuse_variant(host, variant, REFUSED_BAD_ARMY, NULL);
}

/* Also gives the FEN its usual spelling, which the record needs. */
static struct host_result check_fen(struct host *host, struct terms *terms, const struct actor *actor,
                                    const char *opponent)
{
    const struct variant *variant = terms->variant;
    if (!terms->fen) return NOT_REFUSED;
    if (!variant->takes_fen) return refuse_variant(host, variant, REFUSED_TAKES_NO_FEN, NULL);
    struct game_state state;
    enum setup_fault fault = game_start(&state, variant, &(struct game_setup){.fen = terms->fen}, NULL);
    if (fault || material_is_too_costly(variant, &state))
        return game_refuse_with(
            host, (struct game_refusal){.code = REFUSED_BAD_FEN, .variant = variant, .amount = fault});
    if (game_needs(&state) == NEEDS_NOTHING)
        return refuse_variant(host, variant, REFUSED_FINISHED_FEN, ending_name(game_result(&state).reason));
    if (seat_kind_of_id(opponent)->allows_hints &&
        position_is_guarded(host, &state, actor->person.id, actor->venue.channel))
        return refuse_variant(host, variant, REFUSED_POSITION_IN_PLAY, NULL);
    char *fen = arena_allocate(host_arena(host), GAME_FEN_SIZE, 1);
    fen_write_numbered(&state, terms->fen, fen);
    terms->fen = fen;
    return NOT_REFUSED;
}

static struct host_result begin(struct host *host, struct host_events *events, struct loaded_game *loaded)
{
    struct rule_events *happened = rule_events_new(host);
    game_begin(host, loaded, happened);
    game_add_event(host, events, loaded, (struct game_event){.type = GAME_BEGAN, .happened = happened});
    return game_carry_on(host, events, loaded);
}

static struct host_result issue(struct host *host, const struct actor *actor, struct terms terms,
                                const struct game_seat seats[2], bool begins_at_once)
{
    /* Its game was lost with the database, and nobody waits for the challenge any more. */
    if (actor->is_reread) return refuse_variant(host, terms.variant, REFUSED_UNCONFIRMED, NULL);
    struct host_result result =
        variant_check_both_allow(host, terms.variant, &seats[SEAT_A], &seats[SEAT_B], actor);
    if (!host_refused(result)) result = check_fen(host, &terms, actor, seats[SEAT_B].person.id);
    if (!host_refused(result)) result = challenge_check_counts(host, actor, true);
    if (!host_refused(result)) result = meeting_check_challenge(host, actor, &seats[SEAT_A], &seats[SEAT_B]);
    for (enum seat seat = SEAT_A; seat <= SEAT_B && !host_refused(result); seat++)
        if (same_text(seats[seat].venue.channel, actor->venue.channel))
            result = crowd_check_room(host, &seats[seat]);
    terms.has_thread = channel_settings_of(host, seats[SEAT_A].venue.channel).has_threads;
    if (!host_refused(result) && !seats_are_at_board(host, seats, ANY_BOARD))
        result = challenge_check_live_room(host, terms.control, &seats[SEAT_A].venue, terms.has_thread);
    if (host_refused(result)) return result;

    struct signed_commitment *commitment = arena_allocate(host_arena(host), 1, sizeof *commitment);
    struct loaded_game *loaded = game_create(host, &terms, seats, commitment);
    if (!loaded) return NOT_REFUSED;
    seat_note_relay(&loaded->game.seats[SEAT_A], actor);
    if (challenge_is_unwanted(host, &loaded->game, actor)) loaded->game.seats[SEAT_A].marks |= MARK_UNWANTED;
    crowd_note_sponsor(host, &loaded->game, actor);
    /* Any member may seat their own channel. */
    if (seat_acts_by_itself(&loaded->game, SEAT_B) ||
        (seat_votes(&loaded->game, SEAT_B) && actor_is_in_channel_of(&loaded->game, SEAT_B, actor))) {
        game_fill_seat(host, loaded, &seats[SEAT_B]);
        game_mark_ready(loaded, SEAT_B, NULL);
        if (begins_at_once && loaded->game.chain.length == 0 && !terms.variant->uses_armies) {
            game_mark_ready(loaded, SEAT_A, actor->message);
            return begin(host, &(struct host_events){0}, loaded);
        }
    }
    return game_save_with_event(
        host, loaded,
        (struct game_event){.type = CHALLENGE_MADE,
                            .commitment = commitment,
                            .why_unrated = terms.is_rated ? why_unrated(loaded) : MAY_BE_RATED});
}

static struct host_result check_challenge(struct host *host, const struct actor *actor,
                                          const struct challenge *challenge)
{
    const struct variant *variant = challenge->variant;
    int level = challenge->computer_level;
    if (level < 0 || level > COMPUTER_LEVELS)
        return game_refuse_with(
            host, (struct game_refusal){.code = REFUSED_NO_SUCH_LEVEL, .amount = COMPUTER_LEVELS});
    if (!clock_is_in_range(challenge->control))
        return refuse_variant(host, variant, REFUSED_NO_SUCH_CLOCK, NULL);
    if (same_text(challenge->opponent.id, actor->person.id))
        return refuse_variant(host, variant, REFUSED_OWN_OPPONENT, NULL);
    if (challenge->is_invitation && level)
        return refuse_variant(host, variant, REFUSED_NEEDLESS_INVITATION, NULL);
    if (actor->is_direct && !level && !challenge->is_invitation && !challenge->crowd)
        return refuse_variant(host, variant, REFUSED_NOBODY_TO_SEE, NULL);
    return check_army(host, variant, challenge->army);
}

static struct game_seat new_seat(struct person person, struct venue venue, const char *army)
{
    return (struct game_seat){.person = person, .venue = venue, .army = army, .pause_left = PAUSE_UNLIMITED};
}

struct host_result host_challenge(struct host *host, const struct actor *actor, struct challenge challenge)
{
    struct host_result result = check_challenge(host, actor, &challenge);
    if (!host_refused(result) && challenge.opponent.id && !challenge.computer_level &&
        !(challenge.marks & MARK_LADDER))
        result = challenge_check_waiting(host, actor, challenge.opponent.id);
    if (host_refused(result)) return result;

    struct game_seat seats[2] = {new_seat(actor->person, actor->venue, challenge.army.text),
                                 new_seat(challenge.opponent, actor->venue, NULL)};
    if (challenge.computer_level)
        computer_take_seat(host, &seats[SEAT_B], challenge.variant, challenge.computer_level);
    if (challenge.crowd) result = crowd_take_seat(host, actor, &challenge, seats);
    if (host_refused(result)) return result;
    struct terms terms = {
        .variant = challenge.variant,
        .fen = challenge.fen,
        .first = challenge.first,
        .control = challenge.control,
        .vote_window = challenge.crowd ? challenge.vote_window : 0,
        .is_rated = challenge.is_rated,
        .is_invitation = challenge.is_invitation,
        .marks = challenge.marks,
    };
    return issue(host, actor, terms, seats, challenge.begins_at_once);
}

static struct loaded_game *open_rematch(struct host *host, const struct game_row *last, enum seat seat)
{
    struct seat_summaries own = seat_summaries_of(host->db, last->seats[seat].person.id, NULL);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i].rematch_of == last->number) return loaded_game_read(host, own.items[i].game);
    return NULL;
}

struct host_result host_rematch(struct host *host, struct loaded_game *last, const struct actor *actor)
{
    const struct game_row *game = &last->game;
    struct host_result result = game_admit(host, last, actor, NEEDS_FINISHED | FOR_VOTERS_TOO);
    if (host_refused(result)) return result;

    enum seat seat = seat_acted_for(host, last, actor);
    struct loaded_game *asked = open_rematch(host, game, seat);
    if (asked && asked->game.stage == GAME_OFFERED && seat_acted_for(host, asked, actor) == SEAT_B)
        return host_accept(host, asked, actor, (struct army_choice){0});
    if (asked) return game_refuse(host, asked, REFUSED_REMATCH_EXISTS);

    const struct game_seat *own = &game->seats[seat], *other = &game->seats[other_seat(seat)];
    const struct game_seat seats[2] = {
        new_seat(seat_votes(game, seat) ? own->person : actor->person, own->venue, own->army),
        new_seat(other->person, other->venue, other->army)};
    struct terms terms = {
        .variant = last->variant,
        .fen = game->fen,
        .first = game->player_one == seat ? FIRST_B : FIRST_A,
        .control = game->control,
        .vote_window = game->vote_window,
        .is_rated = game->is_rated,
        .rematch_of = game->number,
    };
    return issue(host, actor, terms, seats, false);
}

static struct host_result seat_and_begin(struct host *host, struct loaded_game *loaded,
                                         const struct actor *actor, const struct game_seat *seat,
                                         bool moves_channel)
{
    struct host_events events = {0};
    const struct game_seat *seats = loaded->game.seats;
    bool brings_army = !same_text(seat->army, seats[SEAT_B].army);
    game_fill_seat(host, loaded, seat);
    seat_note_relay(&loaded->game.seats[SEAT_B], actor);
    crowd_note_sponsor(host, &loaded->game, actor);

    /* Nobody has to face a home-made army that they have not seen, and a guest from elsewhere has seen none.
     */
    bool challenger_must_see = brings_army && !army_text_is_shipped(seats[SEAT_B].army);
    bool guest_must_see = moves_channel && !army_text_is_shipped(seats[SEAT_A].army);
    if (!challenger_must_see) game_mark_ready(loaded, SEAT_A, NULL);
    if (!guest_must_see) game_mark_ready(loaded, SEAT_B, actor->message);
    game_add_event(host, &events, loaded,
                   (struct game_event){.type = CHALLENGE_ACCEPTED,
                                       .brings_army = brings_army,
                                       .moves_channel = moves_channel});
    if (game_is_ready(&loaded->game)) return begin(host, &events, loaded);
    wait_follow_vacations(host, &loaded->game);
    loaded_game_save(host, loaded);
    return host_finish(host, &events);
}

struct host_result host_accept(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                               struct army_choice army)
{
    const struct game_row *game = &loaded->game;
    struct host_result result =
        game_admit(host, loaded, actor, NEED_OPEN | NEED_UNBEGUN | NEED_INVITED | FOR_VOTERS_TOO);
    if (!host_refused(result)) result = check_army(host, loaded->variant, army);
    if (host_refused(result)) return result;
    if (game->stage != GAME_OFFERED) return game_refuse(host, loaded, REFUSED_NOT_BEGUN);
    result = seed_check(host, loaded, SEAT_B, actor, army);
    if (host_refused(result)) return result;

    const struct game_seat *offered = &game->seats[SEAT_B];
    bool moves_channel = game->code && !actor_is_in_channel_of(game, SEAT_B, actor);
    struct game_seat seat =
        new_seat(crowd_or_guest(host, game, actor), moves_channel ? actor->venue : offered->venue,
                 army.is_named ? army.text : offered->army);
    result = challenge_check_seat(host, loaded, actor, &seat);
    if (!host_refused(result)) result = crowd_check_room(host, &seat);
    return host_refused(result) ? result : seat_and_begin(host, loaded, actor, &seat, moves_channel);
}

struct host_result host_ready(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct game_row *game = &loaded->game;
    struct host_result result = game_admit(host, loaded, actor, NEEDS_SET_UP | FOR_VOTERS_TOO);
    if (host_refused(result)) return result;
    enum seat seat = seat_acted_for(host, loaded, actor);
    if (!game_waits_for(game, seat)) return game_refuse(host, loaded, REFUSED_READY_ALREADY);
    result = seed_check(host, loaded, seat, actor, (struct army_choice){0});
    if (host_refused(result)) return result;

    wait_resume(game, wait_clock(host, game));
    game_mark_ready(loaded, seat, actor->message);
    if (game_is_ready(game)) return begin(host, &(struct host_events){0}, loaded);
    wait_follow_vacations(host, game);
    return game_save_with_event(host, loaded, (struct game_event){.type = PLAYER_READY, .seat = seat});
}

static struct host_result withdraw(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                   enum why_closed why)
{
    struct host_result result =
        game_admit(host, loaded, actor, NEED_SEAT | NEED_OPEN | NEED_UNBEGUN | FOR_VOTERS_TOO);
    if (!host_refused(result)) result = crowd_check_sponsor(host, loaded, actor);
    if (host_refused(result)) return result;
    if (loaded->game.tournament) return game_refuse(host, loaded, REFUSED_TOURNAMENT_PAIRING);
    enum seat seat = seat_acted_for(host, loaded, actor);
    if (loaded->game.stage == GAME_OFFERED) why = seat == SEAT_A ? WHY_CANCELLED : WHY_DECLINED;
    return game_conclude(host, loaded, ABORTED,
                         (struct game_event){.why = why, .by = actor->person, .seat = seat});
}

struct host_result host_decline_challenge(struct host *host, struct loaded_game *loaded,
                                          const struct actor *actor)
{
    enum seat seat;
    if (seat_of_actor(&loaded->game, actor, &seat) || actor_is_voter(host, &loaded->game, actor))
        return withdraw(host, loaded, actor, WHY_DECLINED);
    struct host_result result = game_check(host, loaded, actor, NEED_OPEN | NEED_UNBEGUN | NEED_INVITED);
    return host_refused(result) ? result : game_refuse(host, loaded, REFUSED_OPEN_TO_ANYONE);
}

struct host_result host_cancel_challenge(struct host *host, struct loaded_game *loaded,
                                         const struct actor *actor)
{
    return withdraw(host, loaded, actor, WHY_CANCELLED);
}
