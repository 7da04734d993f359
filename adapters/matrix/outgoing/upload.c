#include "adapters/matrix/outgoing/upload.h"

#include "adapters/matrix/crypto/attachment.h"
#include "common/moment.h"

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
