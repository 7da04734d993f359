/* What the Discord adapter writes: markdown, pages, components and slash commands. */
#include "adapters/limits.h"
#include "tests/support/unit.h"

#include <string.h>

#include "adapters/discord/api/components.h"
#include "adapters/discord/api/markup.h"
#include "adapters/discord/api/snowflake.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "common/wording.h"

static const struct option_spec play_options[] = {
    {.name = "clock", .about = "A clock"},
    {.name = "opponent", .about = "Whom", .kind = OPTION_PERSON, .required = true},
    {.name = "text", .about = "Lines", .kind = OPTION_LONG_TEXT},
    {0},
};
static const struct command_spec *const commands[] = {
    &(const struct command_spec){"play", "chess play", "Start", play_options},
    &(const struct command_spec){"army", NULL, "Hidden", NULL},
    &(const struct command_spec){"army save", "chess army save", "Save", NULL},
    NULL,
};

static struct arena arena;
static struct slash slash = {.commands = commands};
static const struct person ada = {"discord:11", "ada"};

static int tidy(void **state)
{
    (void)state;
    arena_free(&arena);
    slash_free(&slash);
    return 0;
}

static const char *styled(const struct sentence *sentence)
{
    struct buffer text = {.arena = &arena};
    word_styled(&text, NULL, unworded(&arena, sentence));
    return buffer_text(&text);
}

static void assert_markdown(const char *text, const char *expected)
{
    struct pages pages = markup_write(&arena, text, &slash, 99);
    assert_int_equal(pages.count, 1);
    assert_string_equal(pages.items[0].content, expected);
}

static void what_people_type_stays_text(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"**a** _b_ ~~c~~ ||d|| `e` \\", "\\*\\*a\\*\\* \\_b\\_ \\~\\~c\\~\\~ \\|\\|d\\|\\| \\`e\\` \\\\"},
        {"[a](https://b.example)", "\\[a\\](https\\://b.example)"},
        {"<@11> <#1> <t:1:R>", "\\<@11> \\<#1> \\<t:1:R>"},
        {"@everyone @here @ada", "@\u200beveryone @\u200bhere @ada"},
        {"# a\n> b\n  - c\n-# d", "\\# a\n\\> b\n  \\- c\n\\-# d"},
        {"1. e4 e5 2. Nf3\n12. O-O#", "1\\. e4 e5 2. Nf3\n12\\. O-O#"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_markdown(styled(WORDS("{a}", TEXT("a", cases[i][0]))), cases[i][1]);
    assert_markdown(styled(WORDS("`{a}`", TEXT("a", "a`b*"))), "`a\u02cbb*`");
    assert_markdown(styled(WORDS("{a}", PERSON("a", (&(struct person){"discord:12", "*bo*"})))), "\\*bo\\*");
}

static void styles_hug_their_words(void **state)
{
    (void)state;
    assert_markdown(styled(WORDS("a* b c *d")), "a **b c** d");
    assert_markdown(styled(WORDS("*a {a}\nb* _c_", PERSON("a", &ada))), "**a ada**\n**b** _c_");
}

static void only_those_notified_may_be_pinged(void **state)
{
    (void)state;
    const struct person bo = {"discord:12", "bo"}, cy = {"matrix:@cy:example.org", "cy"};
    struct page page =
        markup_write(
            &arena, styled(WORDS("{a} {b} {c} {a}", MENTION("a", &ada), PERSON("b", &bo), MENTION("c", &cy))),
            &slash, 99)
            .items[0];
    assert_string_equal(page.content, "<@11> bo cy <@11>");
    assert_int_equal(page.notified_count, 1);
    assert_int_equal(page.notified[0], 11);
}

static void commands_are_shown_in_a_form_that_works(void **state)
{
    (void)state;
    assert_markdown(styled(WORDS("<play>")), "`/chess play`");
    table_put(&slash.ids, "chess", copy_string("7"));
    assert_markdown(styled(WORDS("<army save x>")), "<@99> `army save x`");
    assert_markdown(styled(WORDS("<play dice>")), "</chess play:7> `dice`");
    assert_markdown(styled(WORDS("<army>")), "<@99> `army`");
    slash.prefix_works = true;
    assert_markdown(styled(WORDS("<play> <play dice>")), "</chess play:7> `!chess play dice`");
    slash.prefix_works = false;
}

static void options_are_named_where_that_is_certain(void **state)
{
    (void)state;
    const struct option_spec options[] = {{.name = "number", .kind = OPTION_INTEGER, .lead = "#"},
                                          {.name = "steps"},
                                          {.name = "all", .kind = OPTION_FLAG, .lead = "all"},
                                          {0}};
    static const char *const cases[][2] = {{"#12", "number:12"},
                                           {"#12 e4 Qg4", "number:12 steps:e4 Qg4"},
                                           {"e4", "steps:e4"},
                                           {"all", "all:True"},
                                           {"[A | B]", "[A | B]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer out = {.arena = &arena};
        slash_name_options(&out, &(struct command_spec){.options = options}, cases[i][0]);
        assert_string_equal(buffer_text(&out), cases[i][1]);
    }
}

static void advice_on_typing_is_given_only_where_talk_is_read(void **state)
{
    (void)state;
    struct buffer text = {.arena = &arena};
    struct buffer said = {.arena = &arena};
    say(&said, WORDS("Your turn."));
    say_typing_line(&said, WORDS("Type `{move}`.", TEXT("move", "e4\x06")));
    say_line(&said, WORDS("Game 1"));
    word_styled(&text, NULL, said.data);
    assert_markdown(buffer_text(&text), "Your turn.\nGame 1");
    slash.prefix_works = true;
    assert_markdown(buffer_text(&text), "Your turn.\nType `e4`.\nGame 1");
    slash.prefix_works = false;
}

static void a_swollen_text_is_cut_between_lines(void **state)
{
    (void)state;
    struct buffer text = {.arena = &arena};
    for (int i = 0; i < 150; i++) {
        struct person player = {arena_format(&arena, "discord:1000000000000000%03d", i), "p"};
        buffer_add_text(&text, styled(WORDS("*{a}* plays\n", MENTION("a", &player))));
    }
    struct pages pages = markup_write(&arena, buffer_text(&text), &slash, 99);
    size_t notified = 0;
    assert_int_equal(pages.count, 3);
    for (size_t i = 0; i < pages.count; i++) {
        const char *content = pages.items[i].content;
        assert_in_range(strlen(content), 1, LONGEST_CONTENT);
        assert_non_null(after_prefix(content, "**<@"));
        assert_string_equal(content + strlen(content) - 5, "plays");
        notified += pages.items[i].notified_count;
    }
    assert_int_equal(notified, 150);
}

static void one_long_line_is_cut_between_characters(void **state)
{
    (void)state;
    struct buffer name = {.arena = &arena};
    for (int i = 0; i < 950; i++)
        buffer_add_text(&name, "*\U0001F600");
    struct pages pages =
        markup_write(&arena, styled(WORDS("*{a}*", TEXT("a", buffer_text(&name)))), &slash, 99);
    assert_int_equal(pages.count, 2);
    size_t characters = 0;
    for (size_t i = 0; i < pages.count; i++) {
        const char *content = pages.items[i].content;
        assert_true(utf8_is_valid(content, strlen(content)));
        assert_in_range(utf8_count(content, strlen(content)), 1, LONGEST_CONTENT);
        characters += utf8_count(content, strlen(content)) - strlen("****");
    }
    assert_int_equal(characters, 950 * 3);
}

static struct json_object *component(struct json_object *body, size_t row)
{
    return json_item(json_get_array(json_item(json_get_array(body, "components"), row), "components"), 0);
}

static void actions_fill_rows_and_come_back(void **state)
{
    (void)state;
    char longest[256] = "";
    memset(longest, 'x', network_limits("discord")->action_bytes);
    struct action actions[33];
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        actions[i] = (struct action){.label = "l", .command = "move e4", .menu = i < 27 ? "Where?" : NULL};
    actions[32] = (struct action){.label = "l", .command = longest, .asks = "Your army"};
    struct json_object *body = json_object_new_object();
    components_write(body, actions, COUNT_OF(actions));
    assert_int_equal(json_count(json_get_array(body, "components")), 4);
    assert_int_equal(json_count(json_get_array(component(body, 1), "options")), 2);
    assert_string_equal(components_read(&arena, component(body, 2)).command, "move e4");
    struct press press = components_read(&arena, component(body, 3));
    assert_int_equal(strlen(json_get_text(component(body, 3), "custom_id")), 100);
    assert_string_equal(press.command, longest);
    assert_string_equal(press.asks, "Your a");
    json_object_put(body);
}

static void slash_commands_nest_and_put_required_options_first(void **state)
{
    (void)state;
    struct json_object *all = slash_describe(&slash, NULL);
    assert_int_equal(json_count(all), 1);
    struct json_object *inner = json_get_array(json_item(all, 0), "options");
    struct json_object *options = json_get_array(json_item(inner, 0), "options");
    assert_int_equal(json_count(options), 2);
    assert_string_equal(json_get_text(json_item(options, 0), "name"), "opponent");
    assert_int_equal(json_get_integer(json_item(inner, 1), "type", 0), 2);
    json_object_put(all);
}

static void only_a_number_is_an_id(void **state)
{
    (void)state;
    static const char *const bad[] = {NULL, "", "-1", " 1", "1/../2", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(snowflake_read(bad[i]), 0);
    assert_int_equal(snowflake_named("matrix:1"), 0);
    assert_int_equal(snowflake_time(snowflake_named("discord:4194304000")), 1420070401000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_people_type_stays_text),
        cmocka_unit_test(styles_hug_their_words),
        cmocka_unit_test(only_those_notified_may_be_pinged),
        cmocka_unit_test(commands_are_shown_in_a_form_that_works),
        cmocka_unit_test(options_are_named_where_that_is_certain),
        cmocka_unit_test(advice_on_typing_is_given_only_where_talk_is_read),
        cmocka_unit_test(a_swollen_text_is_cut_between_lines),
        cmocka_unit_test(one_long_line_is_cut_between_characters),
        cmocka_unit_test(actions_fill_rows_and_come_back),
        cmocka_unit_test(slash_commands_nest_and_put_required_options_first),
        cmocka_unit_test(only_a_number_is_an_id),
    };
    return cmocka_run_group_tests(tests, NULL, tidy);
}
