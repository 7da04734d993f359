/* Reviewed turns as bytes, to be kept. Packed turns can be joined end to end. */
#pragma once

#include "common/packing.h"
#include "daemon/review/review.h"

/* Raise it when the layout or the judge changes: kept reviews are then made again. */
enum { REVIEW_VERSION = 1 };

void turn_review_pack(struct buffer *out, const struct turn_review *turn);

/* `armies` is White's and Black's, or NULL, and must outlive the turn. False if the bytes are damaged. */
bool turn_review_unpack(struct unpacker *in, const struct army *const *armies, struct turn_review *turn);
