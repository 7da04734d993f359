/* What `serve`, `console` and `start` share. */
#pragma once

#include "adapters/console/console.h"
#include "daemon/cli/subcommands.h"
#include "daemon/engine/installation.h"

bool has_a_network(const struct installation *installation);
enum exit_status host_on_networks(const struct installation *installation);
/* The caller need set only `is_json`, `greets` and `is_simulated`. */
enum exit_status host_on_console(const struct installation *installation, struct console_options options,
                                 bool pictures);
