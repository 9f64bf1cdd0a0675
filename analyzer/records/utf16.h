// UTF-16, as Windows PowerShell writes whatever is redirected to a file.
#pragma once
#include "base/str.h"

#include <stdint.h>

typedef struct {
  bool is_big_endian, has_first_byte;
  uint8_t first_byte;
  uint32_t high_surrogate;
} Utf16Decoder;

// Whether a file that begins with `start` is UTF-16, with or without a byte order mark. Sets up `decoder`.
bool utf16_detect(Utf16Decoder *decoder, Str start);
// Appends the next piece, which may end anywhere, as UTF-8. A byte order mark comes out as U+FEFF.
void utf16_decode(Utf16Decoder *decoder, Str bytes, Buffer *out);
// Appends one code unit. `*high_surrogate` starts as 0 and carries the first half of a pair to the next call.
void utf16_add_unit(Buffer *out, uint32_t *high_surrogate, uint32_t unit);
