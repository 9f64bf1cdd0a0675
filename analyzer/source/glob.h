#pragma once
#include <stdbool.h>

// Git's wildcards: `*`, `?` and `[a-z]` stay within a segment, `**` as a whole segment crosses any number of
// them, and a backslash escapes. It never takes exponential time.
bool glob_match(const char *pattern, const char *path);
