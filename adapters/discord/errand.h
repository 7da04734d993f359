/* One outgoing message on its way, and the steps that every way of sending it shares. */
#pragma once

#include "adapters/discord/answer.h"
#include "adapters/discord/letter.h"

struct errand {
    TAILQ_ENTRY(errand) link;
    struct bot *bot;
    void (*advance)(void *errand); /* takes the next step, whichever that now is */
    const struct outgoing *message;
    struct letter letter;
    struct answer *answer; /* NULL if no interaction caused it */

    struct place place; /* with no channel until a direct chat has been opened */
    uint64_t recipient; /* of a direct message */
    uint64_t replaces, reply_to;
    bool is_private;  /* so it goes by the interaction or to its sender directly, and never to the channel */
    bool called_back; /* the page went in a callback, which may have been shown whatever Discord said */
    bool channel_refuses; /* so only the interaction's follow-ups are left */
    bool wants_thread;

    uint64_t posted, thread;
};

struct deliveries {
    struct bot *bot;
    TAILQ_HEAD(, errand) errands;
    bool has_begun;
    struct table direct_chats; /* channel ids by person */
};

bool errand_belongs_with_interaction(const struct errand *errand);
uint64_t permissions_to_post(struct place place);

/* The request's body is the next page's, unless it has one. */
void errand_send_page(struct errand *errand, struct rest_request request, bool is_edit, rest_callback *done);
void errand_page_sent(struct errand *errand, struct json_object *posted);
/* Whether the upload may be why a request failed; if so, the message goes on without it. */
bool errand_drops_upload(struct errand *errand, const struct rest_reply *reply);

/* Each of these frees it; the first two give its receipt. */
void errand_finish(struct errand *errand, enum delivery delivery, int64_t retry_after);
void errand_give_up(struct errand *errand, const struct rest_reply *reply);
void errand_free(struct errand *errand);
