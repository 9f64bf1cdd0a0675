// 64-bit hashes. They are the same on every machine, but may change between releases.
#pragma once
#include "base/lanes.h"
#include "base/str.h"

#include <stdint.h>

// An identifier is known by its hash, so threads need no shared table of names. 0 is "no name".
typedef uint64_t Name;

static inline uint64_t hash_mix(uint64_t a, uint64_t b) {
  uint64_t mixed = (a ^ (a >> 31) ^ 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U + b;
  mixed = (mixed ^ (mixed >> 29)) * 0x94d049bb133111ebU;
  return mixed ^ (mixed >> 32);
}

// Text is hashed sixteen bytes at a time, starting from its length, and its end is padded with zeros. So a
// scanner that holds a short word in Lanes gets its hash in one step.
static inline uint64_t hash_sixteen(uint64_t hash, const void *bytes) {
  return hash_mix(hash * 0x9e3779b97f4a7c15U + eight_bytes_at(bytes),
                  eight_bytes_at((const char *)bytes + 8));
}

static inline uint64_t hash_text(Str text) {
  uint64_t hash = text.length;
  size_t done = 0;
  for (; text.length - done >= LANE_COUNT; done += LANE_COUNT)
    hash = hash_sixteen(hash, text.data + done);
  char rest[LANE_COUNT] = {0};
  if (done < text.length)
    memcpy(rest, text.data + done, text.length - done);
  return hash_sixteen(hash, rest);
}

static inline Name name_of(const char *text) {
  return hash_text(str_of(text));
}
