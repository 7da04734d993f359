/* The operator's catalogues, in the data folder. */
#pragma once

#include "daemon/engine/installation.h"

/* Call it before any thread starts. A catalogue that cannot be used is logged, and English stands in. */
void installation_load_languages(const struct installation *installation);
