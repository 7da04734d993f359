#include "adapters/matrix/client/ids.h"

#include <ctype.h>
#include <curl/curl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"

static const char host_id_prefix[] = "matrix:";

/* Old ids may hold nearly anything, but a record or a log has no way to show a control character. */
static bool is_id(const char *text, char sigil)
{
    size_t length = text ? strnlen(text, LONGEST_MATRIX_ID + 1) : 0;
    if (length < 2 || length > LONGEST_MATRIX_ID || *text != sigil) return false;
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) return false;
    return utf8_is_valid(text, length);
}

bool is_user_id(const char *text)
{
    return is_id(text, '@') && strchr(text, ':') && is_server_name(server_of(text));
}

bool is_room_id(const char *text)
{
    return is_id(text, '!');
}

bool is_event_id(const char *text)
{
    return is_id(text, '$');
}

size_t server_host_length(const char *text)
{
    if (*text == '[') {
        size_t digits = strspn(text + 1, "0123456789abcdefABCDEF:.");
        return digits && text[digits + 1] == ']' ? digits + 2 : 0;
    }
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '-' || text[length] == '.')
        length++;
    while (length && text[length - 1] == '.')
        length--;
    return length;
}

size_t server_name_length(const char *text)
{
    size_t host = server_host_length(text);
    size_t port = host && text[host] == ':' ? strspn(text + host + 1, "0123456789") : 0;
    return port && port <= 5 ? host + 1 + port : host;
}

bool is_server_name(const char *text)
{
    return text && *text && text[server_name_length(text)] == '\0';
}

const char *server_of(const char *user)
{
    return strchr(user, ':') + 1;
}

bool has_local_part(const char *user, const char *name, size_t length)
{
    return strncasecmp(user + 1, name, length) == 0 && user + length + 2 == server_of(user);
}

const char *to_host_id(struct arena *arena, const char *id)
{
    return id ? arena_format(arena, "%s%s", host_id_prefix, id) : NULL;
}

const char *from_host_id(const char *id)
{
    return id ? after_prefix(id, host_id_prefix) : NULL;
}

void add_percent_encoded(struct buffer *out, const char *text)
{
    char *encoded = curl_easy_escape(NULL, text, 0);
    if (!encoded) abort();
    buffer_add_text(out, encoded);
    curl_free(encoded);
}

struct transaction_id transaction_random(void)
{
    struct transaction_id id;
    uint8_t bytes[sizeof id.text / 2];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(id.text, sizeof id.text, bytes, sizeof bytes);
    return id;
}

struct transaction_id transaction_for(const char *text)
{
    struct transaction_id id;
    uint8_t hash[sizeof id.text / 2];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)text, strlen(text), NULL, 0);
    sodium_bin2hex(id.text, sizeof id.text, hash, sizeof hash);
    return id;
}
