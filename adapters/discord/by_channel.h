/* Sending a page as the bot's own message: in a channel, a thread or a direct chat. */
#pragma once

#include "adapters/discord/errand.h"

void send_by_channel(struct errand *errand);
/* Turns the errand to that person's direct chat. */
void address_directly(struct errand *errand, uint64_t person);
/* Begins a thread at the last page, and finishes the errand. */
void begin_thread(struct errand *errand);
