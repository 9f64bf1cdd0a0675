// Finds the comments of Python text, which takes knowing where its strings are.
#pragma once
#include "base/str.h"

// The offset of the first `#` that starts a comment at or after `from`, which must lie in code;
// `text.length` when there is none.
size_t comment_find(Str text, size_t from);
// The offset of the next newline, or `text.length`.
size_t line_end_from(Str text, size_t from);
