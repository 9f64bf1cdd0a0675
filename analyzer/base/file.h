// Whole-file input and output. Each function returns NULL, or a static text that says why it failed.
#pragma once
#include "base/str.h"

// Appends a regular file of at most `limit` bytes. Never blocks on a FIFO or a device.
const char *file_read(const char *path, size_t limit, Buffer *contents);
// Replaces or creates the file through a rename, so that it is whole whenever the process stops. An existing
// file keeps its permissions, and a symbolic link keeps pointing at it.
const char *file_write_atomically(const char *path, Str contents);
