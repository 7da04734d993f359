/* Turns away the commands of those who are barred from the host. */
#pragma once

#include "daemon/chat/input/command.h"

/* False after refusing. Commands about a game pass, and the host refuses those that would begin one. So do
 * those by which people see and erase their own data. */
bool admit_command(const struct request *request);
