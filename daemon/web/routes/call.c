#include "daemon/web/routes/call.h"

#include <inttypes.h>

#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/game_refusals.h"
#include "daemon/chat/output/results.h"
#include "daemon/host/games/events.h"

static void set_answer(struct call *call, unsigned status, const char *media_type, const char *body)
{
    call->request->answer =
        (struct web_answer){status, media_type, arena_string(&call->request->answer_arena, body), NULL};
}

void answer_json(struct call *call, unsigned status, struct json_object *object)
{
    set_answer(call, status, JSON_TYPE, json_write(object));
    json_object_put(object);
}

void answer_text(struct call *call, const char *media_type, const char *text)
{
    set_answer(call, 200, media_type, text);
}

bool answer_error(struct call *call, unsigned status, const char *code, const char *message)
{
    struct json_object *error = json_object_new_object();
    json_set_text(error, "error", code);
    json_set_text(error, "message", message);
    answer_json(call, status, error);
    return false;
}

void answer_refusal(struct call *call, const char *code, const char *words)
{
    struct host *host = call->host;
    answer_error(call, 409, code,
                 plain_words(host_arena(host), language_of(host, call->actor.person.id), words));
}

/* The page treats these apart. */
static const char *code_of(const struct game_refusal *refusal)
{
    switch (refusal->code) {
    case REFUSED_STALE_POSITION:
    case REFUSED_STALE_OFFER: return "stale";
    case REFUSED_NOT_YOUR_TURN: return "not_your_turn";
    case REFUSED_ILLEGAL_TURN: return "illegal";
    case REFUSED_CLOSED: return "over";
    case REFUSED_TOO_LATE: return "too_late";
    default: return "refused";
    }
}

static void refuse_about_game(struct call *call, const struct game_refusal *refusal)
{
    /* Chat's words for these send the player to a message or a command. */
    static const char *const own[GAME_REFUSAL_COUNT] = {
        [REFUSED_STALE_POSITION] = TEMPLATE("The game has moved on, so nothing was done."),
        [REFUSED_STALE_OFFER] = TEMPLATE("That offer no longer stands."),
        [REFUSED_TOO_LATE] = TEMPLATE("That came after the time had run out."),
        [REFUSED_ILLEGAL_TURN] = TEMPLATE("That cannot be played here."),
    };
    struct message_builder *builder = message_new(call->host, 0);
    if (own[refusal->code])
        say(&builder->text, WORDS_FROM(own[refusal->code]));
    else
        add_game_refusal(builder, refusal, &call->actor, call->name);
    answer_refusal(call, code_of(refusal), buffer_text(&builder->text));
}

bool answer_result(struct call *call, struct host_result result)
{
    struct host *host = call->host;
    announce_events(host, result.events, NULL);
    call->is_done = !host_refused(result);
    if (result.refusal.game) {
        refuse_about_game(call, result.refusal.game);
    } else if (result.refusal.person) {
        answer_refusal(call, "refused", person_refusal_words(host, result.refusal.person));
    } else if (host_refused(result)) {
        answer_refusal(call, "refused", UNWORDED("That cannot be played here."));
    } else {
        struct json_object *done = json_object_new_object();
        const struct game_event *first = result.events.count ? result.events.items[0].game : NULL;
        const struct loaded_game *about = first && first->loaded ? first->loaded : call->loaded;
        if (about) json_set_integer(done, "game", about->game.number);
        answer_json(call, 200, done);
    }
    return call->is_done;
}

void answer_view(struct call *call, struct subject subject)
{
    struct view view = view_of(call->host, &subject);
    if (!view.object) {
        answer_error(call, 404, "not_found", "That is no longer there.");
        return;
    }
    if (view.record) json_set_text(view.object, "record", view.record);
    answer_json(call, 200, view.object);
}

void answer_stream(struct call *call, struct subject subject)
{
    struct web_request *request = call->request;
    struct arena *arena = &request->answer_arena;
    subject.person = arena_string(arena, subject.person);
    subject.link_hash = arena_string(arena, subject.link_hash);
    request->opened = arena_bytes(arena, &subject, sizeof subject);
    request->answer = (struct web_answer){
        .status = 200,
        .topic = subject.link_hash ? arena_format(arena, "%s %" PRId64, subject.link_hash, subject.number)
                                   : arena_string(arena, request->path)};
}
