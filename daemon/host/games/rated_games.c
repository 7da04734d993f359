#include "daemon/host/games/rated_games.h"

#include "common/strings.h"
#include "daemon/host/people/glicko.h"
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

static void rate_seat(struct host *host, const struct loaded_game *loaded, enum seat seat,
                      const struct rating before[2])
{
    const struct rating *opponent = &before[other_seat(seat)];
    enum halves halves = halves_for(loaded, seat);
    struct rating after = before[seat];
    after.person = loaded->game.seats[seat].person;
    after.strength =
        glicko_rate(after.strength, &(struct encounter){opponent->strength, (double)halves / 2}, 1);
    ++*count_of(&after.tally, halves);
    after.played = host->date;
    rating_store(host->db, &after);
    rated_result_add(host->db, &after, opponent->person.id,
                     &(struct rated_result){loaded->game.number, halves, before[seat].strength.points,
                                            after.strength.points, after.strength.deviation,
                                            before[seat].strength.deviation,
                                            before[seat].strength.volatility});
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
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        before[seat] = rating_now(host, seats[seat].venue.community, loaded->variant, seats[seat].person.id);
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        rate_seat(host, loaded, seat, before);
}

static struct strength strength_before(const struct rated_result *result)
{
    return (struct strength){result->points_before, result->deviation_before, result->volatility_before};
}

static void rate_seat_again(struct host *host, const struct loaded_game *loaded, enum seat seat,
                            const struct rated_result old[2])
{
    const struct game_seat *it = &loaded->game.seats[seat];
    struct rated_result result = old[seat];
    struct rating rating;
    if (!rating_find(host->db, it->venue.community, loaded->variant->name, it->person.id, &rating)) return;
    struct rated_results latest = rated_results_latest(host->db, &rating, 1);
    struct strength after = strength_before(&result);
    --*count_of(&rating.tally, result.halves);
    if (has_result(loaded)) {
        result.halves = halves_for(loaded, seat);
        struct encounter game = {strength_before(&old[other_seat(seat)]), (double)result.halves / 2};
        after = glicko_rate(after, &game, 1);
        result.points_after = after.points;
        result.deviation_after = after.deviation;
        ++*count_of(&rating.tally, result.halves);
        rated_result_change(host->db, it->person.id, &result);
    } else {
        rated_result_drop(host->db, it->person.id, result.game);
    }
    double points = rating.strength.points + after.points - old[seat].points_after;
    if (latest.count > 0 && latest.items[0].game == result.game) rating.strength = after;
    rating.strength.points = points;
    (tally_games(rating.tally) > 0 ? rating_store : rating_drop)(host->db, &rating);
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
