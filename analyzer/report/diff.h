#pragma once
#include "base/str.h"

// Appends a unified diff that `git apply` and `patch -p1` accept. It holds the file's own bytes, unless
// `for_terminal` is set: then they are made safe to show.
void diff_add(Buffer *out, const char *path, Str before, Str after, bool color, bool for_terminal);
