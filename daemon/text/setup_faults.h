#pragma once

#include "rules/setup_fault.h"

/* Why a game cannot begin from a position: a whole sentence, unworded. */
const char *setup_fault_words(enum setup_fault fault);
