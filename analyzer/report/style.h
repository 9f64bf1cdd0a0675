// Text for terminals and logs. Whatever comes from a user's files goes through style_add_safe.
#pragma once
#include "base/str.h"

typedef enum {
  STYLE_PLAIN,
  STYLE_BOLD,
  STYLE_DIM,
  STYLE_ERROR,
  STYLE_WARNING,
  STYLE_NOTE,
  STYLE_FRAME,
  STYLE_ADDED,
  STYLE_REMOVED,
} Style;

// Appends `text` as one line that cannot steer a terminal or a CI log: control characters, direction
// overrides, invalid UTF-8 and `##[` become visible escapes.
void style_add_safe(Buffer *out, Str text);
// The same, in `style` when `color` is set.
void style_add(Buffer *out, bool color, Style style, const char *text);
// For text of several pieces: what starts `style`, or "" without `color`. STYLE_PLAIN ends a style.
const char *style_code(bool color, Style style);
// The columns that UTF-8 text takes in a terminal.
size_t style_width(Str text);
