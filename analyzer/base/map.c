#include "base/map.h"

static MapSlot *find_slot(const Map *map, uint64_t key) {
  uint32_t mask = map->capacity - 1;
  uint32_t index = (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32) & mask;
  while (map->slots[index].value && map->slots[index].key != key)
    index = (index + 1) & mask;
  return &map->slots[index];
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 8;
  size_t size = map->capacity * sizeof(MapSlot);
  map->slots = map->arena ? arena_alloc(map->arena, size) : memory_zeroed(size);
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.slots[i].value)
      *find_slot(map, old.slots[i].key) = old.slots[i];
  map_free(&old);
}

void *map_get(const Map *map, uint64_t key) {
  return map->count ? find_slot(map, key)->value : NULL;
}

void map_put(Map *map, uint64_t key, const void *value) {
  if (map->count * 4 >= map->capacity * 3)
    grow(map);
  MapSlot *slot = find_slot(map, key);
  map->count += !slot->value;
  *slot = (MapSlot){key, (void *)value};
}

void map_free(Map *map) {
  if (!map->arena)
    free(map->slots);
  *map = (Map){.arena = map->arena};
}
