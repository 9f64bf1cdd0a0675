#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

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
  return checked(realloc(block, size ? size : 1));
}

char *memory_copy_text(const char *text) {
  return checked(strdup(text));
}

void memory_will_fill(void *block, size_t size) {
#ifdef MADV_POPULATE_WRITE
  enum { PAGE_BYTES = 4096 };
  size_t before = (uintptr_t)block % PAGE_BYTES;
  if (size >= 2 * PAGE_BYTES)
    madvise((char *)block - before, before + size, MADV_POPULATE_WRITE);
#else
  (void)block, (void)size;
#endif
}
