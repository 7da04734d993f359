#include "daemon/chat/input/game_terms.h"

#include "common/strings.h"
#include "daemon/text/clock_words.h"

bool take_pace(struct request *request, struct time_control *control)
{
    static const struct {
        const char *name, *clock;
    } paces[] = {
        {"bullet", "2+1"}, {"blitz", "5+3"}, {"rapid", "10+5"}, {"daily", "1d"}, {"correspondence", "3d"}};
    for (size_t i = 0; i < COUNT_OF(paces); i++)
        if (take_if(request, paces[i].name)) return clock_from_typed(paces[i].clock, control);
    return false;
}

static bool refuse_term(struct request *request)
{
    const char *word = peek_word(request);
    const struct variant *meant = variant_misspelt(word);
    if (meant)
        return refuse(request, WORDS("There is no game `{typed}`. Did you mean `{name}`?",
                                     TEXT("typed", quoted(request, word)), TEXT("name", meant->name)));
    return expect_end(request);
}

bool take_game_terms(struct request *request, struct game_terms *terms)
{
    const struct variant *named = NULL;
    bool names_clock = false;
    while (peek_word(request)) {
        const struct variant *variant = take_variant(request);
        enum taken clock = variant ? NOT_THERE : take_clock(request, &terms->control);
        struct time_control pace;
        if (clock == TAKEN_AMISS) return false;
        if (clock == TAKEN && names_clock)
            return refuse(request, WORDS("That names two clocks. Choose one."));
        if (variant && named && variant != named)
            return refuse(request, WORDS("That names two games, `{first}` and `{second}`. Choose one.",
                                         TEXT("first", named->name), TEXT("second", variant->name)));
        if (variant)
            terms->variant = named = variant;
        else if (clock == TAKEN)
            names_clock = true;
        else if (take_pace(request, &pace))
            terms->control = names_clock ? terms->control : pace;
        else if (take_if(request, "rated"))
            terms->is_rated = true;
        else if (take_one_of(request, CHOICES("unrated", "casual")))
            terms->is_rated = false;
        else if (!take_one_of(request, CHOICES("a", "game", "of", "clock", "to")))
            return refuse_term(request);
    }
    return true;
}

void suggest_game_terms(struct request *request, struct suggestions *found)
{
    static const char *const clocks[] = {"5+3", "10+5", "15+10", "30+0", "12h",
                                         "1d",  "3d",   "7d",    "14d",  "noclock"};
    struct time_control control;
    if (same_text(found->option, "game")) suggest_variants(request, found);
    for (size_t i = 0; same_text(found->option, "clock") && i < COUNT_OF(clocks); i++)
        if (clock_from_typed(clocks[i], &control))
            suggest(request, found, time_control_words(host_arena(request->host), control), clocks[i]);
}
