/* Matrix's identifiers, and the NETWORK:ID form in which the host knows them. Every is_ function takes NULL.
 */
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

enum { LONGEST_MATRIX_ID = 255 };

bool is_user_id(const char *text);
bool is_room_id(const char *text);
bool is_event_id(const char *text);
bool is_server_name(const char *text);
/* The length of the server name, port included, that the text begins with. */
size_t server_name_length(const char *text);

/* The same, without the port. */
size_t server_host_length(const char *text);

/* These two take a valid user id. */
const char *server_of(const char *user);
bool has_local_part(const char *user, const char *name, size_t length);

/* "matrix:ID", or NULL for NULL. */
const char *to_host_id(struct arena *arena, const char *id);
/* NULL for NULL, and for an id of another network. */
const char *from_host_id(const char *id);

void add_percent_encoded(struct buffer *out, const char *text);

struct transaction_id {
    char text[33];
};

struct transaction_id transaction_random(void);
/* Always the same for the same text, and short enough to store. */
struct transaction_id transaction_for(const char *text);
