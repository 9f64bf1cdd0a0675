#include "scratch.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Before each block, for realloc.
typedef struct {
  _Alignas(max_align_t) size_t size;
} Header;

static _Thread_local struct {
  char *memory;
  size_t used, size;
} lent;

void scratch_begin(void *memory, size_t size) {
  lent.memory = memory;
  lent.used = 0;
  lent.size = size;
}

void scratch_end(void) {
  scratch_begin(NULL, 0);
}

static bool is_lent(const void *block) {
  return (uintptr_t)block - (uintptr_t)lent.memory < lent.size;
}

// The runtime never tests for NULL.
static void *checked(void *block) {
  if (!block) {
    fputs("retracelint: out of memory\n", stderr);
    _Exit(2);
  }
  return block;
}

void *scratch_malloc(size_t size) {
  size_t needed = (size / sizeof(Header) + 2) * sizeof(Header);
  if (size >= lent.size || needed > lent.size - lent.used)
    return checked(malloc(size ? size : 1));
  Header *header = (Header *)(lent.memory + lent.used);
  lent.used += needed;
  header->size = size;
  return header + 1;
}

void *scratch_calloc(size_t count, size_t size) {
  return memset(scratch_malloc(count * size), 0, count * size);
}

void *scratch_realloc(void *block, size_t size) {
  if (!block)
    return scratch_malloc(size);
  if (!is_lent(block))
    return checked(realloc(block, size ? size : 1));
  size_t old_size = ((const Header *)block)[-1].size;
  return size <= old_size ? block : memcpy(scratch_malloc(size), block, old_size);
}

void scratch_free(void *block) {
  if (!is_lent(block))
    free(block);
}
