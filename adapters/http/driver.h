/* Inside adapters/http: runs a libcurl multi handle on a libuv loop. */
#pragma once

#include "adapters/http/client.h"

#include <curl/curl.h>

struct http_driver;

typedef void http_driver_callback(CURL *easy, CURLcode result);

struct http_driver *http_driver_new(uv_loop_t *loop, http_driver_callback *finished);
void http_driver_add(struct http_driver *driver, CURL *easy);
void http_driver_remove(struct http_driver *driver, CURL *easy);

/* Remove every easy handle first. May be used from the callback. */
void http_driver_close(struct http_driver *driver);

/* An easy handle with the options that every connection shares. */
CURL *http_easy_new(const struct http_settings *settings);

/* Points `easy` at `url` and returns NULL, or returns why the settings forbid it. */
const char *http_easy_set_url(CURL *easy, const char *url, bool allow_plain_http);

enum http_failure http_failure_of(CURLcode result);
