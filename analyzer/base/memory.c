#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Left alone, glibc maps a thread's heap a few pages at a time and unmaps its end after each entry point, and
// the kernel fills each page in a fault of its own. That is a quarter of a short run. Both hints only save
// time.
#if defined(__linux__) && defined(__GLIBC__) && !defined(RETRACELINT_SANITIZED)
#include <malloc.h>
#include <sys/mman.h>

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 // Linux 5.14, which older headers lack
#endif

enum { HEAP_BYTES = 64 << 20, AHEAD_BYTES = 128 << 10, SMALL_BYTES = 2 << 10, LARGE_BYTES = 4 << 20 };

void memory_expect_threads(void) {
  mallopt(M_TOP_PAD, HEAP_BYTES);
}

// A heap grows upward, so the pages after the highest block so far are the next to be used.
static void fill_ahead(char *block, size_t size) {
  static _Thread_local uintptr_t filled_until;
  if (size < SMALL_BYTES || size > LARGE_BYTES || filled_until - ((uintptr_t)block + size) < HEAP_BYTES)
    return;
  size_t before = (uintptr_t)block % 4096;
  madvise(block - before, before + size + AHEAD_BYTES, MADV_POPULATE_WRITE);
  filled_until = (uintptr_t)block + size + AHEAD_BYTES;
}
#else
void memory_expect_threads(void) {}

static void fill_ahead(char *block, size_t size) {
  (void)block, (void)size;
}
#endif

static void *checked(void *block) {
  if (!block) {
    fputs("retracelint: out of memory\n", stderr);
    _Exit(2);
  }
  return block;
}

void *memory_zeroed(size_t size) {
  return checked(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
  block = checked(realloc(block, size ? size : 1));
  fill_ahead(block, size);
  return block;
}

char *memory_copy_text(const char *text) {
  return checked(strdup(text));
}
