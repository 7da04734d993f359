#include "daemon/host/games/votes.h"

#include <inttypes.h>

#include "daemon/host/games/access.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/offers.h"
#include "daemon/record/turn_steps.h"

/* Two thirds, and of the last turn's voters too, so that a few cannot resign while the rest are asleep. */
int64_t motion_majority(const struct vote_tally *tally)
{
    return (2 * tally->recent_voters + 2) / 3;
}

static const char *steps_text(struct host *host, const struct turn_steps *steps)
{
    struct buffer text = {.arena = host_arena(host)};
    turn_steps_write(&text, steps);
    return buffer_text(&text);
}

const struct turn_steps *proposed_steps(struct host *host, const struct proposed_turn *proposal)
{
    struct turn_steps *steps = arena_allocate(host_arena(host), 1, sizeof *steps);
    if (!turn_steps_read(proposal->steps, steps)) steps->count = 0;
    return steps;
}

/* The crowd to act, as the one who asks for what it has decided. */
static struct actor crowd_actor(const struct game_row *game, const char *message, int64_t now)
{
    const struct game_seat *seat = &game->seats[game->to_act];
    return (struct actor){.person = seat->person, .venue = seat->venue, .message = message, .received = now};
}

static const struct vote_tally *tally_now(struct host *host, const struct game_row *game)
{
    struct vote_tally tally = poll_tally(host->db, poll_of(game), game->to_act);
    return arena_bytes(host_arena(host), &tally, sizeof tally);
}

static void add_events(struct host *host, struct host_events *events, struct host_result later)
{
    for (size_t i = 0; i < later.events.count; i++)
        host_add_event(host, events, later.events.items[i]);
}

static void carry_out_motion(struct host *host, struct host_events *events, struct loaded_game *loaded,
                             const struct vote_tally *tally, int64_t now)
{
    static struct host_result (*const acts[MOTION_COUNT])(struct host *, struct loaded_game *,
                                                          const struct actor *) = {
        [MOTION_RESIGN] = host_resign, [MOTION_DRAW] = host_offer_draw, [MOTION_ABORT] = host_abort};
    for (enum motion motion = MOTION_RESIGN; motion < MOTION_COUNT; motion++) {
        if (tally->motion_votes[motion] == 0 || tally->motion_votes[motion] < motion_majority(tally))
            continue;
        struct actor crowd = crowd_actor(&loaded->game, NULL, now);
        game_add_event(host, events, loaded,
                       (struct game_event){.type = MOTION_CARRIED, .tally = tally, .amount = motion});
        poll_drop_motions(host->db, poll_of(&loaded->game));
        add_events(host, events, acts[motion](host, loaded, &crowd));
    }
}

static void record_tally(struct host *host, struct game_row *game, const struct vote_tally *tally)
{
    struct buffer text = {.arena = host_arena(host)}, line = text;
    int64_t others = tally->turn_votes;
    for (const struct proposed_turn *it = tally->leaders; it < tally->leaders + tally->leader_count; it++) {
        buffer_format(&text, "%s%" PRId64 " %s", text.length ? ", " : "", it->votes, it->steps);
        others -= it->votes;
    }
    if (others > 0) buffer_format(&text, ", %" PRId64 " other", others);
    record_write_note(&line, "votes", text.data);
    record_append(host->db, game, buffer_text(&line), NULL);
}

static void play_leader(struct host *host, struct host_events *events, struct loaded_game *loaded,
                        const struct vote_tally *tally, int64_t now)
{
    struct game_row *game = &loaded->game;
    const struct proposed_turn *winner = &tally->leaders[0];
    const struct turn_steps *steps = proposed_steps(host, winner);
    if (!turn_steps_finish_turn(&loaded->state, steps)) {
        db_refuse(host->db, "game %" PRId64 " has a proposed turn that cannot be played", game->number);
        return;
    }
    game_add_event(host, events, loaded, (struct game_event){.type = VOTE_CLOSED, .tally = tally});
    poll_close(host->db, poll_of(game), game->to_act, winner->number);
    record_tally(host, game, tally);
    /* The next roll is drawn from the first proposal, so no later vote can change it. */
    struct actor crowd = crowd_actor(game, winner->message, now);
    add_events(host, events, game_play(host, loaded, steps, &crowd));
}

/* Does what the votes decide. False if the crowd is still to act. The events have had their follow-ups. */
static bool decide(struct host *host, struct host_events *events, struct loaded_game *loaded, int64_t now)
{
    const struct vote_tally *tally = tally_now(host, &loaded->game);
    loaded_game_drop_draft(loaded);
    carry_out_motion(host, events, loaded, tally, now);
    if (!game_is_open(&loaded->game)) return true;
    if (tally->leader_count > 0) play_leader(host, events, loaded, tally, now);
    return tally->leader_count > 0;
}

static struct host_result result_of(struct host *host, struct host_events events)
{
    return db_trouble(host->db) == DB_FINE ? (struct host_result){.events = events} : NOT_REFUSED;
}

struct host_result vote_close_window(struct host *host, struct loaded_game *loaded, int64_t now)
{
    struct host_events events = {0};
    if (!decide(host, &events, loaded, now)) {
        wait_extend_vote(&loaded->game);
        add_events(host, &events,
                   game_save_with_event(host, loaded, (struct game_event){.type = VOTE_EXTENDED}));
    }
    return result_of(host, events);
}

/* The timer rings a little after its moment, and what was sent in between is late all the same. */
static struct host_result check_in_time(struct host *host, struct loaded_game *loaded,
                                        const struct actor *actor)
{
    const struct game_row *game = &loaded->game;
    int64_t sent = request_counts_from(actor);
    bool was_for_last_turn = !game->is_prompt_shown && actor->received < game->began;
    bool has_closed =
        vote_window_is_open(game) && sent > vote_window_end(game) && tally_now(host, game)->turn_votes > 0;
    if (was_for_last_turn || has_closed) return game_refuse(host, loaded, REFUSED_VOTE_LATE);
    struct actor crowd = crowd_actor(game, NULL, sent);
    return host_check_deadline(host, loaded, &crowd);
}

static struct voter voter_for(struct host *host, const struct loaded_game *loaded, const struct actor *actor)
{
    return voter_of(host->db, poll_of(&loaded->game), actor->person);
}

static struct host_result cast(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                               struct voter voter, struct game_event event)
{
    struct host_events events = {0};
    const struct game_row *game = &loaded->game;
    voter.has_side |= voter.choice || voter.motion;
    voter.side = game->to_act;
    voter.draft = NULL;
    voter_store(host->db, poll_of(game), &voter);
    loaded_game_drop_draft(loaded);
    if (vote_window_is_open(game) || !decide(host, &events, loaded, request_counts_from(actor))) {
        event.by = actor->person;
        game_add_event(host, &events, loaded, event);
    }
    return result_of(host, events);
}

static struct host_result choose(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                 struct voter voter, struct proposed_turn proposal)
{
    voter.choice = proposal.number;
    return cast(host, loaded, actor, voter,
                (struct game_event){.type = VOTE_CAST,
                                    .amount = proposal.number,
                                    .steps = proposed_steps(host, &proposal),
                                    .is_new_proposal = proposal.message == actor->message});
}

struct host_result vote_for_steps(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                  const struct turn_steps *steps)
{
    struct host_result result = check_in_time(host, loaded, actor);
    if (host_refused(result)) return result;
    struct poll poll = poll_of(&loaded->game);
    struct voter voter = voter_for(host, loaded, actor);
    const char *text = steps_text(host, steps);
    struct proposed_turn proposal = proposed_turn_with_steps(host->db, poll, text);
    if (!proposal.number) {
        if (voter.proposals_made++ >= MOST_PROPOSALS_EACH)
            return game_refuse_with(host, (struct game_refusal){.code = REFUSED_TOO_MANY_PROPOSALS,
                                                                .loaded = loaded,
                                                                .amount = MOST_PROPOSALS_EACH});
        proposal = (struct proposed_turn){proposed_turn_add(host->db, poll, text, actor->message), text,
                                          actor->message, 0};
    }
    return choose(host, loaded, actor, voter, proposal);
}

struct host_result voter_save_draft(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct host_events events = {0};
    struct voter voter = voter_for(host, loaded, actor);
    voter.draft = loaded_game_draft_text(host, loaded);
    voter_store(host->db, poll_of(&loaded->game), &voter);
    game_add_event(host, &events, loaded,
                   (struct game_event){.type = DRAFT_CHANGED, .seat = loaded->game.to_act});
    return host_finish(host, &events);
}

static struct host_result admit_voter(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_OWN_TURN | NEED_VOTER | FOR_VOTERS_TOO);
    return host_refused(result) ? result : check_in_time(host, loaded, actor);
}

struct host_result host_vote(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                             int64_t number)
{
    struct host_result result = admit_voter(host, loaded, actor);
    if (host_refused(result)) return result;
    struct proposed_turn proposal = proposed_turn_numbered(host->db, poll_of(&loaded->game), number);
    if (!proposal.number) return game_refuse(host, loaded, REFUSED_NO_SUCH_PROPOSAL);
    return choose(host, loaded, actor, voter_for(host, loaded, actor), proposal);
}

struct host_result host_vote_on_motion(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor, enum motion motion)
{
    struct host_result result = admit_voter(host, loaded, actor);
    if (!host_refused(result) && motion == MOTION_DRAW)
        result = draw_check(host, loaded, loaded->game.to_act);
    if (host_refused(result)) return result;
    struct voter voter = voter_for(host, loaded, actor);
    voter.motion = motion;
    return cast(host, loaded, actor, voter, (struct game_event){.type = MOTION_BACKED, .amount = motion});
}

struct host_result host_withdraw_vote(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor)
{
    struct host_result result = admit_voter(host, loaded, actor);
    if (host_refused(result)) return result;
    struct voter voter = voter_for(host, loaded, actor);
    voter.choice = 0;
    voter.motion = MOTION_NONE;
    return cast(host, loaded, actor, voter, (struct game_event){.type = VOTE_CAST});
}
