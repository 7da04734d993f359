/* Compares a game's record with the messages in its channels. */
#pragma once

#include "adapters/archive.h"
#include "daemon/record/record.h"

/* Each is lines that begin "  - ". The record matches if there are no faults. */
struct channel_findings {
    struct buffer faults, checked, unseen;
};

/* The record has been verified. `is_cut_short` says that older messages were left unread. */
void check_channel(const struct record *record, const struct archive_reader *archive, bool is_cut_short,
                   struct channel_findings *findings);
