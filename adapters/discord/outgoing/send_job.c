#include "adapters/discord/outgoing/send_job.h"

#include <stdlib.h>

#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/history_catch_up.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/wording.h"

/* Another reply to the same interaction may be just behind one that went elsewhere. */
#define PARTING_WAIT (SECOND / 4)

void send_job_free(struct send_job *job)
{
    TAILQ_REMOVE(&job->bot->deliveries->jobs, job, link);
    response_release(job->response);
    arena_free(&job->content.arena);
    free(job);
}

/* The interaction must be answered, even if its reply went elsewhere or nowhere. */
static void set_fallback(struct send_job *job, const struct sentence *sentence)
{
    struct interaction_response *response = job->response;
    if (response && response->state != RESPONSE_SENT && response->state != RESPONSE_EXPIRED)
        response_set_fallback(response, worded(&job->content.arena, job->content.message->language, sentence),
                              PARTING_WAIT);
}

static void point_to_post(struct send_job *job)
{
    struct arena *arena = &job->content.arena;
    struct place place = job->place;
    if (!job->response) return;
    job->response->may_replace_source = job->response->token.source_interaction != 0;
    set_fallback(job, WORDS("Done. It goes on here: {link}",
                            TEXT("link", markup_address(arena, place.guild, place_id(place), job->posted))));
}

void send_job_finish(struct send_job *job, enum delivery delivery, int64_t retry_after)
{
    struct bot *bot = job->bot;
    struct batch *batch = batch_new();
    struct receipt receipt = {
        .number = job->message->number, .delivery = delivery, .retry_after = retry_after, .pace = job->pace};
    struct place place = job->place;
    if (delivery == DELIVERY_DONE && job->posted && !job->is_private) {
        receipt.message = snowflake_name(&batch->arena, job->posted);
        receipt.date = job->edited ? job->edited : snowflake_time(job->posted);
        receipt.thread = snowflake_name(&batch->arena, job->thread);
        if (job->message->game) history_follow(bot->history, batch, place, job->posted);
        if (job->thread)
            history_follow(bot->history, batch,
                           (struct place){place.guild, place.channel, job->thread, THREAD_PUBLIC},
                           job->thread);
        point_to_post(job);
    }
    if (job->response && delivery != DELIVERY_LATER)
        response_note_reply(job->response, job->is_private ? FIRST_REPLY_PRIVATE : FIRST_REPLY_PUBLIC);
    batch_add_receipt(batch, &receipt);
    send_job_free(job);
    bot->port->submit(bot->port, batch);
}

uint64_t permissions_to_post(struct place place)
{
    return PERMISSION_VIEW | (place.thread ? PERMISSION_SEND_IN_THREADS : PERMISSION_SEND);
}

void send_job_give_up(struct send_job *job, const struct rest_reply *reply)
{
    if (reply->retry_after) {
        log_warning("discord: a message must wait: %s", reply->error);
        send_job_finish(job, DELIVERY_LATER, reply->retry_after);
        return;
    }
    struct buffer names = {.arena = &job->content.arena};
    uint64_t lacking =
        permissions_to_post(job->place) & ~guilds_bot_permissions(&job->bot->guilds, job->place);
    if (lacking) permissions_add_names(&names, lacking);
    log_at(job->recipient ? LEVEL_INFO : LEVEL_WARNING, "discord: cannot write to %s %" PRIu64 ": %s",
           job->recipient ? "user" : "channel", job->recipient ? job->recipient : place_id(job->place),
           lacking ? arena_format(names.arena, "the bot lacks %s", plain_words(names.arena, NULL, names.data))
                   : reply->error);
    const char *channel = arena_format(names.arena, "<#%" PRIu64 ">", place_id(job->place));
    if (job->recipient)
        set_fallback(job, WORDS("Discord would not let me send a direct message."));
    else if (lacking)
        set_fallback(job, WORDS("I could not write in {channel}: the bot lacks {permissions}.",
                                TEXT("channel", channel), STYLED("permissions", names.data)));
    else
        set_fallback(job,
                     WORDS("I could not write in {channel}: Discord refused.", TEXT("channel", channel)));
    send_job_finish(job, DELIVERY_FAILED, 0);
}

void send_job_page_sent(struct send_job *job, struct json_object *posted)
{
    job->posted = snowflake_get(posted, "id");
    job->edited = timestamp_read(json_get_text(posted, "edited_timestamp"));
    job->replaces = job->reply_to = 0;
    job->called_back = false;
    job->content.page++;
}

bool send_job_drops_upload(struct send_job *job, const struct rest_reply *reply)
{
    bool is_refused = reply->status == 413 || reply->code == CODE_REQUEST_TOO_LARGE ||
                      reply->code == CODE_FILE_TOO_LARGE || reply->code == CODE_UPLOADS_LIMITED ||
                      reply->code == CODE_MISSING_PERMISSIONS;
    /* While uploads are failing a board is sent as text. A file has no such form, so it waits. */
    bool is_stuck = reply->retry_after && reply->status != 429 && job->message->picture.png.length;
    if (!outgoing_pages_upload(&job->content).name || !(is_refused || is_stuck)) return false;
    log_info("discord: sending a message without its upload: %s", reply->error);
    job->content.without_upload = true;
    outgoing_pages_write(&job->content, job->bot);
    return true;
}

void send_job_send_page(struct send_job *job, struct rest_request request, bool is_edit, rest_callback *done)
{
    if (!request.body) request.body = outgoing_pages_body(&job->content, job->is_private, is_edit);
    request.file = outgoing_pages_upload(&job->content);
    request.more_files = job->content.more_files;
    request.more_file_count = job->message->more_picture_count;
    request.is_urgent = job->message->is_turn;
    rest_call(job->bot->rest, &request, done, job);
}

bool send_job_belongs_with_interaction(const struct send_job *job)
{
    if (!job->response || job->recipient) return false;
    return job->is_private || place_id(job->response->token.place) == place_id(job->place);
}
