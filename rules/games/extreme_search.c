/*
 * A depth-first search. Most turns can be finished in so many ways that the first try succeeds. The rest
 * would take millions of tries, so after a failure the search asks whether the turn could be finished even in
 * the best case, and it remembers the dead ends that it meets, which different orders of the same steps reach
 * again.
 */
#include "rules/games/extreme_search.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "rules/board/moves.h"

enum { DEAD_END_SLOTS = 16384 };

/*
 * Those of `targets` that leave the king unattacked, supposing that friends also stand on the `help` squares
 * and have captured whatever was there. It is not for en passant.
 */
static uint64_t safe_targets(const struct position *position, int from, uint64_t targets, uint64_t help)
{
    enum colour them = colour_other(position->to_move);
    uint64_t occupied = (position_occupied(position) | help) & ~square_bit(from);
    int king = position_king(position, position->to_move);
    if (from != king) {
        for (uint64_t attackers = position_attackers(position, king, them, occupied) & ~help; attackers;) {
            int attacker = squares_pop(&attackers);
            targets &= squares_between(king, attacker) | square_bit(attacker);
        }
        return targets;
    }
    for (uint64_t rest = targets; rest;) {
        int to = squares_pop(&rest);
        if (position_attackers(position, to, them, occupied) & ~help) targets &= ~square_bit(to);
    }
    return targets;
}

/* Those of a piece's targets that are legal. */
static uint64_t legal_targets(const struct position *position, const struct terrain *terrain, enum kind kind,
                              int from, uint64_t targets)
{
    uint64_t en_passant = kind == PAWN ? targets & terrain->en_passant : 0;
    targets &= ~en_passant;
    if (targets) targets = safe_targets(position, from, targets, 0);
    if (en_passant && squares_have(position_en_passant_captors(position, terrain->colour), from))
        targets |= en_passant;
    return targets;
}

/* A piece's legal targets, without castling. */
static uint64_t find_targets(struct travels *travels, const struct position *position, enum kind kind,
                             int from, int longest)
{
    struct terrain terrain = terrain_of(position);
    travels_find(travels, &terrain, kind, from, longest);
    return legal_targets(position, &terrain, kind, from, travels->targets);
}

static uint64_t find_castlings(const struct position *position, struct turn_remainder remainder)
{
    if (remainder.needs_king || remainder.pieces < 2 || remainder_longest(remainder) < 3 ||
        !position->castling)
        return 0;
    return position_castlings(position, position->to_move);
}

/* An upper bound on what each piece could do, if the others were always out of its way or shielding the king.
 */
struct best_case {
    uint64_t targets[SQUARE_COUNT];
    unsigned counts[SQUARE_COUNT];
    struct travels ways[SQUARE_COUNT]; /* without castling, and whether or not they are safe */
    uint64_t mobile;
    uint64_t reached, reached_twice; /* by one piece, and by more than one */
};

static bool best_case_suffices(const struct best_case *best_case, struct turn_remainder remainder, int king)
{
    uint64_t others = best_case->mobile;
    if (remainder.needs_king) {
        if (!squares_have(others, king)) return false;
        others &= ~square_bit(king);
        remainder.pieces--;
        remainder.totals >>= 1;
    }
    unsigned totals[LONGEST_TRAVEL + 1] = {1};
    while (others) {
        unsigned counts = best_case->counts[squares_pop(&others)];
        for (int pieces = remainder.pieces; pieces > 0; pieces--)
            totals[pieces] |= counts_add(totals[pieces - 1], counts) & counts_up_to(LONGEST_TRAVEL);
    }
    return totals[remainder.pieces] & remainder.totals;
}

/* Returns whether this added anything. */
static bool best_case_add(struct best_case *best_case, int from, uint64_t targets, unsigned counts)
{
    if (!squares_have(best_case->mobile, from)) {
        best_case->targets[from] = best_case->counts[from] = 0;
        best_case->ways[from] = (struct travels){0};
    }
    uint64_t fresh = targets & ~best_case->targets[from];
    bool grew = fresh || (counts & ~best_case->counts[from]);
    best_case->mobile |= square_bit(from);
    best_case->targets[from] |= targets;
    best_case->counts[from] |= counts;
    best_case->reached_twice |= best_case->reached & fresh;
    best_case->reached |= fresh;
    return grew;
}

static struct turn_remainder without_piece(struct turn_remainder remainder, int from, unsigned counts)
{
    return (struct turn_remainder){remainder.movers & ~square_bit(from), remainder.pieces - 1,
                                   counts_subtract(remainder.totals, counts), false};
}

/* A way in which others might prepare the king's step. Those that it has used are not in `rest.movers`. */
struct preparation {
    int square; /* to be made safe: first the king's target, and then its own */
    struct turn_remainder rest;
    uint64_t stopped;  /* the attackers of that square that have been dealt with */
    uint64_t landings; /* where the pieces that have been used might stand */
};

static bool could_prepare(const struct best_case *best_case, const struct position *position,
                          struct preparation plan);

/* Once the target is safe. The steps before the king's must not leave it in check where it stands. */
static bool could_prepare_at_home(const struct best_case *best_case, const struct position *position,
                                  struct preparation plan)
{
    int king = position_king(position, position->to_move), to = plan.square;
    if (to != king && squares_have(plan.rest.movers, to)) {
        /* A friend that stands there has to leave. */
        plan.rest = without_piece(plan.rest, to, best_case->counts[to]);
        plan.landings |= best_case->targets[to];
    }
    if (plan.rest.pieces < 0) return false;
    if (to != king && plan.landings)
        return could_prepare(best_case, position, (struct preparation){king, plan.rest, 0, plan.landings});
    return plan.rest.pieces == 0 ? plan.rest.totals & 1 : plan.rest.totals >> plan.rest.pieces;
}

/* Where a piece could land to stop an attacker. A pinned piece cannot leave first to make room for it. */
static uint64_t line_of_attack(const struct position *position, int square, int attacker)
{
    uint64_t between = squares_between(square, attacker), shields = between & position_occupied(position);
    bool is_pin = square == position_king(position, position->to_move) && squares_count(shields) == 1;
    return (is_pin ? between & ~shields : between) | square_bit(attacker);
}

/* A piece that protects the king's target may shield the king as well. */
static uint64_t unstopped_attackers(const struct position *position, const struct preparation *plan)
{
    uint64_t gone = position->colours[position->to_move] & ~plan->rest.movers;
    uint64_t attackers =
        ~plan->stopped & position_attackers(position, plan->square, colour_other(position->to_move),
                                            position_occupied(position) & ~gone);
    if (plan->square != position_king(position, position->to_move)) return attackers;
    for (uint64_t rest = attackers; rest;) {
        int attacker = squares_pop(&rest);
        if (line_of_attack(position, plan->square, attacker) & plan->landings)
            attackers &= ~square_bit(attacker);
    }
    return attackers;
}

/* Each attacker needs a piece of its own, to take it or block it, and that may uncover another. */
static bool could_prepare(const struct best_case *best_case, const struct position *position,
                          struct preparation plan)
{
    struct turn_remainder rest = plan.rest;
    uint64_t attackers = unstopped_attackers(position, &plan);
    if (squares_count(attackers) > rest.pieces || !(rest.totals >> rest.pieces)) return false;
    if (!attackers) return could_prepare_at_home(best_case, position, plan);
    int attacker = squares_first(attackers);
    uint64_t line = line_of_attack(position, plan.square, attacker);
    for (uint64_t helpers = best_case->mobile & rest.movers; helpers;) {
        int helper = squares_pop(&helpers);
        uint64_t landings = best_case->targets[helper] & line;
        if (!landings) continue;
        struct preparation after = {
            plan.square, without_piece(rest, helper, travels_counts(&best_case->ways[helper], landings)),
            plan.stopped | square_bit(attacker), plan.landings | landings};
        if (could_prepare(best_case, position, after)) return true;
    }
    return false;
}

/* Those of the king's steps that the others could make safe. */
static uint64_t king_steps_at_best(const struct best_case *best_case, const struct position *position,
                                   struct turn_remainder remainder, uint64_t steps)
{
    struct turn_remainder others = {position->colours[position->to_move] & ~position->kinds[KING],
                                    remainder.pieces - 1, remainder.totals >> 1, false};
    for (uint64_t rest = steps; rest;) {
        int to = squares_pop(&rest);
        if (!could_prepare(best_case, position, (struct preparation){.square = to, .rest = others}))
            steps &= ~square_bit(to);
    }
    return steps;
}

/* A friend that can go only to the piece's own square cannot move before it. */
static uint64_t could_make_way_for(const struct best_case *best_case, int from)
{
    uint64_t friends = best_case->mobile & ~square_bit(from);
    if (!squares_have(best_case->reached, from)) return friends;
    for (uint64_t rest = friends; rest;) {
        int other = squares_pop(&rest);
        if (best_case->targets[other] == square_bit(from)) friends &= ~square_bit(other);
    }
    return friends;
}

/* Lets a piece count on the others to make way for it, to shield its king, and to take what threatens it. */
static bool best_case_add_piece(struct best_case *best_case, const struct position *position,
                                struct turn_remainder remainder, int from)
{
    struct terrain terrain = terrain_of(position);
    terrain.open |= could_make_way_for(best_case, from);
    struct travels travels;
    travels_find(&travels, &terrain, position_kind_at(position, from), from, remainder_longest(remainder));

    uint64_t own = squares_have(best_case->mobile, from) ? best_case->targets[from] : 0;
    uint64_t help = best_case->reached_twice | (best_case->reached & ~own);
    bool king_may_leave = best_case->mobile & position->kinds[KING] & ~square_bit(from);
    uint64_t targets = king_may_leave ? travels.targets : safe_targets(position, from, travels.targets, help);
    if (squares_have(position->kinds[KING], from))
        targets = king_steps_at_best(best_case, position, remainder, targets & ~own);
    if (!targets) return false;
    bool grew = best_case_add(best_case, from, targets, travels_counts(&travels, targets));
    grew |= memcmp(&best_case->ways[from], &travels, sizeof travels) != 0;
    best_case->ways[from] = travels;
    return grew;
}

static void best_case_add_castling(struct best_case *best_case, const struct position *position,
                                   uint64_t movers, bool king_side)
{
    struct castling castling = castling_of(position->to_move, king_side);
    uint64_t blockers = squares_between(castling.king_from, castling.rook_from) & position_occupied(position);
    if (!(position->castling & castling.right) || (blockers & ~movers)) return;
    best_case_add(best_case, castling.king_from, square_bit(castling.king_to), 1U << 2);
    best_case_add(best_case, castling.rook_from, square_bit(castling.rook_to), 1U << (king_side ? 2 : 3));
}

/* False only if the turn certainly cannot be finished. */
static bool could_finish_at_best(const struct position *position, struct turn_remainder remainder)
{
    /* En passant empties an enemy's square, which nothing else does. It is gone after one step. */
    if (position_en_passant_captors(position, position->to_move)) return true;
    struct best_case best_case;
    best_case.mobile = best_case.reached = best_case.reached_twice = 0;
    if (remainder_longest(remainder) >= 3 && !remainder.needs_king) {
        best_case_add_castling(&best_case, position, remainder.movers, true);
        best_case_add_castling(&best_case, position, remainder.movers, false);
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (uint64_t rest = remainder.movers; rest;)
            grew |= best_case_add_piece(&best_case, position, remainder, squares_pop(&rest));
        if (best_case_suffices(&best_case, remainder, position_king(position, position->to_move)))
            return true;
    }
    return false;
}

/* All that decides whether a turn can be finished. A piece that has moved matters only as something in the
 * way, so its kind is left out. */
static uint64_t dead_end_key(const struct position *position, struct turn_remainder remainder)
{
    enum colour colour = position->to_move;
    uint64_t figures = remainder.totals | (unsigned)remainder.pieces << 8 |
                       (unsigned)position->castling << 12 | (unsigned)position_king(position, colour) << 16 |
                       (unsigned)remainder.needs_king << 24 | (unsigned)colour << 25;
    uint64_t key = key_mix(key_mix(0, figures), position_en_passant_for(position, colour));
    key =
        key_mix(key_mix(key_mix(key, remainder.movers), position->colours[WHITE]), position->colours[BLACK]);
    for (enum kind kind = PAWN; kind < KING; kind++)
        key = key_mix(key,
                      position->kinds[kind] & (remainder.movers | position->colours[colour_other(colour)]));
    return key | 1;
}

/* One message asks many questions about a turn, so each thread keeps its dead ends from one search to the
 * next. */
static _Thread_local uint64_t *dead_ends;
static pthread_key_t freed_with_thread;

static void make_thread_key(void)
{
    pthread_key_create(&freed_with_thread, free);
}

static uint64_t *dead_end_slot(uint64_t key)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!dead_ends) {
        dead_ends = allocate(DEAD_END_SLOTS, sizeof *dead_ends);
        pthread_once(&once, make_thread_key);
        pthread_setspecific(freed_with_thread, dead_ends);
    }
    return &dead_ends[(key >> 1) % DEAD_END_SLOTS];
}

/* The pieces that might travel more than one square. All but a knight need an empty square to start with. */
static uint64_t far_travellers(const struct position *position, const struct terrain *terrain)
{
    uint64_t open = terrain->open, beside = shift_east(open) | shift_west(open);
    uint64_t straight = beside | open << 8 | open >> 8, diagonal = beside << 8 | beside >> 8;
    const uint64_t *kinds = position->kinds;
    return kinds[KNIGHT] | (kinds[PAWN] & straight & rank_squares(own_rank(terrain->colour, 1))) |
           ((kinds[ROOK] | kinds[QUEEN]) & straight) | ((kinds[BISHOP] | kinds[QUEEN]) & diagonal);
}

static uint64_t targets_counted_as(const struct travels *travels, unsigned counts)
{
    uint64_t targets = 0;
    for (; counts; counts &= counts - 1)
        targets |= travels->by_count[counts_least(counts)];
    return targets;
}

static bool last_piece_can_move(const struct position *position, struct turn_remainder remainder)
{
    struct terrain terrain = terrain_of(position);
    if (counts_least(remainder.totals) > 1) remainder.movers &= far_travellers(position, &terrain);
    for (enum kind kind = remainder.needs_king ? KING : PAWN; kind < KIND_COUNT; kind++) {
        for (uint64_t rest = remainder.movers & position->kinds[kind]; rest;) {
            int from = squares_pop(&rest);
            struct travels travels;
            travels_find(&travels, &terrain, kind, from, remainder_longest(remainder));
            uint64_t targets = targets_counted_as(&travels, remainder.totals);
            if (targets && legal_targets(position, &terrain, kind, from, targets)) return true;
        }
    }
    return false;
}

/* An upper bound on the counts that the last piece has, wherever the piece on `from` goes first. */
static unsigned counts_after_leaving(const struct position *position, struct turn_remainder remainder,
                                     int from)
{
    struct terrain terrain = terrain_of(position);
    /* En passant empties a second square. */
    if (terrain.en_passant) return counts_up_to(LONGEST_TRAVEL);
    terrain.open |= square_bit(from);
    unsigned counts = counts_up_to(1);
    for (uint64_t rest = remainder.movers & ~square_bit(from) & far_travellers(position, &terrain); rest;) {
        int other = squares_pop(&rest);
        struct travels travels;
        travels_find(&travels, &terrain, position_kind_at(position, other), other,
                     remainder_longest(remainder));
        counts |= travels_counts(&travels, travels.targets);
    }
    return counts;
}

static bool some_castling_finishes(struct turn_search *search, const struct position *position,
                                   struct turn_remainder remainder)
{
    for (uint64_t rest = find_castlings(position, remainder); rest;) {
        struct step move = step_move(position_king(position, position->to_move), squares_pop(&rest), '\0');
        if (search_can_finish_after(search, position, remainder, move, 1U << castling_count(move)))
            return true;
    }
    return false;
}

static bool promising_step_finishes(struct turn_search *search, const struct position *position,
                                    struct turn_remainder remainder)
{
    uint64_t piece = search->promising[remainder.pieces].from & remainder.movers;
    if (!piece) return false;
    int from = squares_first(piece);
    struct travels travels;
    uint64_t target = search->promising[remainder.pieces].to &
                      find_targets(&travels, position, position_kind_at(position, from), from,
                                   remainder_longest(remainder));
    return target &&
           search_can_finish_after(search, position, remainder, step_move(from, squares_first(target), '\0'),
                                   travels_counts(&travels, target));
}

/* What one other piece could do so that the king can then step. */
struct king_help {
    uint64_t landings; /* where it would stop the only attacker of a square */
    uint64_t leavers;  /* it stands on a square that is safe */
};

static struct king_help help_for_king(const struct position *position, int king)
{
    enum colour colour = position->to_move;
    if (position_en_passant_for(position, colour)) return (struct king_help){ALL_SQUARES, 0};
    struct king_help help = {0};
    for (uint64_t rest = king_attacks(king); rest;) {
        int to = squares_pop(&rest);
        uint64_t attackers = position_attackers(position, to, colour_other(colour),
                                                position_occupied(position) & ~square_bit(king));
        if (squares_count(attackers) == 1)
            help.landings |= squares_between(to, squares_first(attackers)) | attackers;
        else if (!attackers && squares_have(position->colours[colour], to))
            help.leavers |= square_bit(to);
        else if (!attackers)
            help.landings = ALL_SQUARES;
    }
    return help;
}

/* Every square from which a piece other than a knight might reach one of these. */
static uint64_t squares_within(uint64_t squares, int distance)
{
    for (; distance > 0; distance--) {
        squares |= shift_east(squares) | shift_west(squares);
        squares |= squares << 8 | squares >> 8;
    }
    return squares;
}

/* Most of a search for the king's turns ends here, so only the steps that could help are tried. */
static bool king_and_one_can_move(struct turn_search *search, const struct position *position,
                                  struct turn_remainder remainder)
{
    int king = position_king(position, position->to_move), longest = remainder_longest(remainder);
    struct king_help help = help_for_king(position, king);
    uint64_t anywhere = help.leavers | square_bit(king);
    uint64_t near = anywhere | position->kinds[KNIGHT] | squares_within(help.landings, longest);
    if (counts_least(remainder.totals) > 2) {
        struct terrain terrain = terrain_of(position);
        near &= far_travellers(position, &terrain) | square_bit(king);
    }
    for (uint64_t rest = remainder.movers & near; rest;) {
        int from = squares_pop(&rest);
        struct travels travels;
        uint64_t targets = find_targets(&travels, position, position_kind_at(position, from), from, longest);
        if (!squares_have(anywhere, from)) targets &= help.landings;
        if (from != king) targets &= targets_counted_as(&travels, remainder.totals >> 1);
        while (targets) {
            int to = squares_pop(&targets);
            unsigned counts = travels_counts(&travels, square_bit(to));
            if (search_can_finish_after(search, position, remainder, step_move(from, to, '\0'), counts))
                return true;
        }
    }
    return false;
}

static bool some_step_finishes(struct turn_search *search, const struct position *position,
                               struct turn_remainder remainder)
{
    bool best_case_checked = false;
    for (int i = 0; i < KIND_COUNT; i++) {
        /* A king that has to step is tried first: that leaves the usual, easier question. */
        enum kind kind = (enum kind)(remainder.needs_king ? (KING + i) % KIND_COUNT : i);
        for (uint64_t rest = remainder.movers & position->kinds[kind]; rest;) {
            int from = squares_pop(&rest);
            struct travels travels;
            uint64_t targets = find_targets(&travels, position, kind, from, remainder_longest(remainder));
            bool is_worth_bounding =
                best_case_checked && remainder.pieces == 2 && remainder_longest(remainder) > 1 && targets;
            unsigned possible = is_worth_bounding ? counts_after_leaving(position, remainder, from) : ~0U;
            while (targets) {
                int to = squares_pop(&targets);
                unsigned counts = travels_counts(&travels, square_bit(to));
                if (is_worth_bounding && !(counts_subtract(remainder.totals, counts) & possible)) continue;
                if (search_can_finish_after(search, position, remainder, step_move(from, to, '\0'), counts)) {
                    search->promising[remainder.pieces].from = square_bit(from);
                    search->promising[remainder.pieces].to = square_bit(to);
                    return true;
                }
                if (!best_case_checked && !could_finish_at_best(position, remainder)) return false;
                best_case_checked = true;
            }
        }
    }
    return some_castling_finishes(search, position, remainder);
}

bool search_can_finish(struct turn_search *search, const struct position *position,
                       struct turn_remainder remainder)
{
    if (remainder.pieces <= 0)
        return remainder.pieces == 0 && (remainder.totals & 1) && !remainder.needs_king;
    remainder.totals &= ~0U << remainder.pieces;
    if (!remainder.totals || squares_count(remainder.movers) < remainder.pieces) return false;
    if (remainder.pieces == 1) return last_piece_can_move(position, remainder);
    if (remainder.pieces == 2 && remainder.needs_king)
        return king_and_one_can_move(search, position, remainder);
    uint64_t key = dead_end_key(position, remainder);
    if (*dead_end_slot(key) == key) return false;
    if (promising_step_finishes(search, position, remainder) ||
        some_step_finishes(search, position, remainder))
        return true;
    *dead_end_slot(key) = key;
    return false;
}

bool search_can_finish_after(struct turn_search *search, const struct position *position,
                             struct turn_remainder remainder, struct step move, unsigned counts)
{
    bool castles = position_is_castling(position, move);
    if (castles && remainder.needs_king) return false;
    if (squares_have(position->kinds[KING], move.from)) remainder.needs_king = false;
    remainder.pieces -= castles ? 2 : 1;
    remainder.totals = counts_subtract(remainder.totals, counts);
    if (remainder.pieces <= 0) return search_can_finish(search, position, remainder);
    /* What a pawn promotes to cannot matter: it has moved, and it shields its king as any piece would. */
    struct position after = *position;
    position_move(&after, move);
    remainder.movers &= after.colours[position->to_move];
    return search_can_finish(search, &after, remainder);
}

uint64_t search_targets(struct turn_search *search, const struct position *position,
                        struct turn_remainder remainder, int from)
{
    enum kind kind = position_kind_at(position, from);
    struct travels travels;
    uint64_t targets = find_targets(&travels, position, kind, from, remainder_longest(remainder));
    uint64_t castlings = kind == KING ? find_castlings(position, remainder) : 0, finishing = 0;
    for (targets |= castlings; targets;) {
        struct step move = step_move(from, squares_pop(&targets), '\0');
        unsigned counts = squares_have(castlings, move.to) ? 1U << castling_count(move)
                                                           : travels_counts(&travels, square_bit(move.to));
        if (search_can_finish_after(search, position, remainder, move, counts))
            finishing |= square_bit(move.to);
    }
    return finishing;
}
