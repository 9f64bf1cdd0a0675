// Single characters of UTF-8 text.
#pragma once
#include "base/str.h"

#include <stdint.h>

// Reads the first character of `text` and returns its bytes; 0 when it is not valid UTF-8.
size_t codepoint_decode(Str text, uint32_t *character);
// A value that is no character becomes U+FFFD.
void codepoint_append(Buffer *out, uint32_t character);
