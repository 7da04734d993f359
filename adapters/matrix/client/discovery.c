#include "adapters/matrix/client/discovery.h"

#include <string.h>

#include "adapters/http/url.h"
#include "adapters/matrix/client/ids.h"

struct discovery {
    struct task task;
    const char *server; /* its name */
    result_callback *done;
    void *context;
};

static void fail(struct discovery *discovery, const char *why, enum http_failure failure)
{
    const char *hint =
        failure == HTTP_UNTRUSTED ? " (for a private authority, name its certificate in matrix.ca_file)" : "";
    const char *base = api_base(discovery->task.bot->api);
    const char *host = strrchr(base, '@'); /* what goes before it is a password */
    discovery->done(discovery->context, RESULT_TRY_LATER,
                    arena_format(&discovery->task.arena, "cannot reach a homeserver at %s: %s%s",
                                 host ? host + 1 : base, why, hint));
    task_end(&discovery->task);
}

static void on_versions(void *context, const struct api_reply *reply)
{
    struct discovery *discovery = context;
    if (reply->ok && json_get_array(reply->body, "versions")) {
        discovery->done(discovery->context, RESULT_DONE, NULL);
        task_end(&discovery->task);
    } else {
        fail(discovery, reply->ok ? "something else answers there" : reply->error, reply->failure);
    }
}

static void ask(struct discovery *discovery, const char *route, api_callback *done)
{
    api_call(discovery->task.bot->api, &(struct api_request){.route = route, .is_anonymous = true}, done,
             discovery);
}

static void check_versions(struct discovery *discovery)
{
    ask(discovery, "GET /_matrix/client/versions", on_versions);
}

/* Loopback is trusted when the operator names it, but not when a web page does. */
static bool is_safe_hint(const struct bot *bot, const char *url)
{
    enum url_kind kind = url ? url_classify(url) : URL_INVALID;
    return kind == URL_SECURE || (kind != URL_INVALID && bot->options->http.allow_plain_http);
}

static void on_hint(void *context, const struct api_reply *reply)
{
    struct discovery *discovery = context;
    struct bot *bot = discovery->task.bot;
    const char *url = json_get_text(json_get_object(reply->body, "m.homeserver"), "base_url");
    /* A server with a port of its own often has nothing on 443. */
    bool has_port = discovery->server[server_host_length(discovery->server)] == ':';
    if (reply->status == 404 || (has_port && reply->failure != HTTP_ANSWERED)) {
        api_set_base(bot->api, arena_format(&discovery->task.arena, "https://%s", discovery->server));
        check_versions(discovery);
    } else if (!reply->ok) {
        fail(discovery, reply->error, reply->failure);
    } else if (is_safe_hint(bot, url)) {
        api_set_base(bot->api, url);
        check_versions(discovery);
    } else {
        fail(discovery, "its /.well-known/matrix/client names no https URL, so set matrix.homeserver",
             HTTP_ANSWERED);
    }
}

void discover_homeserver(struct bot *bot, result_callback *done, void *context)
{
    struct discovery *discovery = task_begin(bot, sizeof *discovery);
    const char *server = bot->options->homeserver ? bot->options->homeserver : server_of(bot->options->user);
    discovery->server = server;
    discovery->done = done;
    discovery->context = context;
    if (strstr(server, "://")) {
        api_set_base(bot->api, server);
        check_versions(discovery);
    } else {
        api_set_base(bot->api, arena_format(&discovery->task.arena, "https://%.*s",
                                            (int)server_host_length(server), server));
        ask(discovery, "GET /.well-known/matrix/client", on_hint);
    }
}
