#include "daemon/host/people/rating_caps.h"

#include <math.h>

#include "common/moment.h"
#include "daemon/host/people/glicko.h"
#include "daemon/host/people/identity.h"
#include "storage/tables/rating_gains.h"

/* It takes all three to stop being a newcomer. */
enum { REGULARS_GAMES = 10, REGULARS_OPPONENTS = 3 };
#define REGULARS_AGE (7 * DAY)

bool opponent_is_newcomer(struct host *host, const struct rating *own, const char *opponent)
{
    struct rating theirs;
    if (!rating_find(host->db, own->community, own->variant, opponent, &theirs) ||
        tally_games(theirs.tally) < REGULARS_GAMES)
        return true;
    struct opponents_met met = opponents_met(host->db, &theirs);
    return met.count < REGULARS_OPPONENTS || host->date - met.since < REGULARS_AGE;
}

struct strength guest_strength(struct host *host, const struct rating *own, const struct rating *guest,
                               enum halves halves)
{
    struct rating here;
    if (rating_find(host->db, own->community, own->variant, guest->person.id, &here)) {
        rating_age(host, &here);
        return here.strength;
    }
    if (halves == HALVES_LOSS) return guest->strength;
    /* Anyone can arrange a rating in a community of their own. So a guest is believed to be stronger only as
     * far as they have shown it: each point that they took from this player opens a gap of two. */
    double lost = fmax(0, -rating_gain_from(host->db, own, identity_of(host, guest->person.id)));
    struct strength believed = guest->strength;
    believed.points = fmin(believed.points, fmax(NEWCOMER_STRENGTH.points, own->strength.points + 2 * lost));
    return believed;
}

double rating_grant(struct host *host, const struct rating *own, struct rating_claim claim)
{
    struct {
        struct identity from;
        double most, gained;
    } caps[] = {{identity_of(host, claim.opponent), MOST_FROM_ONE_OPPONENT, 0},
                {ALL_NEWCOMERS, MOST_FROM_NEWCOMERS, 0}};
    size_t count = claim.is_against_newcomer ? 2 : 1;
    double granted = claim.earned;
    for (size_t i = 0; i < count; i++) {
        caps[i].gained = rating_gain_from(host->db, own, caps[i].from) - claim.replaced;
        granted = fmin(granted, fmax(0, caps[i].most - caps[i].gained));
    }
    /* Over the years, points drift round a club until some pairs are at the cap. If only gains stopped there,
     * every rating in the club would sink. */
    granted = fmax(granted, fmin(0, -MOST_FROM_ONE_OPPONENT - caps[0].gained));
    /* The floor keeps anyone from saving up room by losing on purpose. */
    for (size_t i = 0; i < count; i++)
        rating_gain_store(host->db, own, caps[i].from, fmax(-caps[i].most, caps[i].gained + granted),
                          host->date);
    return granted;
}
