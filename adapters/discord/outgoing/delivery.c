#include "adapters/discord/outgoing/delivery.h"

#include <stdlib.h>

#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/history_catch_up.h"
#include "adapters/discord/outgoing/by_channel.h"
#include "adapters/discord/outgoing/by_interaction.h"
#include "adapters/discord/outgoing/late_ping.h"
#include "common/crash_guard.h"
#include "common/strings.h"

static void advance(void *context)
{
    struct send_job *job = context;
    struct crash_guard guard;
    crash_guard_enter_number(&guard, GUARD_REPLY, job->message->number);
    if (job->ping.notified_count) {
        send_late_ping(job);
    } else if (job->content.page < job->content.pages.count) {
        if (!send_job_belongs_with_interaction(job) || !send_by_interaction(job)) send_by_channel(job);
    } else if (job->wants_thread && job->posted) {
        begin_thread(job);
    } else {
        send_job_finish(job, DELIVERY_DONE, 0);
    }
    crash_guard_leave(&guard);
}

/* Does without what the bot may not do, and has the message say so, rather than be refused. */
static void fit_permissions(struct send_job *job)
{
    const struct outgoing *message = job->message;
    bool by_interaction = send_job_belongs_with_interaction(job);
    uint64_t held = by_interaction ? job->response->token.permissions
                                   : guilds_bot_permissions(&job->bot->guilds, job->place);
    bool needs_to_post = by_interaction && !job->is_private && message->game;
    uint64_t needed = needs_to_post ? permissions_to_post(job->place) : 0;
    if (message->picture.png.length || message->file.name) needed |= PERMISSION_ATTACH;
    if (job->wants_thread) needed |= PERMISSION_CREATE_THREADS | PERMISSION_SEND_IN_THREADS;
    job->content.lacking = needed & ~held;
    job->content.without_upload = job->content.lacking & PERMISSION_ATTACH;
    if (job->content.lacking & (PERMISSION_CREATE_THREADS | PERMISSION_SEND_IN_THREADS))
        job->wants_thread = false;
    if (!(held & PERMISSION_HISTORY)) job->reply_to = 0;
    /* The Gateway tells the bot only of the private threads that it is in. */
    job->content.is_outside_thread =
        needs_to_post && job->response->token.place.thread_kind == THREAD_PRIVATE &&
        !guilds_place(&job->bot->guilds, job->place.guild, place_id(job->place)).channel;
}

/* The message's channel may itself be a thread, if that stands alone. */
static struct place destination(const struct bot *bot, const struct outgoing *message)
{
    uint64_t community = snowflake_named(message->community), channel = snowflake_named(message->channel);
    struct place named = {.guild = community == channel ? 0 : community,
                          .channel = channel,
                          .thread = snowflake_named(message->thread)};
    struct place known = guilds_place(&bot->guilds, named.guild, place_id(named));
    if (!known.channel) known = history_place(bot->history, place_id(named));
    return known.thread ? known : named;
}

static void begin(struct send_job *job)
{
    const struct outgoing *message = job->message;
    struct crash_guard guard;
    crash_guard_enter_number(&guard, GUARD_REPLY, message->number);
    job->response = response_find(job->bot, message->answer_token);
    job->place = destination(job->bot, message);
    job->replaces = snowflake_named(message->replaces);
    job->reply_to = job->response && same_text(message->reply_to, message->cause)
                        ? 0
                        : snowflake_named(message->reply_to);
    job->is_private = message->is_private && job->response;
    job->wants_thread = message->thread_name && job->place.guild && !job->place.thread && !job->is_private;
    if (message->direct_to) address_directly(job, snowflake_named(message->direct_to));
    job->content.may_be_silent = job->place.guild && !job->is_private;
    fit_permissions(job);
    outgoing_pages_write(&job->content, job->bot);
    crash_guard_leave(&guard);
    advance(job);
}

void deliveries_add(struct deliveries *deliveries, const struct outgoing *message)
{
    struct send_job *job = allocate(1, sizeof *job);
    *job = (struct send_job){
        .bot = deliveries->bot, .advance = advance, .message = message, .content = {.message = message}};
    TAILQ_INSERT_TAIL(&deliveries->jobs, job, link);
    if (deliveries->has_begun) begin(job);
}

void deliveries_begin(struct deliveries *deliveries)
{
    deliveries->has_begun = true;
    for (struct send_job *job = TAILQ_FIRST(&deliveries->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        begin(job);
    }
}

struct deliveries *deliveries_new(struct bot *bot)
{
    struct deliveries *deliveries = allocate(1, sizeof *deliveries);
    deliveries->bot = bot;
    TAILQ_INIT(&deliveries->jobs);
    return deliveries;
}

void deliveries_free(struct deliveries *deliveries)
{
    for (struct send_job *job = TAILQ_FIRST(&deliveries->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        send_job_free(job);
    }
    table_free(&deliveries->direct_chats, free);
    table_free(&deliveries->threads_paused, free);
    free(deliveries);
}
