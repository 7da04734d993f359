#include "daemon/engine/outbox/next_message.h"

#include <inttypes.h>
#include <stdlib.h>

#include "daemon/engine/outbox/merged_message.h"

/* These bound the work for one message. */
enum { MOST_CONSIDERED = 1024, MOST_TRIED = 40, OWNERS_REMEMBERED = 4096 };

enum fate { WAITS, DROPPED, TAKEN, LEFT_FOR_LATER };

/* An owner who is served goes to the back of the queue. */
struct last_service {
    int64_t behind; /* the newest reply that was waiting then */
    int64_t turn;   /* of `served` */
};

struct candidate {
    struct reply_summary reply;
    struct last_service *served_at; /* its owner's */
    enum fate fate;
};

struct choice {
    struct db *db;
    struct service_order *order;
    struct candidate *first, *end; /* oldest first */
};

void service_order_free(struct service_order *order)
{
    table_free(&order->served_at, free);
}

static struct last_service *served_at(struct service_order *order, const char *owner)
{
    const char *key = owner ? owner : "";
    struct last_service *at = table_get(&order->served_at, key);
    if (!at) table_put(&order->served_at, key, at = allocate(1, sizeof *at));
    return at;
}

static bool is_news(const struct reply_summary *reply)
{
    return reply->urgency <= URGENCY_NEWS;
}

/* News is never dropped. An answer is, if it is repeated or edited later, or shows an earlier position. */
static void drop_needless(struct choice *choice)
{
    struct table topics = {0}, newest_boards = {0};
    for (struct candidate *it = choice->end; it-- > choice->first;) {
        const struct reply_summary *reply = &it->reply;
        const char *game = arena_format(db_arena(choice->db), "%" PRId64, reply->game);
        const struct candidate *newest = table_get(&newest_boards, game);
        bool shows_position = reply->has_drawing && reply->revision > 0;
        if (is_news(reply)) {
            if (shows_position && !newest) table_put(&newest_boards, game, it);
        } else if ((reply->topic && table_get(&topics, reply->topic)) ||
                   (shows_position && newest && newest->reply.revision > reply->revision)) {
            outbox_remove(choice->db, reply->number);
            it->fate = DROPPED;
        } else if (reply->topic) {
            table_put(&topics, reply->topic, it);
        }
    }
    table_free(&topics, NULL);
    table_free(&newest_boards, NULL);
}

static int64_t place_in_queue(const struct candidate *candidate)
{
    int64_t number = candidate->reply.number, behind = candidate->served_at->behind;
    return number > behind ? number : behind;
}

static bool goes_before(const struct candidate *one, const struct candidate *other)
{
    if (one->reply.urgency != other->reply.urgency) return one->reply.urgency < other->reply.urgency;
    if (place_in_queue(one) != place_in_queue(other)) return place_in_queue(one) < place_in_queue(other);
    return one->served_at->turn < other->served_at->turn;
}

static struct candidate *most_deserving(const struct choice *choice)
{
    struct candidate *best = NULL;
    for (struct candidate *it = choice->first; it < choice->end; it++)
        if (it->fate == WAITS && (!best || goes_before(it, best))) best = it;
    return best;
}

static bool stays(const struct candidate *candidate)
{
    return candidate->fate == WAITS || candidate->fate == LEFT_FOR_LATER;
}

/* The oldest reply that is being kept waiting by those of this urgency, or NULL. */
static struct candidate *oldest_below(const struct choice *choice, enum urgency urgency)
{
    for (struct candidate *it = choice->first; it < choice->end; it++)
        if (stays(it) && it->reply.urgency > urgency && it->reply.urgency != URGENCY_SPARE) return it;
    return NULL;
}

/* The earliest news that must be shown before this reply, or else the reply itself. A tournament's own
 * announcements are about no one game, and follow from all that came before them. */
static struct candidate *first_needed_for(const struct choice *choice, struct candidate *wanted)
{
    int64_t game = wanted->reply.game;
    if (!game && !is_news(&wanted->reply)) return wanted;
    for (struct candidate *it = choice->first; it < wanted; it++)
        if (stays(it) && is_news(&it->reply) && (!game || it->reply.game == game)) return it;
    return wanted;
}

/* The same person's later answers are put off too, so that they stay in order. */
static void leave_for_later(const struct choice *choice, struct candidate *left)
{
    left->fate = LEFT_FOR_LATER;
    for (struct candidate *it = left; it < choice->end && !is_news(&left->reply); it++)
        if (it->fate == WAITS && it->served_at == left->served_at && !is_news(&it->reply))
            it->fate = LEFT_FOR_LATER;
}

static void take(struct choice *choice, struct candidate *candidate)
{
    candidate->fate = TAKEN;
    *candidate->served_at = (struct last_service){choice->end[-1].reply.number, ++choice->order->served};
}

static bool finds_room(const struct choice *choice, struct message_room *room,
                       const struct candidate *candidate)
{
    struct reply *reply = arena_allocate(db_arena(choice->db), 1, sizeof *reply);
    return !candidate->reply.has_file && outbox_find(choice->db, candidate->reply.number, reply) &&
           message_room_take(room, choice->db, reply);
}

static void fill_message(struct choice *choice, struct message_room *room)
{
    struct candidate *wanted;
    for (int tried = 0; tried < MOST_TRIED && (wanted = most_deserving(choice)); tried++) {
        struct candidate *next = first_needed_for(choice, wanted);
        if (next->fate == WAITS && finds_room(choice, room, next))
            take(choice, next);
        else
            leave_for_later(choice, wanted);
    }
}

static void store(const struct choice *choice)
{
    int64_t first = 0;
    for (const struct candidate *it = choice->first; it < choice->end; it++) {
        if (it->fate != TAKEN) continue;
        if (!first) first = it->reply.number;
        outbox_merge(choice->db, it->reply.number, first);
    }
}

void next_message_choose(struct db *db, const char *network, const char *lane, struct service_order *order,
                         struct draw_defaults draw_defaults)
{
    if (table_count(&order->served_at) > OWNERS_REMEMBERED) service_order_free(order);
    struct reply_summaries waiting = outbox_summaries(db, network, lane, MOST_CONSIDERED);
    if (waiting.count == 0) return;
    struct candidate *all = arena_allocate(db_arena(db), waiting.count, sizeof *all);
    for (size_t i = 0; i < waiting.count; i++)
        all[i] = (struct candidate){waiting.items[i], served_at(order, waiting.items[i].owner), WAITS};
    struct choice choice = {db, order, all, all + waiting.count};
    drop_needless(&choice);

    struct candidate *best = most_deserving(&choice);
    if (!best) return;
    struct candidate *overlooked = oldest_below(&choice, best->reply.urgency);
    bool is_owed = overlooked && order->passed_over >= MOST_PASSED_OVER;
    struct candidate *lead = first_needed_for(&choice, is_owed ? overlooked : best);
    struct message_room room = {network_limits(network), draw_defaults, .first = NULL};
    take(&choice, lead);
    if (finds_room(&choice, &room, lead)) fill_message(&choice, &room);
    order->passed_over = overlooked && !is_owed && stays(overlooked) ? order->passed_over + 1 : 0;
    store(&choice);
}
