/* Filling a deferral is an edit, and edits notify nobody. So a short new message mentions the page's people.
 */
#pragma once

#include "adapters/discord/outgoing/send_job.h"

/* The page about to be counted as sent went into a deferral, or may have. Sets `job->ping` if one is owed. */
void note_late_ping(struct send_job *job);
/* The job does not end until this has gone, so a restart cannot lose it. */
void send_late_ping(struct send_job *job);
