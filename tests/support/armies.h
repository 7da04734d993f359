/* Armies for tests and benchmarks. Free each with army_free. */
#pragma once

#include "rules/army/army.h"

/* Aborts if the text is refused. */
struct army *army_of(const char *text);
/* A legal army that mixes all the abilities but `house`. */
struct army *random_army(unsigned *seed);
/* The two ways to be as large as the limits allow; its text cannot hold both at once. */
struct army *army_with_most_routes(void);
struct army *army_with_most_steps(void);
