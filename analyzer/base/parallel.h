#pragma once
#include <stddef.h>

// Calls `work` once for each index below `count`, on up to `threads` threads (0: one per processor), and
// returns when all are done. Each call has a stack that holds the deepest nesting that we accept.
void parallel_for(size_t count, unsigned threads, void (*work)(void *context, size_t index), void *context);
