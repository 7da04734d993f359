/* Compares a game's record with the messages in its channels. */
#pragma once

#include "adapters/archive.h"
#include "daemon/record/record.h"

/* Each is lines that begin "  - ". */
struct channel_findings {
    struct buffer faults;      /* what the channel contradicts */
    struct buffer unconfirmed; /* what it neither shows nor contradicts, as can happen in an honest game */
    struct buffer checked;
    struct buffer unseen; /* limits of the check, which do not change the verdict */
};

/* The record has been verified. `is_cut_short` says that older messages were left unread. */
void check_channel(const struct record *record, const struct archive_reader *archive, bool is_cut_short,
                   struct channel_findings *findings);
