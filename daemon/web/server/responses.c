#include "daemon/web/server/responses.h"

#include <string.h>

#include "common/strings.h"

#define NOTHING_ALLOWED "default-src 'none'; frame-ancestors 'none'"

const char *request_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* `headers` has names and values by turns, and ends with a NULL name. A NULL value is left out. */
static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     struct MHD_Response *response, const char *const *headers)
{
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    for (; *headers; headers += 2)
        if (headers[1]) MHD_add_response_header(response, headers[0], headers[1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result respond_with_page(struct MHD_Connection *connection, const struct page_file *page)
{
    const char *encodings = request_header(connection, "Accept-Encoding");
    bool takes_gzip = encodings && strstr(encodings, "gzip");
    bool has_it = same_text(request_header(connection, "If-None-Match"), page->tag);
    struct bytes body = takes_gzip ? page->gzipped : page->html;
    return send_response(
        connection, has_it ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
        MHD_create_response_from_buffer(body.length, (void *)body.data, MHD_RESPMEM_PERSISTENT),
        (const char *const[]){"Content-Type", "text/html; charset=utf-8", "Content-Encoding",
                              takes_gzip ? "gzip" : NULL, "Content-Security-Policy", page->policy,
                              "Referrer-Policy", "no-referrer", "Cross-Origin-Opener-Policy", "same-origin",
                              "Cache-Control", "no-cache", "Vary", "Accept-Encoding", "ETag", page->tag,
                              NULL});
}

enum MHD_Result respond_with_answer(struct MHD_Connection *connection, const struct web_answer *answer)
{
    unsigned status = answer->status;
    bool may_retry = status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE;
    return send_response(
        connection, status,
        MHD_create_response_from_buffer(strlen(answer->body), (void *)answer->body, MHD_RESPMEM_MUST_COPY),
        (const char *const[]){"Content-Type", answer->media_type, "Content-Security-Policy", NOTHING_ALLOWED,
                              "Cache-Control", "no-store", "Retry-After", may_retry ? "5" : NULL,
                              "WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL, NULL});
}

enum MHD_Result respond_with_stream(struct MHD_Connection *connection, struct MHD_Response *response)
{
    return send_response(connection, MHD_HTTP_OK, response,
                         (const char *const[]){"Content-Type", "text/event-stream", "Cache-Control",
                                               "no-store", "X-Accel-Buffering", "no", NULL});
}
