#include "adapters/discord/delivery.h"

#include <stdlib.h>

#include "adapters/discord/by_channel.h"
#include "adapters/discord/by_interaction.h"
#include "adapters/discord/snowflake.h"
#include "common/strings.h"

static void advance(void *context)
{
    struct errand *errand = context;
    if (errand->letter.page < errand->letter.pages.count) {
        if (!errand_belongs_with_interaction(errand) || !send_by_interaction(errand)) send_by_channel(errand);
    } else if (errand->wants_thread && errand->posted) {
        begin_thread(errand);
    } else {
        errand_finish(errand, DELIVERY_DONE, 0);
    }
}

/* Does without what the bot may not do, and has the message say so, rather than be refused. */
static void fit_permissions(struct errand *errand)
{
    const struct outgoing *message = errand->message;
    bool by_interaction = errand_belongs_with_interaction(errand);
    uint64_t held = by_interaction ? errand->answer->ticket.permissions
                                   : guilds_bot_permissions(&errand->bot->guilds, errand->place);
    uint64_t needed =
        by_interaction && !errand->is_private && message->game ? permissions_to_post(errand->place) : 0;
    if (message->picture.png.length || message->file.name) needed |= PERMIT_ATTACH;
    if (errand->wants_thread) needed |= PERMIT_CREATE_THREADS | PERMIT_SEND_IN_THREADS;
    errand->letter.lacking = needed & ~held;
    errand->letter.without_upload = errand->letter.lacking & PERMIT_ATTACH;
    if (errand->letter.lacking & (PERMIT_CREATE_THREADS | PERMIT_SEND_IN_THREADS))
        errand->wants_thread = false;
    if (!(held & PERMIT_HISTORY)) errand->reply_to = 0;
}

static void begin(struct errand *errand)
{
    const struct outgoing *message = errand->message;
    uint64_t community = snowflake_named(message->community), channel = snowflake_named(message->channel);
    errand->answer = answer_find(errand->bot, message->answer_token);
    errand->place =
        (struct place){community == channel ? 0 : community, channel, snowflake_named(message->thread)};
    errand->replaces = snowflake_named(message->replaces);
    errand->reply_to = errand->answer && same_text(message->reply_to, message->cause)
                           ? 0
                           : snowflake_named(message->reply_to);
    errand->is_private = message->is_private && errand->answer;
    errand->wants_thread =
        message->thread_name && errand->place.guild && !errand->place.thread && !errand->is_private;
    if (message->direct_to) address_directly(errand, snowflake_named(message->direct_to));
    fit_permissions(errand);
    letter_write(&errand->letter, errand->bot);
    advance(errand);
}

void deliveries_add(struct deliveries *deliveries, const struct outgoing *message)
{
    struct errand *errand = allocate(1, sizeof *errand);
    *errand = (struct errand){
        .bot = deliveries->bot, .advance = advance, .message = message, .letter = {.message = message}};
    TAILQ_INSERT_TAIL(&deliveries->errands, errand, link);
    if (deliveries->has_begun) begin(errand);
}

void deliveries_begin(struct deliveries *deliveries)
{
    deliveries->has_begun = true;
    for (struct errand *errand = TAILQ_FIRST(&deliveries->errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        begin(errand);
    }
}

struct deliveries *deliveries_new(struct bot *bot)
{
    struct deliveries *deliveries = allocate(1, sizeof *deliveries);
    deliveries->bot = bot;
    TAILQ_INIT(&deliveries->errands);
    return deliveries;
}

void deliveries_free(struct deliveries *deliveries)
{
    for (struct errand *errand = TAILQ_FIRST(&deliveries->errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        errand_free(errand);
    }
    table_free(&deliveries->direct_chats, free);
    free(deliveries);
}
