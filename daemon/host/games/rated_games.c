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

static void rate_seat(struct host *host, const struct loaded_game *loaded, enum seat seat,
                      const struct rating before[2])
{
    const struct rating *opponent = &before[other_seat(seat)];
    enum halves halves = halves_for(loaded, seat);
    struct rating after = before[seat];
    after.person = loaded->game.seats[seat].person;
    after.strength =
        glicko_rate(after.strength, &(struct encounter){opponent->strength, (double)halves / 2}, 1);
    after.tally.wins += halves == HALVES_WIN;
    after.tally.draws += halves == HALVES_DRAW;
    after.tally.losses += halves == HALVES_LOSS;
    after.played = host->date;
    rating_store(host->db, &after);
    rated_result_add(host->db, &after, opponent->person.id,
                     &(struct rated_result){loaded->game.number, halves, before[seat].strength.points,
                                            after.strength.points, after.strength.deviation});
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
