/* Discord's part of `chancellor doctor`. It starts no session, so it spends none of the day's budget. */
#pragma once

#include "adapters/network.h"

void discord_run_doctor(struct doctor *doctor);
