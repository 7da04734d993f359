/* `boards 4` in `tournament create` and `team match`. */
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/tournament/teams.h"

static enum taken take_boards(struct request *request, struct tournament_terms *terms)
{
    struct arena *arena = host_arena(request->host);
    struct request ahead = *request;
    int64_t typed;
    int boards = 0;
    /* "4 boards" is as good as "boards 4". */
    if (take_integer(&ahead, 0, INT64_MAX, &typed) && take_one_of(&ahead, CHOICES("boards", "board")))
        request->rest = arena_format(arena, "boards %s %s", peek_word(request), ahead.rest);
    if (!take_count(request, "boards", 1, MOST_BOARDS, &boards)) return TAKEN_AMISS;
    if (boards == 0) return NOT_THERE;
    option_set_number(arena, &terms->options, OPTION_BOARDS, boards);
    return TAKEN;
}

/* Otherwise a round robin's smallest team would set the boards for all. */
static bool finish_boards(struct request *request, struct tournament_terms *terms)
{
    bool is_set = option_text(terms->options, OPTION_BOARDS) != NULL;
    if (!terms->format->most_teams)
        return !is_set || refuse(request, WORDS("`boards` is for a tournament of teams. See <help teams>."));
    if (!is_set && !is_team_match(terms->format))
        option_set_number(host_arena(request->host), &terms->options, OPTION_BOARDS, USUAL_BOARDS);
    return true;
}

const struct term_reader team_terms[] = {{take_boards, finish_boards}, {0}};
