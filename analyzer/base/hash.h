// 64-bit hashes. They are the same on every machine, but may change between releases.
#pragma once
#include "base/str.h"

#include <stdint.h>

// An identifier is known by its hash, so threads need no shared table of names. 0 is "no name".
typedef uint64_t Name;

static inline uint64_t hash_mix(uint64_t a, uint64_t b) {
  uint64_t mixed = (a ^ (a >> 31) ^ 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U + b;
  mixed = (mixed ^ (mixed >> 29)) * 0x94d049bb133111ebU;
  return mixed ^ (mixed >> 32);
}

static inline uint64_t hash_text(Str text) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < text.length; i++)
    hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3U;
  return hash ^ (hash >> 32);
}

static inline Name name_of(const char *text) {
  return hash_text(str_of(text));
}
