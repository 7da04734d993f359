/* How the page's scripts call C. A call takes strings, and answers with JSON. engine/module.ts is the other
 * side. */
#pragma once

#include "common/sentence.h"
#include "daemon/render/scene.h"

struct call {
    struct arena arena; /* lasts until the next call */
    struct bytes *arguments;
    size_t argument_count, arguments_taken;
    struct buffer answer;
};

/* PAGE_CALL(name) { ... } defines a function of `struct call *call` that scripts can call by that name. */
#define PAGE_CALL(name)                                                                                      \
    static void answer_##name(struct call *call);                                                            \
    const char *page_##name(void);                                                                           \
    __attribute__((export_name(#name))) const char *page_##name(void)                                        \
    {                                                                                                        \
        return call_run(answer_##name);                                                                      \
    }                                                                                                        \
    static void answer_##name(struct call *call)

const char *call_run(void (*answer)(struct call *call));

/* Marks a function of engine/imports.ts. */
#define IMPORT(name) __attribute__((import_module("browser"), import_name(#name)))

/* Long work says how far it has come, in units of its own, to the `onProgress` of its Background. */
IMPORT(progress) void call_progress(unsigned done);

/* Each takes the next argument. One that is missing is empty. */
struct bytes take_bytes(struct call *call);
const char *take_text(struct call *call);
int take_number(struct call *call);

/* The answer is an object, which is open already. In a list, `key` is NULL. */
void put_text(struct call *call, const char *key, const char *text); /* NULL gives null */
void put_number(struct call *call, const char *key, int64_t number);
void put_flag(struct call *call, const char *key, bool flag);
void put_letter(struct call *call, const char *key, char letter); /* '\0' gives null */
void put_square(struct call *call, const char *key, int square);  /* "e4"; NO_SQUARE gives null */
void put_squares(struct call *call, const char *key, uint64_t squares);
void put_look(struct call *call, struct look look); /* into the open object */
void open_object(struct call *call, const char *key);
void close_object(struct call *call);
void open_list(struct call *call, const char *key);
void close_list(struct call *call);

/* These word the text in the page's language: as a string, or as a list of styled spans. */
void put_words(struct call *call, const char *key, const char *text);
void put_spans(struct call *call, const char *key, const char *text);

/* Makes the script's call throw. Put nothing else. */
void put_error(struct call *call, const char *text);
