/* libolm's own functions, for libolm.c alone. With the libstdc++ that it brings it keeps 1.6 MiB resident, so
 * only a host that serves Matrix opens it. */
#pragma once

#include <olm/olm.h>

#include "common/shared_library.h"

/* clang-format off */
#define OLM_FUNCTIONS(X) \
    X(olm_account) X(olm_account_forget_old_fallback_key) X(olm_account_generate_fallback_key) \
    X(olm_account_generate_fallback_key_random_length) X(olm_account_generate_one_time_keys) \
    X(olm_account_generate_one_time_keys_random_length) X(olm_account_identity_keys) \
    X(olm_account_identity_keys_length) X(olm_account_mark_keys_as_published) \
    X(olm_account_one_time_keys) X(olm_account_one_time_keys_length) X(olm_account_sign) \
    X(olm_account_signature_length) X(olm_account_size) X(olm_account_unpublished_fallback_key) \
    X(olm_account_unpublished_fallback_key_length) X(olm_clear_inbound_group_session) \
    X(olm_create_account) X(olm_create_account_random_length) X(olm_create_inbound_session_from) \
    X(olm_create_outbound_session) X(olm_create_outbound_session_random_length) X(olm_decrypt) \
    X(olm_decrypt_max_plaintext_length) X(olm_encrypt) X(olm_encrypt_message_length) \
    X(olm_encrypt_message_type) X(olm_encrypt_random_length) X(olm_error) X(olm_group_decrypt) \
    X(olm_group_decrypt_max_plaintext_length) X(olm_group_encrypt) X(olm_group_encrypt_message_length) \
    X(olm_inbound_group_session) X(olm_inbound_group_session_first_known_index) \
    X(olm_inbound_group_session_id) X(olm_inbound_group_session_id_length) \
    X(olm_inbound_group_session_last_error_code) X(olm_inbound_group_session_size) \
    X(olm_init_inbound_group_session) X(olm_init_outbound_group_session) \
    X(olm_init_outbound_group_session_random_length) X(olm_matches_inbound_session_from) \
    X(olm_outbound_group_session) X(olm_outbound_group_session_id) \
    X(olm_outbound_group_session_id_length) X(olm_outbound_group_session_key) \
    X(olm_outbound_group_session_key_length) X(olm_outbound_group_session_message_index) \
    X(olm_outbound_group_session_size) X(olm_pickle_account) X(olm_pickle_account_length) \
    X(olm_pickle_inbound_group_session) X(olm_pickle_inbound_group_session_length) X(olm_pickle_session) \
    X(olm_pickle_session_length) X(olm_remove_one_time_keys) X(olm_session) X(olm_session_size) \
    X(olm_unpickle_account) X(olm_unpickle_inbound_group_session) X(olm_unpickle_session)
/* clang-format on */

struct olm_library {
    OLM_FUNCTIONS(SHARED_FUNCTION_MEMBER)
};

NEVER_NULL const struct olm_library *olm_library(void);
