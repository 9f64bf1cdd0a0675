#pragma once
#include "base/str.h"

#include <stdint.h>

#define UTF8_BOM "\xef\xbb\xbf"
enum { UTF8_REPLACEMENT = 0xfffd };

// The length of the longest start of `text` that is valid UTF-8.
size_t utf8_valid_length(Str text);
// Reads the character at `*offset` and moves past it. An invalid byte reads as UTF8_REPLACEMENT.
uint32_t utf8_next(Str text, size_t *offset);
// A surrogate or a number that is no character is appended as UTF8_REPLACEMENT.
void utf8_append(Buffer *buffer, uint32_t character);
