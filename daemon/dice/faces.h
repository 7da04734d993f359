#pragma once

#include <stddef.h>
#include <stdint.h>

/* Reads `count` faces, each from 1 to 6, out of a roll's digest. */
void dice_faces(const uint8_t digest[32], size_t count, uint8_t *faces);
