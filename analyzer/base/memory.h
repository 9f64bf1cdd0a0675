// Allocation that never returns NULL: running out of memory ends the process with exit code 2.
#pragma once
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

// All are released with free().
void *memory_zeroed(size_t size);
void *memory_resize(void *block, size_t size);
char *memory_copy_text(const char *text);

// Tunes the allocator for threads that are about to start.
void memory_expect_threads(void);
