#include "adapters/matrix/incoming/pills.h"

#include <ctype.h>
#include <curl/curl.h>
#include <gumbo.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "common/strings.h"

enum { LONGEST_LABEL = 512, MOST_LINK_TAGS = 256 };

const char *next_whole_word(const char *text, const char *from, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = from; length && (at = strstr(at, word)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[length])) return at;
    return NULL;
}

const char *pill_target(struct arena *arena, const char *url, size_t length)
{
    const char *link = arena_bytes(arena, url, length);
    const char *with_sigil = after_prefix_any_case(link, "https://matrix.to/#/");
    const char *id = with_sigil ? with_sigil : after_prefix_any_case(link, "matrix:u/");
    char *decoded = id ? curl_easy_unescape(NULL, id, (int)strcspn(id, "?"), NULL) : NULL;
    const char *user = decoded ? arena_format(arena, "%s%s", with_sigil ? "" : "@", decoded) : NULL;
    curl_free(decoded);
    return is_user_id(user) ? user : NULL;
}

static void add_pill(struct pills *pills, const struct buffer *words, size_t start, const char *user)
{
    const char *text = buffer_text(words);
    size_t length = words->length - start;
    char *label = trim_spaces(arena_bytes(words->arena, text + start, length <= LONGEST_LABEL ? length : 0));
    struct pill *pill = &pills->items[pills->count++];
    *pill = (struct pill){.user = user, .label = label};
    for (const char *at = text; (at = next_whole_word(text, at, label)) && at < text + start;
         at += strlen(label))
        pill->earlier++;
}

static const char *link_target(struct arena *arena, const GumboElement *element)
{
    const GumboAttribute *link =
        element->tag == GUMBO_TAG_A ? gumbo_get_attribute(&element->attributes, "href") : NULL;
    return link ? pill_target(arena, link->value, strlen(link->value)) : NULL;
}

/* `words` collects the text so far, with a space for each tag. */
static void read_node(const GumboNode *node, struct buffer *words, struct pills *pills)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        buffer_add_text(words, node->v.text.text);
    if (node->type != GUMBO_NODE_ELEMENT) return;
    const GumboElement *element = &node->v.element;
    const char *user = link_target(words->arena, element);
    buffer_add_char(words, ' ');
    size_t start = words->length;
    for (unsigned i = 0; i < element->children.length; i++)
        read_node(element->children.data[i], words, pills);
    if (user && pills->count < MOST_MENTIONS) add_pill(pills, words, start, user);
    buffer_add_char(words, ' ');
}

static bool begins_link_tag(const char *at)
{
    return after_prefix_any_case(at, "</a>") ||
           (after_prefix_any_case(at, "<a") && isspace((unsigned char)at[2]));
}

/* Turns every other tag into a space. gumbo aborts on some nestings of tables and SVG, and is slow on others.
 */
static struct buffer keep_only_links(struct arena *arena, const char *html)
{
    struct buffer kept = {.arena = arena};
    for (size_t tags = 0; *html && tags < MOST_LINK_TAGS;) {
        bool is_dropped = *html == '<' && !begins_link_tag(html);
        tags += *html == '<' && !is_dropped;
        buffer_add_char(&kept, is_dropped ? ' ' : *html);
        if (is_dropped) html = strchrnul(html, '>');
        if (*html) html++;
    }
    return kept;
}

struct pills pills_read(struct arena *arena, const char *html)
{
    struct pills pills = {0};
    const char *quote_end =
        after_prefix(skip_spaces(html), "<mx-reply>") ? strstr(html, "</mx-reply>") : NULL;
    struct buffer links = keep_only_links(arena, quote_end ? quote_end : html);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    GumboOutput *document = gumbo_parse_with_options(&options, buffer_text(&links), links.length);
    read_node(document->root, &(struct buffer){.arena = arena}, &pills);
    gumbo_destroy_output(&options, document);
    return pills;
}
