/* The part of a `piece` line after its colon. */
#pragma once

#include "rules/army/reader.h"

/* Reads the rest of the line into `kind`, checks it, and prices it. What the kind keeps goes in `memory`. */
bool army_read_abilities(struct army_reader *reader, struct arena *memory, struct army_kind *kind);
