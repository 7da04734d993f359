#pragma once

#include <stddef.h>
#include <stdint.h>

/* 252 is the largest multiple of six that a byte can count to: the four values above would favour 1 to 4. */
enum { FIRST_BIASED_BYTE = 252 };

/* Reads `count` faces, each from 1 to 6, out of a roll's digest. */
void dice_faces(const uint8_t digest[32], size_t count, uint8_t *faces);
