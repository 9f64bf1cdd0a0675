#include "base/array.h"

#include <string.h>

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  size_t old_size = *capacity * item_size;
  *capacity = *capacity ? *capacity * 2 : 4;
  if (!arena)
    return memory_resize(items, *capacity * item_size);
  void *grown = arena_alloc(arena, *capacity * item_size);
  return old_size ? memcpy(grown, items, old_size) : grown;
}
