#include "adapters/discord/errand.h"

#include <stdlib.h>

#include "adapters/discord/reader.h"
#include "adapters/discord/snowflake.h"
#include "common/log.h"
#include "common/moment.h"

/* Another reply to the same interaction may be just behind one that went elsewhere. */
#define PARTING_WAIT (SECOND / 4)

void errand_free(struct errand *errand)
{
    TAILQ_REMOVE(&errand->bot->deliveries->errands, errand, link);
    answer_release(errand->answer);
    arena_free(&errand->letter.arena);
    free(errand);
}

/* The interaction must be answered, even if its reply went elsewhere or nowhere. */
static void leave_word(struct errand *errand, const char *words)
{
    struct answer *answer = errand->answer;
    if (answer && answer->state != ANSWER_GIVEN && answer->state != ANSWER_VOID)
        answer_part_with(answer, words, PARTING_WAIT);
}

static void point_to_post(struct errand *errand)
{
    struct arena *arena = &errand->letter.arena;
    struct place place = errand->place;
    if (!errand->answer) return;
    errand->answer->is_source_spent = errand->answer->ticket.source_maker != 0;
    leave_word(errand, arena_format(arena, "Done. It goes on here: %s",
                                    markup_address(arena, place.guild, place_id(place), errand->posted)));
}

void errand_finish(struct errand *errand, enum delivery delivery, int64_t retry_after)
{
    struct bot *bot = errand->bot;
    struct batch *batch = batch_new();
    struct receipt receipt = {
        .number = errand->message->number, .delivery = delivery, .retry_after = retry_after};
    struct place place = errand->place;
    if (delivery == DELIVERY_DONE && errand->posted && !errand->is_private) {
        receipt.message = snowflake_name(&batch->arena, errand->posted);
        receipt.thread = snowflake_name(&batch->arena, errand->thread);
        if (errand->message->game) reader_follow(bot->reader, batch, place, errand->posted);
        if (errand->thread)
            reader_follow(bot->reader, batch, (struct place){place.guild, place.channel, errand->thread},
                          errand->thread);
        point_to_post(errand);
    }
    batch_add_receipt(batch, &receipt);
    errand_free(errand);
    bot->port->submit(bot->port, batch);
}

uint64_t permissions_to_post(struct place place)
{
    return PERMIT_VIEW | (place.thread ? PERMIT_SEND_IN_THREADS : PERMIT_SEND);
}

void errand_give_up(struct errand *errand, const struct rest_reply *reply)
{
    if (reply->retry_after) {
        log_warning("discord: a message must wait: %s", reply->error);
        errand_finish(errand, DELIVERY_LATER, reply->retry_after);
        return;
    }
    struct buffer why = {.arena = &errand->letter.arena};
    uint64_t lacking =
        permissions_to_post(errand->place) & ~guilds_bot_permissions(&errand->bot->guilds, errand->place);
    buffer_add_text(&why, lacking ? "the bot lacks " : reply->error);
    if (lacking) permissions_add_names(&why, lacking);
    log_at(errand->recipient ? LEVEL_INFO : LEVEL_WARNING, "discord: cannot write to %s %" PRIu64 ": %s",
           errand->recipient ? "user" : "channel",
           errand->recipient ? errand->recipient : place_id(errand->place), buffer_text(&why));
    leave_word(errand, errand->recipient ? "Discord would not let me send a direct message."
                                         : arena_format(why.arena, "I could not write in <#%" PRIu64 ">: %s.",
                                                        place_id(errand->place),
                                                        lacking ? buffer_text(&why) : "Discord refused"));
    errand_finish(errand, DELIVERY_FAILED, 0);
}

void errand_page_sent(struct errand *errand, struct json_object *posted)
{
    errand->posted = snowflake_get(posted, "id");
    errand->replaces = errand->reply_to = 0;
    errand->called_back = false;
    errand->letter.page++;
}

bool errand_drops_upload(struct errand *errand, const struct rest_reply *reply)
{
    bool is_refused = reply->status == 413 || reply->code == CODE_REQUEST_TOO_LARGE ||
                      reply->code == CODE_FILE_TOO_LARGE || reply->code == CODE_UPLOADS_LIMITED ||
                      reply->code == CODE_MISSING_PERMISSIONS;
    /* A board is as good in text, so it does not wait for uploads to mend. A file does. */
    bool is_stuck = reply->retry_after && reply->status != 429 && errand->message->picture.png.length;
    if (!letter_upload(&errand->letter).name || !(is_refused || is_stuck)) return false;
    log_info("discord: sending a message without its upload: %s", reply->error);
    errand->letter.without_upload = true;
    letter_write(&errand->letter, errand->bot);
    return true;
}

void errand_send_page(struct errand *errand, struct rest_request request, bool is_edit, rest_callback *done)
{
    if (!request.body) request.body = letter_body(&errand->letter, errand->is_private, is_edit);
    request.file = letter_upload(&errand->letter);
    rest_call(errand->bot->rest, &request, done, errand);
}

bool errand_belongs_with_interaction(const struct errand *errand)
{
    if (!errand->answer || errand->recipient) return false;
    return errand->is_private || place_id(errand->answer->ticket.place) == place_id(errand->place);
}
