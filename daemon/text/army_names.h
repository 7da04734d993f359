/* The names of armies and their pieces, for a STYLED slot or a label. Those of the ready-made armies are in
 * the catalogue. Any other is its author's text. */
#pragma once

#include "rules/army/army.h"

const char *army_name_words(const char *name);
const char *army_kind_words(const struct army *army, const struct army_kind *kind);
