/* Sending a page as an interaction's answer, in its deferral, or as a follow-up. */
#pragma once

#include "adapters/discord/outgoing/send_job.h"

/* False if the interaction is of no more use for this page. */
bool send_by_interaction(struct send_job *job);
