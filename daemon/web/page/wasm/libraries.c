/* What the shared code needs from libraries that the module lacks. The browser does the work, in
 * engine/imports.ts. */
#include <ctype.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>

#include "common/buffer.h"
#include "common/ical_library.h"
#include "common/log.h"
#include "daemon/web/page/wasm/call.h"

IMPORT(sha256) void browser_sha256(uint8_t *digest, const void *bytes, size_t length);
IMPORT(is_signed)
int browser_is_signed(const uint8_t *signature, const void *bytes, size_t length, const uint8_t *key);
IMPORT(upper_case) uint32_t browser_upper_case(uint32_t character);
IMPORT(lower_case) uint32_t browser_lower_case(uint32_t character);
IMPORT(decode) size_t browser_decode(const char *encoding, const char *bytes, size_t length, uint8_t *utf8);
IMPORT(warn) void browser_warn(const char *text);

int crypto_hash_sha256(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    browser_sha256(out, in, (size_t)inlen);
    return 0;
}

/* WebCrypto hashes in one piece. No caller has two hashes open at once. */
static struct buffer being_hashed;

int crypto_hash_sha256_init(crypto_hash_sha256_state *state)
{
    (void)state;
    buffer_free(&being_hashed);
    return 0;
}

int crypto_hash_sha256_update(crypto_hash_sha256_state *state, const unsigned char *in,
                              unsigned long long inlen)
{
    (void)state;
    buffer_add(&being_hashed, in, (size_t)inlen);
    return 0;
}

int crypto_hash_sha256_final(crypto_hash_sha256_state *state, unsigned char *out)
{
    (void)state;
    browser_sha256(out, being_hashed.data, being_hashed.length);
    return 0;
}

int crypto_sign_verify_detached(const unsigned char *sig, const unsigned char *m, unsigned long long mlen,
                                const unsigned char *pk)
{
    return browser_is_signed(sig, m, (size_t)mlen, pk) ? 0 : -1;
}

char *sodium_bin2hex(char *const hex, const size_t hex_maxlen, const unsigned char *const bin,
                     const size_t bin_len)
{
    if (hex_maxlen <= 2 * bin_len) abort();
    hex[0] = '\0';
    for (size_t i = 0; i < bin_len; i++)
        snprintf(hex + 2 * i, 3, "%02x", bin[i]);
    return hex;
}

int sodium_hex2bin(unsigned char *const bin, const size_t bin_maxlen, const char *const hex,
                   const size_t hex_len, const char *const ignore, size_t *const bin_len,
                   const char **const hex_end)
{
    if (hex_end) abort();
    size_t count = 0;
    for (size_t at = 0; at < hex_len; at++) {
        if (ignore && strchr(ignore, hex[at])) continue;
        if (count == bin_maxlen || at + 1 == hex_len) return -1;
        const char pair[] = {hex[at], hex[at + 1], '\0'};
        if (!isxdigit((uint8_t)pair[0]) || !isxdigit((uint8_t)pair[1])) return -1;
        bin[count++] = (uint8_t)strtol(pair, NULL, 16);
        at++;
    }
    if (bin_len) *bin_len = count;
    return 0;
}

ucs4_t uc_toupper(ucs4_t uc)
{
    return browser_upper_case(uc);
}

ucs4_t uc_tolower(ucs4_t uc)
{
    return browser_lower_case(uc);
}

ucs4_t uc_totitle(ucs4_t uc)
{
    return browser_upper_case(uc);
}

/* NOLINTBEGIN(readability-non-const-parameter): the library declares it so. */
uint8_t *u8_conv_from_encoding(const char *fromcode, enum iconv_ilseq_handler handler, const char *src,
                               size_t srclen, size_t *offsets, uint8_t *resultbuf, size_t *lengthp)
{
    if (handler != iconveh_question_mark || offsets || resultbuf) abort();
    uint8_t *utf8 = allocate(srclen, 3); /* no byte becomes more than three */
    *lengthp = browser_decode(fromcode, src, srclen, utf8);
    return utf8;
}
/* NOLINTEND(readability-non-const-parameter) */

/* Only a named time zone needs it, and the module's dates are in UTC. */
const struct ical_library *ical_library(void)
{
    abort();
}

void log_at(enum log_level level, const char *format, ...)
{
    (void)level;
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    browser_warn(buffer_text(&text));
    buffer_free(&text);
}

struct comparison {
    int (*compare)(const void *, const void *, void *);
    void *context;
};

static struct comparison sorting;

static int compare_with_context(const void *a, const void *b)
{
    return sorting.compare(a, b, sorting.context);
}

void qsort_r(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
             void *context)
{
    struct comparison outer = sorting;
    sorting = (struct comparison){compare, context};
    qsort(items, count, size, compare_with_context);
    sorting = outer;
}
