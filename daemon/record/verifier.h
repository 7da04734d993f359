/* Checks a record with nothing but the record. */
#pragma once

#include "daemon/record/record.h"

/* `text` has had its line ends mended. `key`, unless NULL, is the only host key to accept. Either way, call
 * record_free() afterwards. On failure, the problem names the first bad
 * line and the cause. If that is a refused army, `army_error`, which may be NULL, says what is wrong with it.
 */
bool record_verify(struct bytes text, const uint8_t *key, struct record *record, struct problem *problem,
                   struct army_error *army_error);

/* Parts that a tournament's record has too. */

/* The header's signature, and the key (on line 2) against the wanted one, which may be NULL. */
bool verify_host(const struct signature *header, const uint8_t host_key[PUBLIC_KEY_BYTES], const uint8_t *key,
                 struct problem *problem);
/* That the link follows `previous`, which it then replaces, and that the faces are those of the digest. */
bool verify_roll(const struct roll *roll, unsigned line, const char *spelled_message, struct link *previous,
                 struct problem *problem);
bool verify_closing(const struct signature *closing, struct bytes text,
                    const uint8_t host_key[PUBLIC_KEY_BYTES], struct problem *problem);
