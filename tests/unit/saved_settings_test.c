/* The configuration file as people type and save it. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/settings.h"
#include "tests/support/unit.h"

static const struct setting keys[] = {
    {.key = "folder", .kind = SETTING_TEXT}, {.key = "pass_word", .kind = SETTING_SECRET}, {0}};

static void reads_as(const void *file, size_t length, const char *name, const char *expected)
{
    int fd = memfd_create("settings", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    assert_int_equal(write(fd, file, length), length);
    struct problem problem = {""};
    struct settings *settings =
        settings_load(path, (const struct section *const[]){&(struct section){"a", keys}, NULL}, &problem);
    assert_string_equal(problem.text, "");
    const char *text = settings_text(settings, name);
    assert_string_equal(text ? text : "(unset)", expected);
    settings_free(settings);
    close(fd);
}

#define FOLDER(file, expected) reads_as(file, sizeof(file) - 1, "a.folder", expected)
#define SECRET(file, expected) reads_as(file, sizeof(file) - 1, "a.pass_word", expected)

static void line_ends_encodings_case_and_spacing_do_not_matter(void **state)
{
    (void)state;
    FOLDER("\uFEFF[A]\r\n\r\n\tFOLDER=é b \r\n", "é b");
    FOLDER("[ a ]\rfolder : \xE9 b", "é b");
    FOLDER("\xFF\xFE[\0a\0]\0\n\0f\0o\0l\0d\0e\0r\0=\0\xE9\0", "é");
    FOLDER("[a]\nfolder\u00A0=\u00A0“é b”\n", "é b");
    SECRET("[a]\nfolder = x\n    Pass-Word = “it’s”\n", "it’s");
}

static void a_comment_may_follow_a_value(void **state)
{
    (void)state;
    FOLDER("[a] # mine\nfolder = games  # checked\n", "games");
    FOLDER("[a]\nfolder = games ;checked\n", "games");
    FOLDER("[a]\nfolder = # none yet\n", "(unset)");
    FOLDER("[a]\nfolder = c#;d\n", "c#;d");
    FOLDER("[a]\nfolder = \"games # 2\" # checked\n", "games # 2");
}

static void a_secret_keeps_its_marks(void **state)
{
    (void)state;
    SECRET("[a]\npass_word = #we are #1 ;)\n", "#we are #1 ;)");
    SECRET("[a]\npass_word = 'a ; b' ;old\n", "a ; b");
    SECRET("[a]\npass_word = hunter2 # checked\n", "hunter2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_encodings_case_and_spacing_do_not_matter),
        cmocka_unit_test(a_comment_may_follow_a_value),
        cmocka_unit_test(a_secret_keeps_its_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
