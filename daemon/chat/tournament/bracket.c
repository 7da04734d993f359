#include "daemon/chat/tournament/tables.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/render/drawing.h"
#include "daemon/tournament/knockout.h"
#include "daemon/tournament/match.h"

/* What decided it is shown, and no game that a correction has made needless. */
static const char *score_in(const struct contest *contest, const struct match *match, int entrant)
{
    int halves = 0;
    for (const struct fixture *game = match->first; game <= match->last; game++) {
        if (game->round != match->first->round || game->board != match->first->board) continue;
        if (fixture_is_forfeit(game)) return match->winner == entrant ? NULL : "forfeit";
        if (fixture_winner(game) != NOBODY)
            return halves_text(contest, halves + (match->winner == entrant) * HALVES_PER_WIN);
        halves += game->result == FIXTURE_DRAWN;
    }
    return match->winner == entrant ? "by lot" : NULL;
}

/* Whoever came from the upper line is drawn above, whatever their colour. */
static int upper_of(const struct event *event, struct seeding seeding, int round, int board)
{
    return round == 1 ? seeding.entrant_at[knockout_seed_on_line(event->entrant_count, 2 * board - 2)]
                      : match_on_board(event, round - 1, 2 * board - 1).winner;
}

static struct drawn_match drawn(const struct contest *contest, struct seeding seeding, int round, int board)
{
    const struct event *event = &contest->event;
    struct match match = match_on_board(event, round, board);
    struct drawn_match drawn = {0};
    if (!match.first) return drawn;
    bool white_is_upper = match.first->white == upper_of(event, seeding, round, board);
    for (int side = 0; side < 2; side++) {
        int entrant = (side == 0) == white_is_upper ? match.first->white : match.first->black;
        if (entrant == NOBODY) continue;
        drawn.names[side] = event_entrant(event, entrant)->name;
        if (match.first->black != NOBODY) drawn.scores[side] = score_in(contest, &match, entrant);
        if (match.winner == entrant) drawn.winner = side + 1;
    }
    return drawn;
}

void draw_bracket(struct message_builder *builder, const struct contest *contest, enum theme theme)
{
    const struct event *event = &contest->event;
    struct seeding seeding = event_seeding(event);
    struct drawn_match *matches = arena_allocate(event->arena, (size_t)1 << event->rounds, sizeof *matches),
                       *next = matches;
    for (int round = 1; round <= event->rounds; round++)
        for (int board = 1; board <= matches_in_round(event, round); board++)
            *next++ = drawn(contest, seeding, round, board);
    const char *subtitle =
        arena_format(event->arena, "%s, %d players", contest->variant->title, event->entrant_count);
    drawing_add_bracket(&builder->drawing,
                        &(struct drawn_bracket){contest->it.name, subtitle, (size_t)event->rounds, matches},
                        theme);
}
