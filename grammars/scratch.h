// tree-sitter's allocator. A parse makes thousands of short-lived blocks, and malloc scatters them over the
// holes of a large heap. So a thread can lend memory for one parse; malloc serves whatever does not fit.
#pragma once
#include <stddef.h>

// `memory` is aligned as by malloc. Delete every parser and tree that was made in between before the end.
void scratch_begin(void *memory, size_t size);
void scratch_end(void);

// The runtime is compiled to call these.
void *scratch_malloc(size_t size);
void *scratch_calloc(size_t count, size_t size);
void *scratch_realloc(void *block, size_t size);
void scratch_free(void *block);
