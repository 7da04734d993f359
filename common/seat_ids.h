/* The ids of seats that no person holds. Records and the database keep them. */
#pragma once

#include "common/strings.h"

/* Its level follows. */
#define COMPUTER_ID_PREFIX "computer:"
/* Its channel follows. */
#define CROWD_ID_PREFIX "crowd:"

/* In both, the id may be NULL. */
static inline bool is_computer_id(const char *id)
{
    return id && after_prefix(id, COMPUTER_ID_PREFIX);
}

static inline bool is_crowd_id(const char *id)
{
    return id && after_prefix(id, CROWD_ID_PREFIX);
}
