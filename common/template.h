/* Reads a template, a token at a time. docs/contributors/catalogue.md describes the syntax. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Part of a string that someone else owns. */
struct slice {
    const char *at, *end;
};

struct slice slice_of(const char *text);
size_t slice_length(struct slice slice);
/* "Piece" is the slot "piece". */
bool same_slot_name(struct slice a, struct slice b);

enum token_kind {
    TOKEN_TEXT,
    TOKEN_BOLD,
    TOKEN_ITALIC,
    TOKEN_CODE,     /* `text` */
    TOKEN_COMMAND,  /* <text> */
    TOKEN_SLOT,     /* {name} or {name:text} */
    TOKEN_CHOICE,   /* {name|text} or {|text}, where the text is "key=one|key=another|otherwise" */
    TOKEN_GENDER,   /* {=text} */
    TOKEN_UNCLOSED, /* the rest of a template in which something is opened and never closed */
};

struct token {
    enum token_kind kind;
    struct slice name, text;
};

/* Takes a token from the front of `rest`, unless it is empty. In code, only braces are special. */
bool template_next(struct slice *rest, bool is_in_code, struct token *token);

/* Takes an alternative from the front of a choice's text, unless none is left. Its name is its key. */
bool template_next_alternative(struct slice *rest, struct token *alternative);
/* The text of the alternative with that key, or else of the last one. */
struct slice template_choose(struct slice alternatives, struct slice key);
