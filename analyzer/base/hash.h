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

// hash_text in pieces, for a scanner that hashes as it reads.
#define HASH_TEXT_SEED 0xcbf29ce484222325U

static inline uint64_t hash_text_step(uint64_t hash, char byte) {
  return (hash ^ (unsigned char)byte) * 0x100000001b3U;
}

static inline uint64_t hash_text_finish(uint64_t hash) {
  return hash ^ (hash >> 32);
}

static inline uint64_t hash_text(Str text) {
  uint64_t hash = HASH_TEXT_SEED;
  for (size_t i = 0; i < text.length; i++)
    hash = hash_text_step(hash, text.data[i]);
  return hash_text_finish(hash);
}

static inline Name name_of(const char *text) {
  return hash_text(str_of(text));
}
