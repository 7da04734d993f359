/* What the abilities of Chess Evolved mean. */
#pragma once

#include "common/buffer.h"
#include "rules/army/army.h"

void say_ability_meaning(struct buffer *out, enum ability ability);
void say_ability_meaning_for(struct buffer *out, enum ability ability, const struct army_kind *kind);
void say_ability_price(struct buffer *out, enum ability ability);
/* A line for each of the kind's abilities, as published, with what it lets this kind do. */
void say_kind_abilities(struct buffer *out, const struct army_kind *kind);

/* "Ranged Take", unworded. */
const char *ability_name_words(enum ability ability);
