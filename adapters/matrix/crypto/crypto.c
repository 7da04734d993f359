#include "adapters/matrix/crypto/crypto.h"

#include <sodium.h>
#include <stdlib.h>

#include "adapters/matrix/crypto/witness.h"

struct crypto *crypto_new(struct bot *bot, const uint8_t secret[32])
{
    struct crypto *crypto = allocate(1, sizeof *crypto);
    crypto->bot = bot;
    identity_derive(&crypto->identity, secret, bot->user);
    device_load(crypto);
    crypto->witness = witness_new(bot);
    crypto->mailbox = mailbox_new(crypto);
    return crypto;
}

void crypto_free(struct crypto *crypto)
{
    if (!crypto) return;
    sharing_free(crypto);
    directory_free(crypto);
    mailbox_free(crypto->mailbox);
    witness_free(crypto->witness);
    device_unload(crypto);
    sodium_memzero(crypto, sizeof *crypto);
    free(crypto);
}

void crypto_take_sync(struct crypto *crypto, struct json_object *answer, bool is_first)
{
    struct json_object *lists = json_get_object(answer, "device_lists");
    struct json_object *changed = json_get_array(lists, "changed"), *left = json_get_array(lists, "left");
    mail_take(crypto, answer);
    if (is_first) directory_outdate_all(crypto);
    for (size_t i = 0; i < json_count(changed); i++)
        directory_outdate(crypto, json_as_text(json_item(changed, i)));
    for (size_t i = 0; i < json_count(left); i++)
        directory_outdate(crypto, json_as_text(json_item(left, i)));
}
