// The one growable array. `Array(int) numbers = {0}` is empty. An array lives either on the heap
// (array_push, array_free) or in an arena (array_push_in), never both. Macros evaluate `array` more than
// once.
#pragma once
#include "base/arena.h"

#include <stdint.h>

#define Array(Type)                                                                                          \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    uint32_t count, capacity;                                                                                \
  }

// Doubles `*capacity` and returns the moved items; `arena` is NULL for the heap.
void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);

// The item must not itself push to, or point into, the same array.
#define array_push_in(arena, array, ...)                                                                     \
  do {                                                                                                       \
    if ((array)->count == (array)->capacity)                                                                 \
      (array)->items =                                                                                       \
          array_grow(arena, (void *)(array)->items, &(array)->capacity, sizeof *(array)->items);             \
    (array)->items[(array)->count] = (__VA_ARGS__);                                                          \
    (array)->count++;                                                                                        \
  } while (0)
#define array_push(array, ...) array_push_in(NULL, array, __VA_ARGS__)
// Gives an empty array on the heap its first capacity.
#define array_reserve(array, count)                                                                          \
  ((array)->capacity = (count), (array)->items = memory_resize(NULL, (count) * sizeof *(array)->items))
#define array_last(array) ((array)->items[(array)->count - 1])
#define array_free(array)                                                                                    \
  (free((void *)(array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
#define array_sort(array, compare)                                                                           \
  ((array)->count > 1 ? qsort((void *)(array)->items, (array)->count, sizeof *(array)->items, compare)       \
                      : (void)0)

// Declares `item` as a pointer to each element of anything with `items` and `count`.
#define array_each(item, array)                                                                              \
  for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count;   \
       item++)

typedef Array(const char *) TextList;
