/* Checks a record and reports on it. `text` has had its line ends mended, and `key`, unless NULL, is the only
 * host key to accept. On success, each adds to `report` who played, what was checked and what could not be.
 */
#pragma once

#include "daemon/record/record.h"

/* Fails as record_verify() does. */
bool verify_game(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem,
                 struct army_error *army_error);
bool verify_tournament(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem);
