#include "daemon/chat/input/step_questions.h"

#include <inttypes.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/host/games/turns.h"
#include "daemon/text/narration/step_lists.h"

static const char *command_with(const struct request *request, const char *text,
                                const struct reading *reading, struct step step)
{
    struct arena *arena = host_arena(request->host);
    return arena_format(arena, "%s #%" PRId64 " ^%s %s", request->command->spec.name,
                        request->loaded->game.number, position_tag(request->host, request->loaded),
                        with_step(arena, text, reading, step));
}

void ask_which_step(const struct request *request, struct message_builder *builder, const char *text,
                    const struct game_state *state, const struct reading *reading)
{
    struct arena *arena = host_arena(request->host);
    const char *typed =
        quoted(request,
               request->own_words ? request->own_words : arena_bytes(arena, reading->text, reading->length));
    /* A short answer must not go to an earlier question about a move. */
    if (request->loaded->question.about && is_senders_turn(request))
        respond(request, host_keep_question(request->host, request->loaded, request_actor(request), NULL));
    if (reading->type == READ_OFFER) {
        const char *san = san_words(arena, state, reading->step);
        say(&builder->text,
            WORDS("Did you mean `{move}` by `{typed}`?", STYLED("move", san), TEXT("typed", typed)));
        ask_to_confirm(request, builder, WORDS_IN("button", "Yes, {move}", STYLED("move", san)),
                       command_with(request, text, reading, reading->step));
        return;
    }
    struct question *question = question_new(request);
    struct buffer choices = {.arena = arena};
    for (size_t i = 0; i < reading->candidate_count; i++) {
        const char *san = san_words(arena, state, reading->candidates[i]);
        list_add(&choices, WORDS("`{number}` for {move}", NUMBER("number", i + 1), STYLED("move", san)));
        question_add(
            question,
            (struct answer){
                .word = arena_format(arena, "%zu", i + 1),
                .name = plain_words(arena, language_of_answer(request->host, builder, &request->origin), san),
                .label = san,
                .command = command_with(request, text, reading, reading->candidates[i]),
                .game = &request->loaded->game});
    }
    say(&builder->text, WORDS("Which do you mean by `{typed}`?", TEXT("typed", typed)));
    say(&builder->text, WORDS("Answer {choices}.", ONE_OF("choices", &choices)));
    question_ask(question, builder);
}
