// Every unit of the project under one number, and for each name the units that mention it. The units of a
// module have consecutive numbers, and so have those of a family, so a search can keep to either.
#pragma once
#include "semantic/program.h"

typedef struct {
  Module *module;
  const Unit *unit;
} Place;

typedef struct {
  uint32_t start, end;
} PlaceRange;

typedef struct {
  uint32_t place;
  uint32_t mention; // in that unit
} User;

// In the order of their places. Some mention another name, which has a similar hash.
typedef struct {
  const User *items;
  uint32_t count;
} Users;

typedef struct {
  Array(Place) places;
  PlaceRange *of_module, *of_family; // by Module.index and Module.family
  User *users;                       // grouped by a hash of the name
  uint32_t *group_ends, mask;
} UserIndex;

// Everything lives in `arena`.
UserIndex user_index_build(const Program *program, Arena *arena);
Users users_of(const UserIndex *index, uint32_t name);
Users users_within(Users users, PlaceRange range);

static inline uint32_t place_number(const UserIndex *index, const Module *module, const Unit *unit) {
  return index->of_module[module->index].start + unit->index;
}

static inline const Mention *user_mention(const UserIndex *index, const User *user) {
  return &index->places.items[user->place].unit->mentions.items[user->mention];
}
