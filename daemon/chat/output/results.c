#include "daemon/chat/output/results.h"

#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/community_news.h"
#include "daemon/chat/output/hints.h"
#include "daemon/chat/output/offers.h"
#include "daemon/chat/output/official_clocks.h"
#include "daemon/chat/output/reminders.h"
#include "daemon/chat/output/restored.h"
#include "daemon/chat/output/reviews.h"
#include "daemon/chat/output/team_news.h"
#include "daemon/chat/output/tournament_announcements.h"
#include "daemon/chat/output/vacations.h"
#include "daemon/chat/output/votes.h"

static void announce_game_event(struct announcement *announcement, const struct game_event *event)
{
    struct host *host = announcement->host;
    const struct origin *origin = announcement->origin;
    switch (event->type) {
    case GAME_BEGAN:
    case VOTE_CLOSED:
    case TURN_PLAYED:
    case TURN_TAKEN_BACK:
    case HOUSE_ABILITY_USED:
    case TURN_AWAITED:
    case GAME_ENDED: announce_play(announcement, event); break;
    case GAME_RESTORED: announce_restored(host, event); break;
    case CLOCKS_PAUSED:
    case CLOCKS_RESUMED:
    case TIME_ADDED: announce_official_clocks(host, event, origin); break;
    case CHALLENGE_MADE: announce_challenge_made(host, event, origin); break;
    case CHALLENGE_ACCEPTED: announce_challenge_accepted(host, event, origin); break;
    case CHALLENGE_CLOSED: announce_challenge_closed(host, event, origin); break;
    case CHALLENGE_UNANSWERED: announce_challenge_unanswered(host, event); break;
    case PLAYER_READY: announce_player_ready(host, event, origin); break;
    case OFFER_MADE: announce_offer_made(host, event, origin); break;
    case OFFER_DECLINED: announce_offer_declined(host, event, origin); break;
    case OFFER_WITHDRAWN: announce_offer_withdrawn(host, event, origin); break;
    case RULING_PROPOSED: announce_ruling_proposed(host, event, origin); break;
    case VOTE_CAST:
    case MOTION_BACKED: announce_vote(host, event, origin); break;
    case MOTION_CARRIED: announce_motion_carried(host, event, origin); break;
    case VOTE_EXTENDED: announce_vote_extended(host, event); break;
    case HINT_FOUND: announce_hint(host, event); break;
    case REVIEW_BEGUN:
    case REVIEW_MADE:
    case REVIEW_WITHHELD:
    case REVIEW_FAILED: announce_review(host, event); break;
    case READY_OVERDUE: announce_ready_overdue(host, event); break;
    case MODERATOR_AWAITED: announce_moderator_awaited(host, event, origin); break;
    case GAME_IDLE: announce_game_idle(host, event); break;
    case TURNS_OVERDUE: announce_turns_overdue(host, event); break;
    case VACATION_CHANGED: announce_vacation(host, event, origin); break;
    case DRAFT_CHANGED: break; /* the command that changed it shows it */
    }
}

void announce_events(struct host *host, struct host_events events, const struct origin *origin)
{
    struct announcement announcement = {.host = host, .origin = origin};
    for (const struct host_event *it = events.items; it < events.items + events.count; it++) {
        if (it->tournament) {
            announce_tournament_event(host, it->tournament, origin);
        } else if (it->team) {
            announce_team_event(host, it->team, origin);
        } else if (it->community) {
            announce_community_event(host, it->community, origin);
        } else if (it->game->cause) {
            struct message_builder *why =
                why_tournament_ended_game(host, it->game->cause, it->game->loaded->game.number);
            announce_play(&(struct announcement){.host = host, .builder = why}, it->game);
        } else {
            announce_game_event(&announcement, it->game);
        }
    }
}
