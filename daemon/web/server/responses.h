/* HTTP responses, each with the headers that keep a browser safe. */
#pragma once

#include <microhttpd.h>

#include "daemon/web/exchange.h"
#include "daemon/web/server/page_file.h"

/* NULL if the request has no such header. */
const char *request_header(struct MHD_Connection *connection, const char *name);

enum MHD_Result respond_with_page(struct MHD_Connection *connection, const struct page_file *page);
enum MHD_Result respond_with_answer(struct MHD_Connection *connection, const struct web_answer *answer);
/* It takes over the response. */
enum MHD_Result respond_with_stream(struct MHD_Connection *connection, struct MHD_Response *response);
