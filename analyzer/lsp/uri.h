// `file:` URIs and the paths that they name.
#pragma once
#include "base/arena.h"

// The absolute path, or NULL for NULL, another scheme, another host or an encoded NUL.
char *uri_to_path(Arena *arena, const char *uri);
char *uri_from_path(Arena *arena, const char *path);
