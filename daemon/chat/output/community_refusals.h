/* The sentence for each of host/community/refusals.h. */
#pragma once

#include "common/sentence.h"
#include "daemon/host/community/refusals.h"

void add_community_refusal(struct buffer *text, const struct community_refusal *refusal);
