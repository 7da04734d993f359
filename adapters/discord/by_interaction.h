/* Sending a page as an interaction's answer, in its deferral, or as a follow-up. */
#pragma once

#include "adapters/discord/errand.h"

/* False if the interaction is of no more use for this page. */
bool send_by_interaction(struct errand *errand);
