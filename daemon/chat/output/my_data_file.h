/* The file that `mydata` sends. A worker reads it, since it grows with a person's games. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "storage/tables/schedule.h"

#define MY_DATA_JOB "mydata"

/* It answers where it was asked if that `is_private`, and otherwise in the person's direct chat. */
void my_data_order(struct host *host, const char *person, const struct origin *origin, bool is_private);
void my_data_read(struct db *db, const struct job *job, struct buffer *result);
void my_data_finish(struct host *host, const struct job *job, struct bytes result);
