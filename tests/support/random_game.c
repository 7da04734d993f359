#include "tests/support/random_game.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/army/army.h"
#include "tests/support/unit.h"

unsigned random_game_below(struct random_game *game, size_t bound)
{
    game->random = game->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((game->random >> 33) % bound);
}

/* With a space and a percent sign, which the record has to escape. */
static const char *next_message(struct random_game *game)
{
    snprintf(game->message, sizeof game->message, "test:%% %u", random_game_below(game, 1U << 30));
    return game->message;
}

static struct roll next_roll(struct random_game *game, int dice)
{
    struct buffer spelled = {0};
    line_escape(&spelled, game->message);
    struct roll roll = roll_of(&game->links[++game->rolls], spelled.data, (size_t)dice);
    buffer_free(&spelled);
    return roll;
}

/* Returns the player that seat b is. The chain is not chain_create()'s, whose salt would defeat the seed. */
static int begin(struct random_game *game, const struct variant *variant, bool has_computer)
{
    uint8_t seed[crypto_sign_SEEDBYTES] = {1};
    crypto_sign_seed_keypair(game->keys.public_key, game->keys.signing_key, seed);
    sodium_bin2hex(game->keys.public_key_hex, sizeof game->keys.public_key_hex, game->keys.public_key,
                   PUBLIC_KEY_BYTES);
    for (size_t k = CHAIN_LENGTH; k > 0; k--)
        game->links[k - 1] = link_before(&game->links[k]);

    struct record_header header = {1, variant, NULL, FIRST_BY_LOT, game->links[0]};
    record_write_header(&game->record, &game->keys, &header);
    record_write_seat(&game->record, SEAT_A, "test:ada");
    record_write_seat(&game->record, SEAT_B, has_computer ? "computer:3" : "test:bo");
    record_write_note(&game->record, "name", "100% \"ada\"\n\xff");
    struct army *armies[2] = {0};
    for (enum seat seat = SEAT_A; variant->uses_armies && seat <= SEAT_B; seat++) {
        const char *text = army_shipped(random_game_below(game, SHIPPED_ARMIES))->text;
        armies[seat] = army_parse(text, strlen(text), NULL);
        record_write_army(&game->record, seat, armies[seat]);
    }
    record_write_seed(&game->record, next_message(game));
    struct roll lot = next_roll(game, 1);
    record_write_lot(&game->record, &lot);

    enum seat first = record_lot_seat(&lot);
    game->armies[WHITE] = armies[first];
    game->armies[BLACK] = armies[first == SEAT_A ? SEAT_B : SEAT_A];
    struct game_setup setup = {.armies = {game->armies[WHITE], game->armies[BLACK]}, .house_rules = true};
    assert_null(game_start(&game->state, variant, &setup, &game->repetitions));
    return first == SEAT_B ? 1 : 2;
}

static void roll_as_needed(struct random_game *game)
{
    while (game_needs(&game->state) == NEEDS_ROLL) {
        struct roll roll = next_roll(game, game->state.variant->dice);
        record_write_roll(&game->record, &roll);
        assert_true(game_roll(&game->state, roll.faces[0], roll.faces[1], &game->repetitions, NULL));
    }
}

static void play_turn(struct random_game *game, int computer)
{
    const char *message = game_player(&game->state) == computer ? NULL : next_message(game);
    struct step made[RECORD_MOST_STEPS];
    size_t made_count = 0;
    do {
        struct step steps[GAME_STEPS_USUAL];
        size_t count = game_list_steps(&game->state, steps, GAME_STEPS_USUAL);
        assert_in_range(count, 1, GAME_STEPS_USUAL);
        made[made_count] = steps[random_game_below(game, count)];
        game_step_unchecked(&game->state, made[made_count++], &game->repetitions, NULL);
    } while (game_mid_turn(&game->state));
    record_write_turn(&game->record, message, made, made_count);
    game->turns_standing++;
}

static void play_and_take_back(struct random_game *game, int computer)
{
    struct game_state state = game->state;
    struct repetitions repetitions = game->repetitions;
    int turns = 0;
    for (unsigned wanted = 1 + random_game_below(game, 3); wanted > 0; wanted--, turns++) {
        play_turn(game, computer);
        if (game_needs(&game->state) == NEEDS_NOTHING) return;
    }
    record_write_takeback(&game->record, turns);
    game->turns_standing -= turns;
    game->state = state;
    game->repetitions = repetitions;
}

struct random_game *random_game_play(const struct variant *variant, uint64_t seed, int most_turns)
{
    struct random_game *game = allocate(1, sizeof *game);
    game->random = seed;
    int seat_b = begin(game, variant, seed % 2);
    int computer = seed % 2 ? seat_b : 0;
    roll_as_needed(game);
    while (game_needs(&game->state) == NEEDS_STEP && game->turns_standing < most_turns) {
        if (variant->dice == 0 && random_game_below(game, 10) == 0)
            play_and_take_back(game, computer);
        else
            play_turn(game, computer);
        roll_as_needed(game);
    }
    struct game_result result = game_result(&game->state);
    record_write_result(&game->record, result.reason
                                           ? (struct outcome){result.winner, .ending = result.reason}
                                           : (struct outcome){1, .closing = CLOSED_RESIGNATION});
    return game;
}

void random_game_free(struct random_game *game)
{
    army_free(game->armies[WHITE]);
    army_free(game->armies[BLACK]);
    buffer_free(&game->record);
    free(game);
}
