// From the bytes of a Python file to UTF-8 with LF line ends, by CPython's rules (PEP 263).
#pragma once
#include "source/details.h"

#include <iconv.h>

typedef struct {
  size_t mark_length; // of the byte order mark
  char name[48];      // for iconv; empty for UTF-8
  Str declared;       // as the coding line spells it
  uint32_t line;      // of the coding line
} Encoding;

Encoding encoding_detect(Str bytes);
// Appends the converted text. Returns the number of input bytes that were valid, or -1 for an unknown name.
long encoding_convert(const char *from, const char *to, Str input, Buffer *output);
// How many bytes at the start of `input` decode to the first `length` bytes of its UTF-8 form.
size_t encoding_advance(iconv_t decoder, Str input, size_t length);
// Turns CRLF and CR into LF, from offset `from` on.
void encoding_unify_line_ends(Buffer *text, size_t from);
// Decodes the source's `written` buffer in place, or fails the source.
void encoding_decode(Source *source);
