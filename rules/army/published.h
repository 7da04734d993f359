/* The notation in which Chess Evolved's rules print an army: `Rook (28) x2`, and `Move (All Cardinal up to 7)
 * (28)` below it. It is translated as it is read, so an army is stored and recorded in one spelling only. */
#pragma once

#include "common/buffer.h"
#include "rules/army/army.h"

/* No text that is a valid army in our own spelling passes this. */
bool army_text_is_published(const char *text);

/* army_parse() reads the result as the same army, if it is within ARMY_MAX_TEXT. */
void army_write_published(struct buffer *out, const struct army *army);
/* One ability of a kind, with its price: a line for each form of route, each ended by a line feed. */
void army_item_write_published(struct buffer *out, const struct army_item *item);

const char *ability_published_name(enum ability ability); /* "Varied Take" */
/* Reads the name of an ability, published or short, in any case. ABILITIES if the text begins with none. */
enum ability ability_read_name(const char **text);
