/* The checks of `chancellor doctor`. They never sign in, since that would make a device. */
#pragma once

#include "adapters/network.h"

void matrix_run_doctor(struct doctor *doctor);
