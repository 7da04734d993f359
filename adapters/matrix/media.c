#include "adapters/matrix/media.h"

#include <ctype.h>
#include <string.h>

#include "adapters/matrix/crypto/attachment.h"
#include "adapters/matrix/ids.h"
#include "common/moment.h"
#include "common/strings.h"

static const char too_large[] = "it is larger than 64 KiB";

static void on_limit(void *context, const struct api_reply *reply)
{
    struct bot *bot = context;
    bot->largest_upload = json_get_integer(reply->body, "m.upload.size", 0);
}

void media_ask_limit(struct bot *bot)
{
    api_call(bot->api, &(struct api_request){.route = "GET /_matrix/client/v1/media/config"}, on_limit, bot);
}

struct uploading {
    struct task task;
    struct json_object *secrets; /* NULL unless it is encrypted */
    media_uploaded *done;
    void *context;
};

static void on_uploaded(void *context, const struct api_reply *reply)
{
    struct uploading *uploading = context;
    const char *uri = reply->ok ? json_get_text(reply->body, "content_uri") : NULL;
    struct json_object *location = task_keep(&uploading->task, json_object_new_object());
    json_share(location, "file", uploading->secrets);
    json_set_text(uploading->secrets ? uploading->secrets : location, "url", uri);
    uploading->done(uploading->context, uri ? location : NULL,
                    reply->ok ? "the server named no file" : reply->error);
    task_end(&uploading->task);
}

void media_upload(struct bot *bot, const struct upload *upload, media_uploaded *done, void *context)
{
    const struct file *file = upload->file;
    /* A server may just hang up on a file that is too large. */
    if (bot->largest_upload > 0 && file->contents.length > (uint64_t)bot->largest_upload) {
        done(context, NULL, "it is larger than the homeserver allows");
        return;
    }
    struct uploading *uploading = task_begin(bot, sizeof *uploading);
    struct api_request request = {
        .route = "POST /_matrix/media/v3/upload?filename={}",
        .arguments = {file->name},
        .upload = file->contents.data ? file->contents : bytes_of_text(""),
        .media_type = file->media_type,
        .retries = upload->is_urgent ? 0 : 5,
        .timeout = upload->is_urgent ? 10 * SECOND : MINUTE,
    };
    uploading->done = done;
    uploading->context = context;
    if (upload->is_encrypted) {
        struct task *task = &uploading->task;
        uploading->secrets =
            task_keep(task, attachment_encrypt(&task->arena, file->contents, &request.upload));
        request.route = "POST /_matrix/media/v3/upload";
        request.media_type = "application/octet-stream";
    }
    api_call(bot->api, &request, on_uploaded, uploading);
}

struct downloading {
    struct task task;
    struct json_object *secrets;
    const char *server, *id;
    bool uses_old_route;
    media_downloaded *done;
    void *context;
};

static void on_downloaded(void *context, const struct api_reply *reply);

static void fetch(struct downloading *downloading)
{
    struct api_request request = {
        .route = downloading->uses_old_route ? "GET /_matrix/media/v3/download/{}/{}"
                                             : "GET /_matrix/client/v1/media/download/{}/{}",
        .arguments = {downloading->server, downloading->id},
        .is_download = true,
        .retries = 2,
        .max_bytes = LARGEST_ATTACHMENT,
    };
    api_call(downloading->task.bot->api, &request, on_downloaded, downloading);
}

static void on_downloaded(void *context, const struct api_reply *reply)
{
    struct downloading *downloading = context;
    struct bytes file = reply->bytes;
    const char *fault = NULL;
    if (same_text(reply->code, "M_UNRECOGNIZED") && !downloading->uses_old_route) {
        downloading->uses_old_route = true;
        fetch(downloading);
        return;
    }
    if (!reply->ok)
        fault = reply->failure == HTTP_TOO_LARGE ? too_large : "the homeserver could not supply it";
    else if (downloading->secrets &&
             !attachment_decrypt(&downloading->task.arena, downloading->secrets, &file))
        fault = "it could not be decrypted";
    downloading->done(downloading->context, file, fault);
    task_end(&downloading->task);
}

static bool is_media_id(const char *id)
{
    for (const char *at = id; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && *at != '-') return false;
    return *id != '\0';
}

const char *media_download(struct bot *bot, struct json_object *content, media_downloaded *done,
                           void *context)
{
    struct json_object *secrets = json_get_object(content, "file");
    const char *uri = json_get_text(secrets ? secrets : content, "url");
    const char *server = uri ? after_prefix(uri, "mxc://") : NULL;
    size_t length = server ? server_name_length(server) : 0;
    if (!length || server[length] != '/' || !is_media_id(server + length + 1))
        return "its address is not one of Matrix's";
    if (json_get_integer(json_get_object(content, "info"), "size", 0) > LARGEST_ATTACHMENT) return too_large;
    struct downloading *downloading = task_begin(bot, sizeof *downloading);
    downloading->secrets = task_keep(&downloading->task, json_object_get(secrets));
    downloading->server = arena_bytes(&downloading->task.arena, server, length);
    downloading->id = arena_string(&downloading->task.arena, server + length + 1);
    downloading->done = done;
    downloading->context = context;
    fetch(downloading);
    return NULL;
}
