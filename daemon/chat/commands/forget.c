/* `forget`: it cannot be undone, so it counts only from someone who has just been told what it does.
 * Otherwise anyone who tapped another person's button would lose their own things. */
#include <inttypes.h>

#include "common/moment.h"
#include "common/strings.h"
#include "daemon/chat/commands.h"
#include "daemon/host/people/preferences.h"
#include "storage/tables/armies.h"
#include "storage/tables/people.h"
#include "storage/tables/ratings.h"
#include "storage/tables/tournaments.h"

#define WARNED_AT "forget-warned" /* a preference: the reading of the person's network's clock */
#define WARNING_LASTS HOUR

#define WHAT_STAYS                                                                                           \
    "Game records that are already signed keep your id, and files already sent stay as they are."

static bool has_been_warned(const struct request *request)
{
    const char *kept = chosen_by(request->host, request->sender.id, WARNED_AT);
    int64_t warned;
    return kept && read_integer(kept, 0, INT64_MAX, &warned) && request->received - warned <= WARNING_LASTS;
}

static void add_open_games(const struct request *request, struct message_builder *builder)
{
    size_t open = seat_summaries_of(request->host->db, request->sender.id, NULL).count;
    if (open > 0)
        message_add_line(
            builder,
            "You have %zu open game%s, which will go on without your name until you play there again. "
            "See {games}.",
            open, plural((int64_t)open));
}

static void warn(const struct request *request)
{
    struct db *db = request->host->db;
    preference_store(db, request->sender.id, WARNED_AT,
                     arena_format(db_arena(db), "%" PRId64, request->received));
    size_t armies = armies_of(db, request->sender.id).count,
           ratings = ratings_of(db, request->sender.id, NULL).count;

    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "%p, this removes your settings", &request->sender);
    if (armies > 0) styled_add(&builder->text, ", your %zu arm%s", armies, armies == 1 ? "y" : "ies");
    if (ratings > 0) styled_add(&builder->text, ", your %zu rating%s", ratings, plural((int64_t)ratings));
    styled_add(&builder->text, " and your name from every game, in all communities. *It cannot be undone.*");
    message_add_line(builder, WHAT_STAYS);
    add_open_games(request, builder);
    message_add_line(builder, "To go ahead, send {forget confirm} within an hour.");
    message_add_button(builder, ACTION_DANGER, "Forget me", "forget confirm");
    answer_with(request, builder);
}

static void forget(struct request *request)
{
    bool confirms = take_one_of(request, CHOICES("confirm", "yes"));
    if (!expect_end(request)) return;
    if (!confirms || !has_been_warned(request)) {
        warn(request);
        return;
    }
    struct db *db = request->host->db;
    preferences_forget(db, request->sender.id);
    armies_forget(db, request->sender.id);
    ratings_forget(db, request->sender.id);
    games_forget_name(db, request->sender.id);
    tournaments_forget_name(db, request->sender.id);
    answer_privately(request, "Your settings, armies, ratings and names are forgotten. " WHAT_STAYS);
}

const struct command forget_commands[] = {
    {
        .spec = {"forget", "player forget", "Remove your settings, armies, ratings and names", NULL},
        .usage = "[confirm]",
        .detail = "It asks first. " WHAT_STAYS,
        .aliases = "forget me",
        .topic = TOPIC_PERSONAL,
        .run = forget,
    },
    {.spec.name = NULL},
};
