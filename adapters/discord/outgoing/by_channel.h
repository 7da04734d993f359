/* Sending a page as the bot's own message: in a channel, a thread or a direct chat. */
#pragma once

#include "adapters/discord/outgoing/send_job.h"

void send_by_channel(struct send_job *job);
/* Redirects the message to that person's direct chat. */
void address_directly(struct send_job *job, uint64_t person);
/* Begins a thread at the last page, and finishes the job. */
void begin_thread(struct send_job *job);
