#include "daemon/web/server/page_file.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/files.h"

#define BEFORE_POLICY "http-equiv=\"Content-Security-Policy\" content=\""

enum { LARGEST_PAGE = 16 << 20, GZIP_WINDOW = 16 + MAX_WBITS };

static const char *usual_path(struct arena *arena)
{
    char program[PATH_MAX];
    const char *folder = realpath("/proc/self/exe", program) ? dirname(program) : ".";
    const char *beside = arena_format(arena, "%s/page.html", folder);
    return access(beside, F_OK) == 0 ? beside
                                     : arena_format(arena, "%s/../share/chancellor/page.html", folder);
}

static struct bytes gzip(struct arena *arena, struct bytes plain)
{
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.length};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY))
        abort();
    stream.avail_out = (uInt)deflateBound(&stream, plain.length);
    uint8_t *packed = stream.next_out = arena_allocate(arena, stream.avail_out, 1);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return (struct bytes){packed, stream.total_out};
}

bool page_file_read(struct page_file *page, const struct settings *settings, struct problem *problem)
{
    const char *given = settings_text(settings, "web.page");
    *page = (struct page_file){0};
    page->path = given ? given : usual_path(&page->arena);
    struct buffer html = {.arena = &page->arena};
    if (!file_read(page->path, LARGEST_PAGE, &html, problem))
        return problem_set(problem, "web.listen needs the page, which `make page` builds: %s", problem->text);

    /* The page names the hashes of its own script and style. Only a header can forbid framing it. */
    const char *policy = strstr(buffer_text(&html), BEFORE_POLICY);
    if (!policy)
        return problem_set(problem, "%s has no Content-Security-Policy, so it is not the page", page->path);
    policy += strlen(BEFORE_POLICY);
    page->policy =
        arena_format(&page->arena, "frame-ancestors 'none'; %.*s", (int)strcspn(policy, "\"\r\n"), policy);
    page->html = buffer_bytes(&html);
    page->gzipped = gzip(&page->arena, page->html);
    page->tag =
        arena_format(&page->arena, "W/\"%08lx-%zx\"", crc32_z(0, page->html.data, html.length), html.length);
    return true;
}
