/* Whether a translated template can stand in for the English one. */
#pragma once

#include "common/problem.h"

struct source_template {
    const char *context; /* optional */
    const char *template;
    const char *plural; /* optional */
};

bool template_check(const struct source_template *source, const char *translation, struct problem *problem);
