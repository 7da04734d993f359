/* A dishonest host can sign anything, so for the target that includes this, every signature and link is good.
 */
#pragma once

#include "daemon/dice/chain.h"
#include "daemon/dice/lines.h"
#include "tests/fuzz/support/fuzz.h"

INSTEAD_OF(signature_is_good);
INSTEAD_OF(link_follows);

bool __wrap_signature_is_good(const struct signature *signature, const uint8_t public_key[PUBLIC_KEY_BYTES])
{
    (void)public_key;
    return signature->line > 0;
}

bool __wrap_link_follows(const struct link *link, const struct link *previous)
{
    (void)link, (void)previous;
    return true;
}
