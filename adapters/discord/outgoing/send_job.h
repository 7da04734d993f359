/* The state of sending one message, and the steps that by_channel.c and by_interaction.c share. */
#pragma once

#include "adapters/discord/api/interaction_response.h"
#include "adapters/discord/outgoing/outgoing_pages.h"

struct send_job {
    TAILQ_ENTRY(send_job) link;
    struct bot *bot;
    void (*advance)(void *job); /* takes the next step, whichever that now is */
    const struct outgoing *message;
    struct outgoing_pages content;
    struct interaction_response *response; /* NULL if no interaction caused it */

    struct place place; /* with no channel until a direct chat has been opened */
    uint64_t recipient; /* of a direct message */
    uint64_t replaces, reply_to;
    bool is_private;      /* so it goes by the interaction, or not at all */
    bool called_back;     /* the page went in a callback, which may have been shown whatever Discord said */
    bool channel_refuses; /* so only the interaction's follow-ups are left */
    bool wants_thread;
    struct page ping; /* if it has anyone to notify, it goes before any further page */

    uint64_t posted, thread;
    int64_t edited; /* the date at which `posted` was, as a placeholder is; or 0 */
    struct pace pace;
};

struct deliveries {
    struct bot *bot;
    TAILQ_HEAD(, send_job) jobs;
    bool has_begun;
    struct table direct_chats;   /* channel ids by person */
    struct table threads_paused; /* by channel or guild: until when it is no use asking for a thread there */
};

bool send_job_belongs_with_interaction(const struct send_job *job);
uint64_t permissions_to_post(struct place place);

/* The request's body is the next page's, unless it has one. */
void send_job_send_page(struct send_job *job, struct rest_request request, bool is_edit, rest_callback *done);
void send_job_page_sent(struct send_job *job, struct json_object *posted);
/* Whether the upload may be why a request failed; if so, the message goes on without it. */
bool send_job_drops_upload(struct send_job *job, const struct rest_reply *reply);

/* Each of these frees it; the first two give its receipt. */
void send_job_finish(struct send_job *job, enum delivery delivery, int64_t retry_after);
void send_job_give_up(struct send_job *job, const struct rest_reply *reply);
void send_job_free(struct send_job *job);
