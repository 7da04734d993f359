/* Styled text: what chat writes and each network turns into its own markup.
 *
 * It is an ordinary string in a buffer, with the styles held as control characters, so it can be stored and
 * joined (with buffer_add_text) like any other. Outside text loses its control characters, so nothing
 * that a person typed becomes markup or a mention. Words come from sentence.h. */
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

struct person {
    const char *id;   /* NETWORK:ID. Someone with none is named, but never notified */
    const char *name; /* as people see it */
};

/* The name of a person who has none, as after `forget`. A PERSON() slot knows it by its address, and
 * translates it. */
extern const char unnamed_person[];
/* The names of seats that no person holds, before a level or a letter. Records keep them; slots translate
 * them. */
#define CROWD_NAME "Crowd"
#define COMPUTER_NAME "Computer "

/* Outside text, which may be NULL. */
void styled_add_text(struct buffer *out, const char *text);
void styled_add_person(struct buffer *out, const struct person *person, bool notifies);
/* In place, in worded text: leaves that person named, but not notified. */
void styled_stop_notifying(char *styled, const struct person *person);

enum span_style { STYLE_BOLD, STYLE_ITALIC, STYLE_TYPING, STYLE_SMALL /* for whole lines */ };

/* Turns a style on, or off again. */
void styled_toggle(struct buffer *out, enum span_style style);

/* Fixed-width lines, set apart from what is around them. */
void styled_add_block(struct buffer *out, const char *lines);
/* A moment in Unix milliseconds, for networks that show it in the reader's zone. Others show `words`,
 * which is our own plain text, worded or not. */
void styled_add_time(struct buffer *out, int64_t time, const char *words);
/* Adds worded text as far as the next such moment, and returns what follows that; or all of it, and NULL. */
const char *styled_add_until_time(struct buffer *out, const char *styled, int64_t *time);
/* A link to a channel, or to a message in it or in one of its threads (both may be NULL). A network that
 * cannot make it shows the label alone. */
void styled_add_link(struct buffer *out, const char *label, const char *community, const char *channel,
                     const char *thread, const char *message);

/* A link to a page, which is a SPAN_LINK whose community is WEB_ADDRESS. Only for an address that the
 * operator gave: networks keep any other from being a link. */
#define WEB_ADDRESS "web"
void styled_add_web_address(struct buffer *out, const char *url);

enum span_kind { SPAN_TEXT, SPAN_CODE, SPAN_COMMAND, SPAN_BLOCK, SPAN_PERSON, SPAN_TIME, SPAN_LINK };

/* Begins a SPAN_CODE or SPAN_COMMAND, which can hold no other style. */
void styled_open(struct buffer *out, enum span_kind kind);
void styled_close(struct buffer *out);

struct span {
    enum span_kind kind;
    bool bold, italic, is_about_typing, is_small;
    const char *text; /* for a person, the name; for a block, lines with no final line feed */

    const char *person; /* SPAN_PERSON: the id, which may be of another network */
    bool notifies;
    bool is_silent; /* it is shown as a mention that notifies, but must not */
    int64_t time;   /* SPAN_TIME */
    const char *community, *channel, *thread, *message; /* SPAN_LINK; the last two may be NULL */
};

struct spans {
    struct span *items;
    size_t count;
};

struct spans styled_spans(struct arena *arena, const char *styled);

/* Adds the words alone. `prefix` goes before each command. */
void styled_to_plain(struct buffer *out, const char *styled, const char *prefix);

/* Makes every mention in worded text a silent one. */
void styled_silence(struct buffer *text);
/* These change, in place, the worded text from that offset on. */
void styled_strip(struct buffer *text, size_t start);
void styled_capitalise(struct buffer *text, size_t start);
