// Walks JSON in place. Notebooks need this rather than a JSON library: they hold NaN, lone surrogates and
// huge outputs that should cost nothing, and a fix must know where each character is saved.
#pragma once
#include "source/details.h"

// A copy is a bookmark. After a failure every call does nothing.
typedef struct {
  const char *next, *end;
  uint32_t line;
  bool failed;
} JsonCursor;

JsonCursor json_cursor_start(Str bytes);
// The first byte of the next value, or 0 at the end.
char json_cursor_peek(JsonCursor *cursor);
void json_cursor_skip(JsonCursor *cursor);
// Steps into the next value if it starts with `opener`, and otherwise over it.
bool json_cursor_enter(JsonCursor *cursor, char opener);
// These move to the next value of an array or an object, which the caller must then read or skip. At the end
// they step out and return false.
bool json_cursor_item(JsonCursor *cursor);
bool json_cursor_member(JsonCursor *cursor, Str *key);
// What stands between the quotes, still escaped. Any other value is skipped and has NULL `data`.
Str json_cursor_string(JsonCursor *cursor);

// Appends the value of the first character of `escaped`, or of a run that needs no decoding, and returns the
// rest. Line ends become LF; NUL and a lone surrogate become U+FFFD.
Str json_unescape_some(Str escaped, Buffer *text);
