#include "adapters/message.h"

#include <ctype.h>
#include <string.h>

#include "common/lookalikes.h"
#include "common/strings.h"

const char *after_command_prefix(const char *text)
{
    text = skip_spaces(text);
    if (*text != '!') return NULL;
    /* Phones put a space after the mark, and then a capital. */
    const char *rest = after_prefix_any_case(skip_spaces(text + 1), "chess");
    if (!rest || isalnum((unsigned char)*rest) || *rest == '-' || *rest == '_') return NULL;
    return skip_spaces(rest + (*rest == ':' || *rest == ','));
}

bool incoming_is_command(const struct incoming *message)
{
    if (message->kind != INCOMING_TALK) return true;
    struct buffer start = {0};
    add_plain_typography(&start, message->text, strnlen(message->text, 256));
    bool prefixed = after_command_prefix(buffer_text(&start)) != NULL;
    buffer_free(&start);
    return prefixed;
}
