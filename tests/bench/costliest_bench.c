/* Searches for the armies and the Extreme Chess positions that cost the most CPU. Each search changes one
 * thing at a time, and keeps a change that costs more. It proves no maximum. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/buffer.h"
#include "rules/army/army.h"
#include "rules/game.h"
#include "rules/variants.h"

enum { STARTS = 8, ARMY_CHANGES = 400, BOARD_CHANGES = 3000, ARMY_TURNS = 6, LIMIT_US = 20000 };

static unsigned seed = 1;

static int below(int count)
{
    return rand_r(&seed) % count;
}

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* A candidate is a row of small numbers, which its subject spells out as armies or as a position. */
enum { CHOICES = 50 };

struct candidate {
    int choices[CHOICES];
};

struct subject {
    const char *name;
    int changes;
    void (*spell)(const struct candidate *candidate, struct buffer *text);
    double (*cost)(const char *text); /* 0 if the rules refuse it */
};

static void add_routes(struct buffer *text, const char *ability, int choice)
{
    static const char *const lines[] = {"forward 1", "forward 5", "all 1", "all 7"};
    int longest_bend = choice / 8 % 8;
    if (choice % 8 >= (int)COUNT_OF(lines) && strcmp(ability, "move") != 0) return;
    buffer_format(text, "; %s %s", ability, lines[choice % 4]);
    for (int one = 1 + choice / 64 % 2 * 4; one <= longest_bend; one++)
        for (int other = 1; other <= one; other++)
            buffer_format(text, ", L %d:%d", one, other);
}

/* Two armies, with a form feed between them. */
static void spell_armies(const struct candidate *candidate, struct buffer *text)
{
    const int *choice = candidate->choices;
    for (int army = 0; army < 2; army++) {
        buffer_format(text, "%sarmy Heavy\nfront AAAAAAAA\nback BBBBKBBB", army ? "\f" : "");
        for (const char *letter = "ABK"; *letter; letter++) {
            buffer_format(text, "\npiece %c Kind %c: %s", *letter, *letter,
                          *choice++ % 2 ? "leap all" : "leap own");
            add_routes(text, "move", *choice++);
            add_routes(text, "cowardice", *choice++);
            add_routes(text, *choice % 3 ? "ranged only" : "ranged", choice[1]);
            choice += 2;
            buffer_add_text(text, *letter == 'K' ? "; leader" : *choice++ % 2 ? "; rookie" : "");
        }
    }
}

/* Reading both, a glance for a quick win each way, and the sorted steps of the dearest of a few turns. */
static double cost_of_armies(const char *text)
{
    const struct variant *variant = variant_for_armies();
    const char *second = strchr(text, '\f') + 1;
    double start = microseconds(), spent = 0, dearest = 0;
    struct army *white = army_parse(text, (size_t)(second - 1 - text), NULL);
    struct army *black = army_parse(second, strlen(second), NULL);
    if (white && black) {
        game_glance_for_quick_win(variant, white, black);
        game_glance_for_quick_win(variant, black, white);
        spent = microseconds() - start;
        struct game_state state;
        game_start(&state, variant, &(struct game_setup){.armies = {white, black}}, NULL);
        for (int turn = 0; turn < ARMY_TURNS && game_needs(&state) == NEEDS_STEP; turn++) {
            size_t count;
            start = microseconds();
            struct step *steps = game_all_steps(&state, &count);
            double listing = microseconds() - start;
            if (listing > dearest) dearest = listing;
            if (count > 0) game_step_unchecked(&state, steps[count / 2], NULL, NULL);
            free(steps);
        }
    }
    army_free(white);
    army_free(black);
    return spent + dearest;
}

/* Each side's sixteen pieces choose a square, and one that finds it taken is left out. A pawn may have
 * promoted. A host takes no other material (rules/material.h). */
static void place_pieces(const int *choice, char board[SQUARE_COUNT])
{
    static const char pieces[] = "KkQqRrRrBbBbNnNnPpPpPpPpPpPpPpPp";
    for (const char *it = pieces; *it; it++) {
        int square = *choice++ % SQUARE_COUNT;
        char piece = *it;
        if (piece == 'P' || piece == 'p') piece = (piece == 'P' ? "PPQQQRBN" : "ppqqqrbn")[*choice++ % 8];
        bool is_misplaced_pawn = (square < 8 || square >= 56) && (piece == 'P' || piece == 'p');
        if (!board[square] && !is_misplaced_pawn) board[square] = piece;
    }
}

/* The roll, and then a FEN. */
static void spell_position(const struct candidate *candidate, struct buffer *text)
{
    const int *choices = candidate->choices;
    char board[SQUARE_COUNT] = {0};
    place_pieces(choices + 2, board);
    buffer_format(text, "%d %d ", 3 + choices[0] % 4, 5 + choices[1] % 2);
    for (int square = 0, empty = 0; square < SQUARE_COUNT; square++) {
        char piece = board[square];
        empty += !piece;
        if (empty && (piece || square % 8 == 7)) buffer_format(text, "%d", empty);
        if (piece || square % 8 == 7) empty = 0;
        if (piece) buffer_add_char(text, piece);
        if (square % 8 == 7) buffer_add_text(text, square == 63 ? " w - - 0 1" : "/");
    }
}

/* The roll, its steps and its orders. */
static double cost_of_position(const char *text)
{
    struct game_state state;
    if (game_start(&state, variant_find("extreme"), &(struct game_setup){.fen = text + 4}, NULL)) return 0;
    double start = microseconds();
    game_roll(&state, text[0] - '0', text[2] - '0', NULL, NULL);
    game_list_steps(&state, NULL, 0);
    game_orders(&state);
    return microseconds() - start;
}

struct timing {
    const struct subject *subject;
    const char *text;
    double cost;
};

static void *take_timing(void *argument)
{
    struct timing *timing = argument;
    timing->cost = timing->subject->cost(timing->text);
    return NULL;
}

/* A thread remembers what it has searched. */
static double cost_on_new_thread(const struct subject *subject, const char *text)
{
    struct timing timing = {subject, text, 0};
    pthread_t thread;
    if (pthread_create(&thread, NULL, take_timing, &timing) != 0) abort();
    pthread_join(thread, NULL);
    return timing.cost;
}

/* One that beats `best` is timed again, since it may only have met an interrupt. */
static double cost_of(const struct subject *subject, const struct candidate *candidate, double best)
{
    struct buffer text = {0};
    subject->spell(candidate, &text);
    double cost = subject->cost(text.data),
           again = cost > best ? cost_on_new_thread(subject, text.data) : cost;
    buffer_free(&text);
    return again < cost ? again : cost;
}

static double climb(const struct subject *subject, struct candidate *best)
{
    double most = 0;
    for (int change = 0; change < subject->changes; change++) {
        struct candidate next = *best;
        for (int i = 0; i < (most > 0 ? 1 : CHOICES); i++)
            next.choices[most > 0 ? below(CHOICES) : i] = below(640);
        double cost = cost_of(subject, &next, most);
        if (cost <= most) continue;
        most = cost;
        *best = next;
    }
    return most;
}

static bool search(const struct subject *subject)
{
    struct candidate costliest = {0};
    double most = 0;
    printf("%s, in ms, from %d starts:", subject->name, STARTS);
    for (int start = 0; start < STARTS; start++) {
        struct candidate found = {0};
        double cost = climb(subject, &found);
        printf(" %.1f", cost / 1000);
        if (cost > most) costliest = found;
        if (cost > most) most = cost;
    }
    struct buffer text = {0};
    subject->spell(&costliest, &text);
    printf("\nThe costliest %s %d ms:\n%s\n\n", most < LIMIT_US ? "meets" : "MISSES", LIMIT_US / 1000,
           text.data);
    buffer_free(&text);
    return most < LIMIT_US;
}

/* What longer searches have found, now or before a bound was added. Only the referee takes the first
 * four. */
static bool time_known_positions(const struct subject *subject)
{
    static const char *const known[] = {
        "6 6 N1QB2q1/1rqPnR1b/Pq3QQB/2kb1ppR/K1B1P3/1qpqR3/B1n1q2B/1nR1nrBQ w - - 0 1",
        "4 6 BBBBr1qQ/bppqpPbP/QRbBnBrp/rpqPpKpQ/QPkB1PnQ/bnprpPPr/1BPBPbrR/N1bbqRBq w - - 0 1",
        "4 6 kqQQBqnq/bq3Npn/Q2BqQK1/1QB1qn1N/Q1B1bbQB/n1B3nq/b2QQB1Q/bBBBnQbr w - - 0 1",
        "6 5 2Q1qnK1/PbQ1QQ1r/2Q1q1nq/r1Qbn1nr/1Pnb1RrB/QQQQQN1Q/bb2Q1rQ/kBQqQQ1R w - - 0 1",
        "5 6 2NQ1qn1/1Q3r2/1Q1QR1Qr/1b1R4/1B1Q2rp/b4kBq/2Qn1n2/2b3K1 w - - 0 1",
        "5 6 6nn/qQ2Q1RB/1r1Qp2r/1b1RQ1r1/1Q4rB/bn3kBr/1q1Q1n2/nQQ2NK1 w - - 0 1",
        "5 6 6qn/nQ2Q1RB/1r1Qp2r/1b1RQ1r1/1Q4rB/bn3kBr/1q1Q1n2/nQQ2NK1 w - - 0 1",
        "6 5 7r/Q1Qn1r2/n1Q1Q1Q1/pqn1BR2/k1nR1P1R/n1B2rq1/Q1bNK3/b4rqQ w - - 0 1",
        "6 5 Q6b/R1Qn1r2/n1Q3Q1/1q2BR2/k1bR1PnR/n1Br2q1/Q1bNK1p1/r3Qrq1 w - - 0 1",
    };
    bool is_met = true;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        double cost = cost_on_new_thread(subject, known[i]);
        printf("%5.1f ms %s %s\n", cost / 1000, cost < LIMIT_US ? "meets " : "MISSES", known[i]);
        is_met &= cost < LIMIT_US;
    }
    return is_met;
}

int main(void)
{
    const struct subject positions = {"An Extreme Chess position", BOARD_CHANGES, spell_position,
                                      cost_of_position};
    bool is_met = search(&(struct subject){"Two armies", ARMY_CHANGES, spell_armies, cost_of_armies});
    is_met &= search(&positions);
    is_met &= time_known_positions(&positions);
    return !is_met;
}
