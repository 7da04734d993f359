/* Tests load the dice with the linker's --wrap, which only catches calls between files. So this function
 * stays alone here. */
#include "daemon/dice/faces.h"

#include <sodium.h>
#include <string.h>

void dice_faces(const uint8_t digest[32], size_t count, uint8_t *faces)
{
    uint8_t bytes[crypto_hash_sha256_BYTES];
    memcpy(bytes, digest, sizeof bytes);
    size_t next = 0;
    for (size_t read = 0; read < count; next++) {
        if (next == sizeof bytes) {
            crypto_hash_sha256(bytes, bytes, sizeof bytes);
            next = 0;
        }
        if (bytes[next] < FIRST_BIASED_BYTE) faces[read++] = (uint8_t)(bytes[next] % 6 + 1);
    }
}
