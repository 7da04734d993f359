#include "adapters/matrix/outgoing/notices.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/outgoing/markup.h"
#include "adapters/matrix/outgoing/send_queue.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/strings.h"
#include "common/wording.h"

/* In a larger room most people are not playing, so only those whom a message mentions are told. */
enum { SMALL_ROOM = 10 };

static void word_and_queue(struct bot *bot, struct notice notice, const char *user, const char *template)
{
    struct arena arena = {0};
    struct buffer text = {.arena = &arena};
    struct person person = {to_host_id(&arena, user), members_name(&notice.room->members, &arena, user)};
    word_styled(
        &text, default_language(),
        unworded(&arena, WORDS_FROM(template, PERSON("player", &person), MENTION("reader", &person))));
    notice.text = buffer_text(&text);
    send_queue_add_notice(bot->send_queue, &notice);
    arena_free(&arena);
}

/* The template names `user` as {player}, or as {reader} to notify them. It has a guard of its own, or a crash
 * here would be blamed on one message after another. */
static void add_notice(struct bot *bot, struct notice notice, const char *user, const char *template)
{
    struct crash_guard guard;
    if (crash_guard_enter(&guard, "matrix-notice-for", user))
        word_and_queue(bot, notice, user, template);
    else
        log_error("matrix: skipping a notice for %s, since making one has crashed the daemon twice", user);
    crash_guard_leave(&guard);
}

/* `event` may be NULL. */
static struct notice in_reply_to(const struct room *room, struct json_object *event)
{
    return (struct notice){
        .room = room, .thread = event_relation(event).thread, .reply_to = json_get_text(event, "event_id")};
}

void notices_ask_to_type(struct bot *bot, const struct room *room, const struct choice *choice)
{
    add_notice(
        bot, (struct notice){.room = room, .thread = choice->thread, .reply_to = choice->message},
        choice->chooser,
        TEMPLATE("{reader} Reactions are not encrypted, so I cannot tell that this one came from a verified "
                 "session of yours. Please type your answer instead."));
}

void notices_ask_to_resend(struct bot *bot, const struct room *room, struct json_object *event)
{
    add_notice(
        bot, in_reply_to(room, event), json_get_text(event, "sender"),
        TEMPLATE("{reader} I could not decrypt this message. If it was meant for me, please send it again."));
}

/* It goes unencrypted, since the unverified device may be the only one that its owner has to hand. */
static void ask_to_verify(struct bot *bot, const struct room *room, const char *user,
                          struct json_object *cause)
{
    const char *device = device_list_take_unreported(bot->crypto, user);
    if (!device) return;
    struct notice notice = in_reply_to(room, cause);
    notice.subject = device;
    notice.is_unencrypted = true;
    add_notice(
        bot, notice, user,
        TEMPLATE("{reader} One of your sessions is not verified, so it cannot read my messages and I ignore "
                 "what it sends. To verify it, open your app's settings, go to Sessions or Encryption, and "
                 "confirm it "
                 "with another device or your recovery key. Then send your message again."));
}

void notices_ask_to_verify(struct bot *bot, const struct room *room, struct json_object *event)
{
    ask_to_verify(bot, room, json_get_text(event, "sender"), event);
}

void notices_announce_identity(struct bot *bot, const struct room *room, const char *user)
{
    const char *master = device_list_take_identity_change(bot->crypto, user, room->id);
    if (!master) return;
    add_notice(
        bot, (struct notice){.room = room, .subject = master}, user,
        TEMPLATE("{player} has a new encryption identity, and I now follow that one. This is normal after "
                 "a reset. If they did not reset it, someone else may be using their account."));
}

void notices_explain_bridge(struct bot *bot, const struct room *room, struct json_object *event)
{
    add_notice(
        bot, in_reply_to(room, event), json_get_text(event, "sender"),
        TEMPLATE("{player} writes through a bridge, and in an encrypted room I cannot tell who is behind it. "
                 "I ignore such messages until my operator names this bridge in `matrix.bridges`."));
}

struct review {
    struct bot *bot;
    const struct room *room;
    struct json_object *content;
};

static void review_member(void *context, const struct member *member)
{
    const struct review *review = context;
    if (member->membership != MEMBER_JOINED || same_text(member->id, review->bot->user)) return;
    notices_announce_identity(review->bot, review->room, member->id);
    if (review->room->members.present <= SMALL_ROOM || markup_mentions(review->content, member->id))
        ask_to_verify(review->bot, review->room, member->id, NULL);
}

void notices_review_readers(struct bot *bot, const struct room *room, struct json_object *content)
{
    members_each(&room->members, review_member, &(struct review){bot, room, content});
}
