/* Translations, from catalogues that `msgfmt` compiled. A NULL language is English, the language of the
 * source. The process's locale plays no part, since the language differs from one message to the next. */
#pragma once

#include <stdint.h>

#include "common/buffer.h"
#include "common/problem.h"

struct language;

/* Reads a .mo file's bytes, and keeps no pointer into them. A bad template is logged by name and left out, so
 * that the English stands in for it. Returns NULL if the file as a whole is unusable. */
struct language *language_read(const char *code, struct bytes file, struct problem *problem);
void language_free(struct language *language);

/* Reads each CODE.mo in the folder, which need not exist, and logs any that is unusable. Call it before other
 * threads start. What it reads is kept until the process ends. */
void languages_load(const char *folder);
/* One of those, or NULL. The code may be NULL. */
const struct language *language_named(const char *code);
/* For what an adapter says by itself, with no reply to take a language from. Set it before threads start. */
const struct language *default_language(void);
void default_language_set(const struct language *language);
/* NULL for English. */
const char *language_code(const struct language *language);

/* Which plural form a count takes, from 0. */
unsigned language_plural_form(const struct language *language, int64_t count);
/* The translation of a template (with its context, as sentence_marks.h writes them) in that plural form,
 * or NULL if there is none. */
const char *language_find(const struct language *language, struct bytes key, unsigned plural_form);
