#include "base/memory.h"

#include <stdio.h>
#include <string.h>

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
