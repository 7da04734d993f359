#include "daemon/host/games/rated_games.h"

#include <math.h>

#include "common/strings.h"
#include "daemon/host/people/glicko.h"
#include "daemon/host/people/rating_caps.h"
#include "daemon/host/people/ratings.h"

static bool has_result(const struct loaded_game *loaded)
{
    struct outcome outcome = loaded->outcome;
    if (outcome.closing == CLOSED_ABORTED) return false;
    if (outcome.winner != 0) return true;
    /* With no winner, a forfeit is both players', and a game that allows no draws is void. */
    return outcome.closing != CLOSED_FORFEIT && loaded->variant->allows_draws;
}

static enum halves halves_for(const struct loaded_game *loaded, enum seat seat)
{
    if (loaded->outcome.winner == 0) return HALVES_DRAW;
    return loaded->outcome.winner == player_of_seat(&loaded->game, seat) ? HALVES_WIN : HALVES_LOSS;
}

static int64_t *count_of(struct tally *tally, enum halves halves)
{
    return halves == HALVES_WIN ? &tally->wins : halves == HALVES_DRAW ? &tally->draws : &tally->losses;
}

static struct strength strength_before(const struct rated_result *result)
{
    return (struct strength){result->points_before, result->deviation_before, result->volatility_before};
}

/* Fills in what the result does to a rating, within the caps. `replaced` is as in `struct rating_claim`. */
static struct strength apply_result(struct host *host, const struct game_row *game, enum seat seat,
                                    const struct rating *rating, struct strength opponent,
                                    struct rated_result *result, double replaced)
{
    struct strength before = strength_before(result);
    struct strength after = glicko_rate(before, &(struct encounter){opponent, (double)result->halves / 2}, 1);
    double earned = after.points - before.points;
    /* Leaving before both have moved still costs, or it would be a free way out of a bad roll. */
    bool is_unplayed = !game_has_both_moved(game);
    double granted = rating_grant(host, rating,
                                  (struct rating_claim){game->seats[other_seat(seat)].person.id,
                                                        result->is_against_newcomer,
                                                        is_unplayed && earned > 0 ? 0 : earned, replaced});
    if (fabs(granted) < fabs(earned)) {
        /* A game that counts only in part makes the rating surer only in part. */
        after = (struct strength){before.points + granted,
                                  before.deviation + (after.deviation - before.deviation) * granted / earned,
                                  before.volatility};
    }
    result->points_after = after.points;
    result->deviation_after = after.deviation;
    return after;
}

static void rate_seat(struct host *host, const struct loaded_game *loaded, enum seat seat,
                      const struct rating before[2], bool is_against_newcomer)
{
    const struct rating *opponent = &before[other_seat(seat)];
    struct rating rating = before[seat];
    struct rated_result result = {loaded->game.number,
                                  halves_for(loaded, seat),
                                  rating.strength.points,
                                  .deviation_before = rating.strength.deviation,
                                  .volatility_before = rating.strength.volatility,
                                  .is_against_newcomer = is_against_newcomer};
    struct strength against = same_text(rating.community, opponent->community)
                                  ? opponent->strength
                                  : guest_strength(host, &rating, opponent, result.halves);
    rating.person = loaded->game.seats[seat].person;
    rating.strength = apply_result(host, &loaded->game, seat, &rating, against, &result, 0);
    ++*count_of(&rating.tally, result.halves);
    rating.played = host->date;
    rating_store(host->db, &rating);
    rated_result_add(host->db, &rating, opponent->person.id, &result);
}

void game_note_ratings(struct host *host, struct loaded_game *loaded)
{
    struct game_row *game = &loaded->game;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game->seats[seat];
        struct rating rating = rating_now(host, it->venue.community, loaded->variant, it->person.id);
        struct buffer line = {.arena = host_arena(host)};
        record_write_note(&line, seat == SEAT_A ? "rating-a" : "rating-b",
                          arena_format(line.arena, "%.0f", rating.strength.points));
        record_append(host->db, game, line.data, it->person.id);
    }
}

void game_rate(struct host *host, const struct loaded_game *loaded)
{
    const struct game_seat *seats = loaded->game.seats;
    if (!has_result(loaded) || same_text(seats[SEAT_A].person.id, seats[SEAT_B].person.id)) return;
    struct rating before[2];
    bool faces_newcomer[2];
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        before[seat] = rating_now(host, seats[seat].venue.community, loaded->variant, seats[seat].person.id);
        faces_newcomer[seat] = opponent_is_newcomer(host, &before[seat], seats[other_seat(seat)].person.id);
    }
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        rate_seat(host, loaded, seat, before, faces_newcomer[seat]);
}

/* Moves the rating by the difference between the old result and the new, and stores it. */
static void replace_result(struct host *host, struct rating *rating, const struct rated_result *old,
                           struct strength after, bool is_latest)
{
    double points = rating->strength.points + after.points - old->points_after;
    if (is_latest) rating->strength = after;
    rating->strength.points = points;
    --*count_of(&rating->tally, old->halves);
    (tally_games(rating->tally) > 0 ? rating_store : rating_drop)(host->db, rating);
}

static bool is_latest_of(struct host *host, const struct rating *rating, int64_t game)
{
    struct rated_results latest = rated_results_latest(host->db, rating, 1);
    return latest.count > 0 && latest.items[0].game == game;
}

bool game_unrate_seat(struct host *host, const struct game_row *game, enum seat seat, double *change)
{
    const struct game_seat *it = &game->seats[seat];
    struct rated_result old;
    struct rating rating;
    if (!rated_result_find(host->db, it->person.id, game->number, &old) ||
        !rating_find(host->db, it->venue.community, game->variant, it->person.id, &rating))
        return false;
    *change = old.points_before - old.points_after;
    rating_grant(
        host, &rating,
        (struct rating_claim){game->seats[other_seat(seat)].person.id, old.is_against_newcomer, 0, -*change});
    replace_result(host, &rating, &old, strength_before(&old), is_latest_of(host, &rating, game->number));
    rated_result_drop(host->db, it->person.id, game->number);
    return true;
}

static void rate_seat_again(struct host *host, const struct loaded_game *loaded, enum seat seat,
                            const struct rated_result old[2])
{
    const struct game_seat *it = &loaded->game.seats[seat];
    if (!has_result(loaded)) {
        game_unrate_seat(host, &loaded->game, seat, &(double){0});
        return;
    }
    struct rating rating;
    if (!rating_find(host->db, it->venue.community, loaded->variant->name, it->person.id, &rating)) return;
    struct rated_result result = old[seat];
    result.halves = halves_for(loaded, seat);
    struct strength after =
        apply_result(host, &loaded->game, seat, &rating, strength_before(&old[other_seat(seat)]), &result,
                     result.points_after - result.points_before);
    ++*count_of(&rating.tally, result.halves);
    rated_result_change(host->db, it->person.id, &result);
    replace_result(host, &rating, &old[seat], after, is_latest_of(host, &rating, result.game));
}

bool game_can_be_rated_again(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct rated_result result;
    bool was_rated[2];
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct person *person = &game->seats[seat].person;
        if (!person->name || same_text(person->name, unnamed_person)) return false;
        was_rated[seat] = rated_result_find(host->db, person->id, game->number, &result);
    }
    return game->is_rated && game_is_ready(game) && was_rated[SEAT_A] == was_rated[SEAT_B];
}

bool game_rate_again(struct host *host, const struct loaded_game *loaded, struct outcome outcome)
{
    const struct game_seat *seats = loaded->game.seats;
    struct loaded_game ruled = *loaded;
    struct rated_result old[2];
    int found = 0;
    ruled.outcome = outcome;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        found += rated_result_find(host->db, seats[seat].person.id, loaded->game.number, &old[seat]);
    if (!game_can_be_rated_again(host, loaded)) return false;
    if (found == 0) game_rate(host, &ruled);
    for (enum seat seat = SEAT_A; found > 0 && seat <= SEAT_B; seat++)
        rate_seat_again(host, &ruled, seat, old);
    return true;
}
