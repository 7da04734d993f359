/* Styled text as Discord's markdown. */
#pragma once

#include "adapters/discord/api/slash_commands.h"
#include "common/styled.h"

enum { LONGEST_CONTENT = 2000 };

/* One message's worth. */
struct page {
    const char *content;
    uint64_t *notified;
    size_t notified_count;
};

/* At least one. Escapes and mentions can swell a text past one message; it is then cut between lines. */
struct pages {
    struct page *items;
    size_t count;
};

/* `bot` is the user to mention for a command that has no slash form. */
struct pages markup_write(struct arena *arena, const char *styled, const struct slash *slash, uint64_t bot);

/* A message's body, which can notify nobody but the page's people. The caller releases it. */
struct json_object *markup_body(const struct page *page, bool is_private);

/* Sets a label, name or description, which has no markdown: cut to fit, and with nothing left in it that
 * Discord would take for an address. */
void markup_set_plain(struct json_object *object, const char *key, const char *text, size_t characters);

/* The address of a channel, or of a message in it if `message` is not 0. */
const char *markup_address(struct arena *arena, uint64_t guild, uint64_t channel, uint64_t message);
