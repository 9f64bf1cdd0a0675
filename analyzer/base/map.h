// The one hash map: from a 64-bit key (a hash, a number, a pointer) to a non-NULL pointer.
// `Map map = {0}` lives on the heap; `{.arena = arena}` lives in that arena and needs no map_free.
#pragma once
#include "base/arena.h"

#include <stdint.h>

typedef struct {
  uint64_t key;
  void *value; // NULL in an empty slot
} MapSlot;

typedef struct {
  Arena *arena;
  MapSlot *slots;
  uint32_t count, capacity;
} Map;

void *map_get(const Map *map, uint64_t key);
// Adds or replaces.
void map_put(Map *map, uint64_t key, const void *value);
void map_free(Map *map);
