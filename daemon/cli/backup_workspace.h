/* The hidden folder, beside its destination, in which a backup is made and checked. A process has at most
 * one. */
#pragma once

#include "common/problem.h"

struct backup_workspace {
    char *folder;
    char *backup, *keys; /* the only files that it may hold */
    int lock;
};

/* Also removes the workspaces that killed runs have left there. From now on SIGTERM, SIGINT, SIGHUP or the
 * end of the time limit removes this one and ends the process with status 1. NULL on failure. */
const struct backup_workspace *backup_workspace_open(const char *destination, unsigned limit_seconds,
                                                     struct problem *problem);
void backup_workspace_remove(void);
