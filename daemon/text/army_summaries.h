/* How each ready-made army plays, in one sentence. */
#pragma once

#include "rules/army/army.h"

/* Unworded. */
const char *army_summary(const struct shipped_army *army);
