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
/* The same for bytes that last as long as the program, which are not copied. */
struct language *language_read_constant(const char *code, struct bytes file, struct problem *problem);
/* The same for a file named CODE.mo. */
struct language *language_read_file(const char *path, struct problem *problem);
size_t language_entry_count(const struct language *language);
size_t language_refused_count(const struct language *language);
void language_free(struct language *language);

/* Makes it one of the languages on offer until the process ends, in place of any with its code. Call these
 * two before other threads start. */
void languages_add(struct language *language);
/* Adds each CODE.mo in the folder, which need not exist, and logs any that is unusable. */
void languages_load(const char *folder);
/* The next on offer, in order of code. NULL comes before the first and after the last. */
const struct language *language_after(const struct language *language);
/* The one with that code, or NULL. The code may be NULL. */
const struct language *language_named(const char *code);
/* For what an adapter says by itself, with no reply to take a language from. */
const struct language *default_language(void);
void default_language_set(const struct language *language);
/* NULL for English. */
const char *language_code(const struct language *language);
/* What it calls itself. */
const char *language_name(const struct language *language);
/* Its own name and its names in other languages, with commas between them. */
const char *language_names(const struct language *language);
/* Whether it is the language of a locale such as "es-419". */
bool language_suits_locale(const struct language *language, const char *locale);

/* The pieces that have letters, in the order of enum kind. */
#define ENGLISH_PIECE_LETTERS "NBRQK"
enum { LETTERED_PIECES = sizeof ENGLISH_PIECE_LETTERS - 1 };
/* The letters that stand for those. NULL if they are the English ones. */
const char *const *language_piece_letters(const struct language *language);

/* Which plural form a count takes, from 0. */
unsigned language_plural_form(const struct language *language, int64_t count);
/* The translation of a template (with its context, as sentence_marks.h writes them) in that plural form,
 * or NULL if there is none. */
const char *language_find(const struct language *language, struct bytes key, unsigned plural_form);
/* The same for one that has no plural. The context is optional. */
const char *language_entry(const struct language *language, const char *context, const char *template);
