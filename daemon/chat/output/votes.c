#include "daemon/chat/output/votes.h"

#include <inttypes.h>

#include "adapters/limits.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/network_extras.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/votes.h"
#include "daemon/text/narration/step_lists.h"
#include "storage/tables/conversations.h"
#include "storage/tables/schedule.h"

#define SHORTEST_TALLY_WAIT (3 * SECOND)
#define LONGEST_TALLY_WAIT (10 * MINUTE)
/* Discord takes answers to a press for 15 minutes. The rest is to spare, for an outage or a pause. */
#define PRESS_KEPT (5 * MINUTE)

enum { SMALL_CROWD = 10, TALLIES_A_WINDOW = 4, MOST_NAMED = 3, MOST_ARROWS = 3, BEST_VOTERS = 3 };

static const struct motion_words {
    const char *keyword, *label, *backed, *standing, *carried;
} motions[MOTION_COUNT] = {
    [MOTION_NONE] = {.backed = TEMPLATE("{voter} votes to play on.")},
    [MOTION_RESIGN] = {"resign", UNWORDED_IN("button", "Vote to resign"),
                       TEMPLATE("{voter} votes to resign."),
                       TEMPLATE("To resign: {votes} of the {needed} needed."),
                       TEMPLATE("{crowd} has voted to resign, with {votes} of {voters} in favour.")},
    [MOTION_DRAW] = {"draw", UNWORDED_IN("button", "Vote for a draw"), TEMPLATE("{voter} votes for a draw."),
                     TEMPLATE("For a draw: {votes} of the {needed} needed."),
                     TEMPLATE("{crowd} has voted for a draw, with {votes} of {voters} in favour.")},
    [MOTION_ABORT] = {"abort", UNWORDED_IN("button", "Vote to abort"), TEMPLATE("{voter} votes to abort."),
                      TEMPLATE("To abort: {votes} of the {needed} needed."),
                      TEMPLATE("{crowd} has voted to abort, with {votes} of {voters} in favour.")},
};

static const struct game_seat *crowd_to_act(const struct game_row *game)
{
    return &game->seats[game->to_act];
}

static const char *sans_of(struct host *host, const struct loaded_game *loaded,
                           const struct turn_steps *steps)
{
    struct buffer sans = {.arena = host_arena(host)};
    add_sans(&sans, loaded->state, steps->items, steps->count);
    return buffer_text(&sans);
}

void add_voting_terms(struct buffer *text, const struct game_row *game)
{
    if (!game->vote_window) return;
    say_line(text, WORDS("🗳 Vote chess: the channel has {duration} to vote on each turn.",
                         DURATION("duration", game->vote_window)));
    if (seat_votes(game, SEAT_A) && seat_votes(game, SEAT_B) && !game_has_two_channels(game))
        say(text,
            WORDS("Your first vote puts you on that side for the whole game, so some of you should wait "
                  "for the second turn."));
}

static void add_time_to_vote(struct host *host, struct buffer *text, const struct game_row *game)
{
    if (wait_is_stopped(game)) return;
    if (!vote_window_is_open(game)) {
        say(text, WORDS("The first vote is played at once."));
        return;
    }
    /* Until its prompt has been shown, the window has not begun. */
    int64_t left = game->is_prompt_shown ? vote_window_end(game) - wait_clock(host, game) : game->vote_window;
    left = left < SECOND ? SECOND : left - left % SECOND;
    say(text, WORDS("Voting closes in {duration}.", DURATION("duration", left)));
}

void add_how_to_vote(struct host *host, struct buffer *text, const struct game_row *game)
{
    say_line(text, WORDS("🗳 {crowd} votes on this turn.", PERSON("crowd", &crowd_to_act(game)->person)));
    add_time_to_vote(host, text, game);
    say_typing(
        text,
        WORDS_FROM(game->vote_window > LONGEST_LIVE_WINDOW
                       ? TEMPLATE("To vote, reply to this message with a turn, or use <vote #{game} MOVE>.")
                       : TEMPLATE("To vote, type a turn, or use <vote #{game} MOVE>."),
                   NUMBER("game", game->number)));
}

static void add_leader(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                       const struct proposed_turn *proposal)
{
    const struct game_row *game = &loaded->game;
    const char *sans = sans_of(host, loaded, proposed_steps(host, proposal));
    say_line(&builder->text,
             PLURAL("({number}) `{turn}`: {count} vote", "({number}) `{turn}`: {count} votes",
                    proposal->votes, NUMBER("number", proposal->number), STYLED("turn", sans)));
    struct voter_scores voters = {0};
    if (proposal->votes <= MOST_NAMED) voters = voters_for(host->db, poll_of(game), proposal->number);
    for (size_t i = 0; i < voters.count; i++) {
        buffer_add_text(&builder->text, i ? ", " : " · ");
        styled_add_person(&builder->text, &voters.items[i].person, false);
    }
    message_add_action(
        builder,
        &(struct action){.label = sans,
                         .command = arena_format(host_arena(host), "vote #%" PRId64 " ^%" PRId64 " %" PRId64,
                                                 game->number, game->revision, proposal->number),
                         .style = ACTION_MAIN});
}

static void add_motions(struct message_builder *builder, const struct game_row *game,
                        const struct vote_tally *tally)
{
    for (enum motion motion = MOTION_RESIGN; motion < MOTION_COUNT; motion++) {
        if (tally->motion_votes[motion] == 0) continue;
        say_line(&builder->text,
                 WORDS_FROM(motions[motion].standing, NUMBER("votes", tally->motion_votes[motion]),
                            NUMBER("needed", motion_majority(tally))));
        message_add_action(
            builder,
            &(struct action){.label = motions[motion].label,
                             .command = arena_format(builder->text.arena, "vote #%" PRId64 " ^%" PRId64 " %s",
                                                     game->number, game->revision, motions[motion].keyword)});
    }
}

static struct scene *scene_of_tally(struct host *host, const struct loaded_game *loaded,
                                    const struct vote_tally *tally)
{
    struct scene *scene = scene_of_draft(host, loaded, 0);
    if (tally->leader_count > 0) scene->trace_count = 0;
    /* The leader is drawn last, and so on top. */
    for (size_t i = tally->leader_count < MOST_ARROWS ? tally->leader_count : MOST_ARROWS; i-- > 0;) {
        const struct turn_steps *steps = proposed_steps(host, &tally->leaders[i]);
        struct rule_events *happened = arena_allocate(host_arena(host), 1, sizeof *happened);
        struct game_state state = loaded->state;
        for (size_t j = 0; j < steps->count; j++)
            game_step_unchecked(&state, steps->items[j], NULL, happened);
        scene_add_proposal(scene, happened, i == 0);
    }
    return scene;
}

struct message_builder *tally_message(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct vote_tally tally = poll_tally(host->db, poll_of(game), game->to_act);
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text, PLURAL("🗳 {crowd} has {count} vote for a turn in game #{game}.",
                               "🗳 {crowd} has {count} votes for a turn in game #{game}.", tally.turn_votes,
                               PERSON("crowd", &crowd_to_act(game)->person), NUMBER("game", game->number)));
    add_time_to_vote(host, &builder->text, game);
    for (size_t i = 0; i < tally.leader_count; i++)
        add_leader(host, builder, loaded, &tally.leaders[i]);
    add_motions(builder, game, &tally);
    if (tally.leader_count > 0)
        say_typing_line(&builder->text,
                        WORDS("Back one by its number, as in <vote #{game} {number}>, or propose another.",
                              NUMBER("game", game->number), NUMBER("number", tally.leaders[0].number)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Propose a turn"),
                       "pick #%" PRId64 " ^%" PRId64, game->number, game->revision);
    message_set_scene(host, builder, scene_of_tally(host, loaded, &tally), NULL,
                      crowd_to_act(game)->venue.channel);
    builder->revision = game->revision;
    return builder;
}

void announce_tally(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (!game_is_put_to_vote(game)) return;
    struct message_builder *builder = tally_message(host, loaded);
    /* It is the crowd's draft, and its slot is cleared as a draft's is. */
    builder->slot = draft_slot(host, game->number, game->revision);
    builder->most_urgency = URGENCY_ANSWER;
    if (channel_avoids_captions(host->db, crowd_to_act(game)->venue.channel)) {
        /* Apart, the picture and the words can each be edited. */
        struct message_builder *picture = message_new(host, game->number);
        picture->drawing = builder->drawing;
        picture->look = builder->look;
        picture->slot = arena_format(host_arena(host), "%s board", builder->slot);
        picture->revision = builder->revision;
        picture->most_urgency = builder->most_urgency;
        send_to_seat(host, picture, game, game->to_act, NULL);
        builder->drawing = (struct buffer){.arena = host_arena(host)};
    }
    send_to_seat(host, builder, game, game->to_act, NULL);
}

/* A few voters soon see that they were heard. A large crowd's tally changes a few times in a window. */
static void schedule_tally(struct host *host, const struct game_row *game)
{
    if (timer_exists(host->db, TALLY_TIMER, game->number)) return;
    bool is_small = poll_tally(host->db, poll_of(game), game->to_act).turn_votes <= SMALL_CROWD;
    int64_t wait = game->vote_window / TALLIES_A_WINDOW;
    if (is_small || wait < SHORTEST_TALLY_WAIT) wait = SHORTEST_TALLY_WAIT;
    if (wait > LONGEST_TALLY_WAIT) wait = LONGEST_TALLY_WAIT;
    timer_set(host->db, &(struct timer){TALLY_TIMER, game->number, WALL_CLOCK, host->date + wait});
}

static const char *vote_template(const struct game_event *event)
{
    if (event->type == MOTION_BACKED) return motions[event->amount].backed;
    if (!event->steps) return TEMPLATE("{voter} takes back their vote.");
    return event->is_new_proposal ? TEMPLATE("{voter} proposes ({number}) `{turn}`.")
                                  : TEMPLATE("{voter} votes for ({number}) `{turn}`.");
}

static struct memo_key press_key(const struct game_row *game, const char *press)
{
    return (struct memo_key){crowd_to_act(game)->person.id, press, MEMO_PROPOSAL_PRESS};
}

/* A roll may be drawn from a press that makes a proposal, and only a public answer shows its id to whoever
 * checks the dice. If the vote will close while the press can still be answered, this keeps it until then, so
 * that only the winner costs a message. */
static bool keep_press(struct host *host, const struct game_row *game, const struct origin *origin)
{
    int64_t left = game->is_prompt_shown ? vote_window_end(game) - wait_clock(host, game) : game->vote_window;
    if (!origin->token || left > PRESS_KEPT) return false;
    struct buffer detail = {.arena = host_arena(host)};
    origin_pack(&detail, origin);
    memo_store(host->db, press_key(game, origin->message),
               (struct memo){.detail = buffer_bytes(&detail), .date = host->date});
    return true;
}

static void show_winning_press(struct host *host, const struct loaded_game *loaded,
                               const struct proposed_turn *winner)
{
    struct memo memo;
    if (!memo_find(host->db, press_key(&loaded->game, winner->message), &memo)) return;
    struct origin origin = origin_unpack(&(struct unpacker){.rest = memo.detail});
    struct message_builder *builder = message_new(host, loaded->game.number);
    say(&builder->text, WORDS("🎲 The next roll is drawn from this, the first proposal of `{turn}`.",
                              STYLED("turn", sans_of(host, loaded, proposed_steps(host, winner)))));
    builder->purpose = PURPOSE_PRESS;
    send_answer(host, builder, &origin);
}

void announce_vote(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    schedule_tally(host, game);
    /* Where an answer would cost the channel a message, the tally is the answer. */
    if (!origin || (!origin->token && network_limits(origin->venue.channel)->rate.burst > 0)) return;

    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS_FROM(vote_template(event), PERSON("voter", &event->by), NUMBER("number", event->amount),
                   STYLED("turn", event->steps ? sans_of(host, loaded, event->steps) : "")));
    builder->is_private =
        !event->is_new_proposal || loaded->variant->dice == 0 || keep_press(host, game, origin);
    if (builder->is_private)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Change my vote"),
                           "pick #%" PRId64 " ^%" PRId64, game->number, game->revision);
    send_answer(host, builder, origin);
}

void announce_motion_carried(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS_FROM(motions[event->amount].carried, PERSON("crowd", &crowd_to_act(game)->person),
                   NUMBER("votes", event->tally->motion_votes[event->amount]),
                   NUMBER("voters", event->tally->recent_voters)));
    send_to_seat(host, builder, game, game->to_act, origin);
}

void announce_vote_extended(struct host *host, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text, WORDS("🗳 {crowd} has chosen no turn yet in game #{game}.",
                              PERSON("crowd", &crowd_to_act(game)->person), NUMBER("game", game->number)));
    add_time_to_vote(host, &builder->text, game);
    if (!vote_window_is_open(game) && wait_is_timed(game)) {
        struct buffer left = {.arena = host_arena(host)};
        add_time_left(host, &left, game, game->to_act);
        say(&builder->text,
            WORDS("Its clock is running: {time_left}", STYLED("time_left", buffer_text(&left))));
    }
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Propose a turn"),
                       "pick #%" PRId64 " ^%" PRId64, game->number, game->revision);
    send_to_seat(host, builder, game, game->to_act, NULL);
}

void add_vote_result(struct host *host, struct buffer *text, const struct game_event *event)
{
    const struct vote_tally *tally = event->tally;
    const struct proposed_turn *winner = &tally->leaders[0];
    timer_cancel(host->db, TALLY_TIMER, event->loaded->game.number);
    show_winning_press(host, event->loaded, winner);
    say_line(text, PLURAL("🗳 `{turn}` won, with {votes} of {count} vote.",
                          "🗳 `{turn}` won, with {votes} of {count} votes.", tally->turn_votes,
                          STYLED("turn", sans_of(host, event->loaded, proposed_steps(host, winner))),
                          NUMBER("votes", winner->votes)));
    if (tally->leader_count > 1 && tally->leaders[1].votes == winner->votes)
        say(text, WORDS("The tie went to the earlier proposal."));
}

static void add_best_of_side(struct host *host, struct buffer *text, const struct game_row *game,
                             enum seat side)
{
    if (!seat_votes(game, side)) return;
    struct voter_scores best = voters_most_followed(host->db, game->number, side, BEST_VOTERS);
    struct buffer list = {.arena = host_arena(host)};
    for (const struct voter_score *it = best.items; it < best.items + best.count; it++)
        list_add(&list,
                 WORDS_IN("a voter's score", "{voter} ({agreed} of {turns})", PERSON("voter", &it->person),
                          NUMBER("agreed", it->agreed), NUMBER("turns", it->turns)));
    if (best.count > 0)
        say_line(text, WORDS("🏅 Most often chose the turn that {crowd} played: {voters}.",
                             PERSON("crowd", &game->seats[side].person), SERIES("voters", &list)));
}

void add_best_voters(struct host *host, struct buffer *text, const struct game_row *game)
{
    for (enum seat side = SEAT_A; side <= SEAT_B && !game_has_two_channels(game); side++)
        add_best_of_side(host, text, game, side);
}

void send_best_voters(struct host *host, const struct game_row *game)
{
    for (enum seat side = SEAT_A; side <= SEAT_B && game_has_two_channels(game); side++) {
        struct message_builder *builder = message_new(host, game->number);
        add_best_of_side(host, &builder->text, game, side);
        if (builder->text.length > 0) send_to_seat(host, builder, game, side, NULL);
    }
}
