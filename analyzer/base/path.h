// Paths as text: nothing here looks at the disk. An absolute path has no `.`, `..`, `//` or final slash.
#pragma once
#include "base/arena.h"
#include "base/str.h"

// `path` seen from the absolute `folder`.
char *path_absolute(Arena *arena, const char *folder, const char *path);
// The way from `folder` to `path`, both absolute; "." when they are equal.
char *path_relative(Arena *arena, const char *folder, const char *path);
char *path_join(Arena *arena, const char *folder, const char *name);
// NULL for "/".
char *path_parent(Arena *arena, const char *path);
// The last segment.
const char *path_name(const char *path);
// What follows `folder` in `path`: "" when they are equal, NULL when `path` is not inside.
const char *path_within(const char *folder, const char *path);
