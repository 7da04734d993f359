#include "daemon/miner/miner.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/computer/levels.h"
#include "daemon/computer/search.h"
#include "daemon/miner/survey.h"
#include "rules/army/army.h"

enum {
    LONGEST_GAME = 140,
    TURNS_BETWEEN_PUZZLES = 8, /* of one game, so that no two are the same idea */
    GAMES_PER_PUZZLE = 8,      /* of one kind, so that the commonest does not crowd out the rest */
    GAMES_TO_GIVE_UP = 250,    /* on a kind that a game does not yield */
    LEAST_PIECES_A_SIDE = 3,
    MOST_PIECES = 27,
    MOST_EXTRA_PIECES = 5,
};

/* The rarest come first, and have the first pick of a game's positions. */
static const struct puzzle_kind {
    enum puzzle_goal goal;
    int turns;
    bool needs_dice, needs_no_dice;
    int64_t nodes; /* to spend on each game */
} kinds[MINER_KINDS] = {
    {GOAL_WIN, 3, .needs_no_dice = true, .nodes = 900000},
    {GOAL_SAVE, 2, .needs_no_dice = true, .nodes = 900000},
    {GOAL_WIN, 2, .nodes = 150000},
    {GOAL_CHANCE, 2, .needs_dice = true, .nodes = 600000},
    {GOAL_CHANCE, 1, .needs_dice = true, .nodes = 40000},
    {GOAL_SAVE, 1, .nodes = 150000},
    {GOAL_WIN, 1, .nodes = 120000},
};

/* Quick, and weak enough to leave chances on the board. */
static const struct level player = {.effort = 1, .turns = 1, .noise = 120};

struct played_turn {
    struct game_state start; /* before the roll */
    uint8_t dice[2];
    struct turn_steps steps;
    bool is_used;
};

struct played_game {
    struct arena arena;
    struct played_turn turns[LONGEST_GAME];
    int count, winner;
};

static uint64_t draw(struct miner *miner, uint64_t choices)
{
    miner->seed = scramble(miner->seed);
    return miner->seed % choices;
}

static void play_game(struct miner *miner, struct played_game *game)
{
    const struct variant *variant = miner->variant;
    struct game_setup setup = {0};
    for (enum colour colour = WHITE; variant->uses_armies && colour <= BLACK; colour++)
        setup.armies[colour] =
            army_move_to(&game->arena, army_parse_shipped(army_shipped((size_t)draw(miner, SHIPPED_ARMIES))));
    struct game_state state;
    game_start(&state, variant, &setup, NULL);
    while (game->count < LONGEST_GAME && game_needs(&state) != NEEDS_NOTHING) {
        struct played_turn *turn = &game->turns[game->count++];
        turn->start = state;
        if (game_needs(&state) == NEEDS_ROLL) {
            for (int die = 0; die < variant->dice; die++)
                turn->dice[die] = (uint8_t)(1 + draw(miner, 6));
            game_roll(&state, turn->dice[0], turn->dice[1], NULL, NULL);
        }
        if (game_needs(&state) != NEEDS_STEP || state.turns != turn->start.turns) continue;
        struct chosen_turn chosen;
        level_choose(&state, NULL, &player, draw(miner, UINT64_MAX), NULL, &chosen);
        for (size_t i = 0; i < chosen.count && i < RECORD_MOST_STEPS; i++)
            turn->steps.items[turn->steps.count++] = chosen.steps[i];
        turn_steps_play(&state, &turn->steps, NULL);
    }
    game->winner = game_result(&state).winner;
}

/* Neither an opening nor a rout, and nothing hangs that would end the game with no thought. */
static bool is_promising(const struct game_state *state)
{
    int own = squares_count(state->position.colours[game_colour(state)]);
    int other = squares_count(state->position.colours[colour_other(game_colour(state))]);
    return own >= LEAST_PIECES_A_SIDE && other >= LEAST_PIECES_A_SIDE && own + other <= MOST_PIECES &&
           own - other <= MOST_EXTRA_PIECES && !game_endangered(state);
}

static bool is_near_a_puzzle(const struct played_game *game, int index)
{
    for (int i = 0; i < game->count; i++)
        if (game->turns[i].is_used && abs(i - index) < TURNS_BETWEEN_PUZZLES) return true;
    return false;
}

static bool look_alike(const struct game_state *a, const struct game_state *b)
{
    struct orders first = game_orders(a), second = game_orders(b);
    return !memcmp(a->position.colours, b->position.colours, sizeof a->position.colours) &&
           first.type == second.type && first.piece == second.piece && first.targets == second.targets;
}

/* Sets the puzzle's state from a text, which it returns. The text goes back a turn if the roll needs that,
 * and is NULL if even that does not give the position. */
static const char *set_up(struct played_game *game, int index, const uint8_t dice[2], struct puzzle *puzzle)
{
    struct game_state real = puzzle->state;
    for (int first = index; first >= 0 && first >= index - 1; first--) {
        struct buffer text = {.arena = &game->arena};
        set_position_write(&text, &game->turns[first].start);
        if (first < index) {
            roll_write(&text, game->turns[first].dice);
            turn_steps_write(&text, &game->turns[first].steps);
        }
        roll_write(&text, dice);
        if (set_position_read(&game->arena, real.variant, buffer_text(&text), &puzzle->state, NULL) &&
            look_alike(&puzzle->state, &real))
            return buffer_text(&text);
    }
    return NULL;
}

static int *tally_of(struct miner *miner, size_t kind, size_t steps)
{
    return &miner->found[kind][(steps < MINER_LENGTHS ? steps : MINER_LENGTHS) - 1];
}

static bool has_room(struct miner *miner, size_t kind, size_t steps)
{
    return *tally_of(miner, kind, steps) * GAMES_PER_PUZZLE <= miner->games;
}

static bool is_wanted(struct miner *miner, size_t kind)
{
    const struct variant *variant = miner->variant;
    if (variant->dice ? kinds[kind].needs_no_dice : kinds[kind].needs_dice) return false;
    int found = 0;
    for (size_t steps = 1; steps <= MINER_LENGTHS; steps++)
        found += *tally_of(miner, kind, steps);
    if (found == 0) return miner->games <= GAMES_TO_GIVE_UP;
    return variant->several_steps || has_room(miner, kind, 1);
}

struct prospect {
    struct miner *miner;
    struct played_game *game;
    size_t kind;
    int64_t nodes_left;
    struct buffer *lines;
};

/* It is surveyed again as it will be read, since the text leaves out most of the game's past. */
static bool try_roll(struct prospect *prospect, int index, struct possible_roll roll)
{
    const struct game_state *start = &prospect->game->turns[index].start;
    const struct puzzle_kind *kind = &kinds[prospect->kind];
    struct puzzle puzzle = {.state = roll.dice[0] ? state_after_roll(start, roll) : *start,
                            .goal = kind->goal,
                            .turns = kind->turns};
    if (game_needs(&puzzle.state) != NEEDS_STEP || puzzle.state.turns != start->turns ||
        !survey_puzzle(&puzzle, &prospect->nodes_left) ||
        !has_room(prospect->miner, prospect->kind, puzzle.solution.count))
        return false;
    puzzle.position = set_up(prospect->game, index, roll.dice, &puzzle);
    int64_t nodes = kind->nodes;
    if (!puzzle.position || !survey_puzzle(&puzzle, &nodes)) return false;
    buffer_format(prospect->lines, "%s\n", puzzle_line(&prospect->game->arena, &puzzle));
    ++*tally_of(prospect->miner, prospect->kind, puzzle.solution.count);
    return true;
}

/* Any roll could have come, so a few are tried besides the one that did. */
static bool try_position(struct prospect *prospect, int index)
{
    enum { ROLLS_TRIED = 5, STRIDE = 5 /* has no factor in common with 6 or 21 */ };
    const struct game_state *start = &prospect->game->turns[index].start;
    if (game_needs(start) != NEEDS_ROLL) return try_roll(prospect, index, (struct possible_roll){0});
    struct possible_roll rolls[DIFFERENT_ROLLS_MAX];
    size_t count = possible_rolls(start->variant, rolls), first = (size_t)draw(prospect->miner, count);
    for (size_t i = 0; i < ROLLS_TRIED && prospect->nodes_left > 0; i++)
        if (try_roll(prospect, index, rolls[(first + i * STRIDE) % count])) return true;
    return false;
}

/* From the end, where the chances are. Long attacks are looked for only on the side that won, and long
 * defences on the side that lost. */
static bool find_one(struct prospect *prospect)
{
    struct played_game *game = prospect->game;
    const struct puzzle_kind *kind = &kinds[prospect->kind];
    for (int index = game->count - 1; index >= 0 && prospect->nodes_left > 0; index--) {
        const struct game_state *start = &game->turns[index].start;
        if (!is_promising(start) || is_near_a_puzzle(game, index)) continue;
        if (kind->turns > 1 && (game_player(start) == game->winner) == (kind->goal == GOAL_SAVE)) continue;
        if (try_position(prospect, index)) return game->turns[index].is_used = true;
    }
    return false;
}

int mine_game(struct miner *miner, int most, struct buffer *lines)
{
    struct played_game *game = allocate(1, sizeof *game);
    play_game(miner, game);
    miner->games++;
    int count = 0;
    for (size_t kind = 0; kind < MINER_KINDS && count < most; kind++)
        count += is_wanted(miner, kind) &&
                 find_one(&(struct prospect){miner, game, kind, kinds[kind].nodes, lines});
    arena_free(&game->arena);
    free(game);
    return count;
}
