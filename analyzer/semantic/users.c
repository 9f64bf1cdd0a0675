// Two counting sorts: of the modules by family, and of all mentions by name.
#include "semantic/users.h"

static void add_places(UserIndex *index, Module *module, const UnitList *units) {
  array_each(unit, units) {
    index->places.items[place_number(index, module, unit)] = (Place){module, unit};
    add_places(index, module, &unit->members);
  }
}

static void number_places(UserIndex *index, const Program *program, Arena *arena) {
  index->of_module = arena_array(arena, PlaceRange, program->modules.count);
  index->of_family = arena_array(arena, PlaceRange, program->modules.count);
  array_each(module, &program->modules)
    index->of_family[(*module)->family].end += (*module)->outline->unit_count;
  for (uint32_t family = 0; family < program->modules.count; family++) {
    uint32_t start = index->places.count;
    index->places.count += index->of_family[family].end;
    index->of_family[family] = (PlaceRange){start, start};
  }
  index->places.items = arena_array(arena, Place, index->places.count);
  array_each(module, &program->modules) {
    uint32_t *end = &index->of_family[(*module)->family].end, start = *end;
    *end += (*module)->outline->unit_count;
    index->of_module[(*module)->index] = (PlaceRange){start, *end};
    add_places(index, *module, &(*module)->outline->units);
  }
}

static void group_users(UserIndex *index, Arena *arena) {
  size_t total = 0;
  array_each(place, &index->places)
    total += place->unit->mentions.count;
  uint32_t mask = 255;
  while (mask < total / 16)
    mask = mask * 2 + 1;
  uint32_t *ends = arena_array(arena, uint32_t, mask + 2);
  array_each(place, &index->places)
    array_each(mention, &place->unit->mentions)
      ends[(mention->name & mask) + 1]++;
  for (uint32_t group = 0; group <= mask; group++)
    ends[group + 1] += ends[group];
  User *users = arena_array(arena, User, total);
  for (uint32_t at = 0; at < index->places.count; at++) {
    const Unit *unit = index->places.items[at].unit;
    const Mention *mentions = unit->mentions.items;
    for (uint32_t i = 0, count = unit->mentions.count; i < count; i++)
      users[ends[mentions[i].name & mask]++] = (User){at, i};
  }
  index->users = users;
  index->group_ends = ends;
  index->mask = mask;
}

UserIndex user_index_build(const Program *program, Arena *arena) {
  UserIndex index = {0};
  number_places(&index, program, arena);
  group_users(&index, arena);
  return index;
}

Users users_of(const UserIndex *index, uint32_t name) {
  uint32_t group = name & index->mask, start = group ? index->group_ends[group - 1] : 0;
  return (Users){index->users + start, index->group_ends[group] - start};
}

static uint32_t count_before(Users users, uint32_t place) {
  uint32_t low = 0;
  for (uint32_t high = users.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (users.items[middle].place < place)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Users users_within(Users users, PlaceRange range) {
  uint32_t start = count_before(users, range.start);
  return (Users){users.items + start, count_before(users, range.end) - start};
}
