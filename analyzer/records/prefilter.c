// Each literal is filed under four of its bytes. The scan hashes every four bytes of the text, and compares
// whole literals only on a hit.
#include "records/prefilter.h"

#include <strings.h>

enum { HASH_BITS = 16 };

typedef struct Link {
  Str literal;
  size_t offset; // of its four bytes
  uint32_t chain_length;
  void *owner;
  const struct Link *next;
} Link;

static uint32_t folded_at(const char *text) {
  uint32_t bytes;
  memcpy(&bytes, text, sizeof bytes);
  return bytes | 0x20202020U;
}

static uint32_t hash_of(uint32_t bytes) {
  return (bytes * 0x9e3779b1U) >> (32 - HASH_BITS);
}

void prefilter_add(Prefilter *filter, const char *literal, void *owner) {
  if (!filter->seen) {
    filter->seen = arena_alloc(filter->arena, (size_t)1 << HASH_BITS);
    filter->chains.arena = filter->arena;
  }
  Link *link = arena_new(filter->arena, Link);
  *link = (Link){.literal = str_of(literal), .chain_length = UINT32_MAX, .owner = owner};
  // Many messages share words, so take the bytes with the shortest chain.
  for (size_t i = 0; i + PREFILTER_SHORTEST <= link->literal.length && link->chain_length > 1; i++) {
    const Link *chain = map_get(&filter->chains, folded_at(literal + i));
    uint32_t length = chain ? chain->chain_length + 1 : 1;
    if (length < link->chain_length) {
      link->offset = i;
      link->chain_length = length;
      link->next = chain;
    }
  }
  uint32_t bytes = folded_at(literal + link->offset);
  map_put(&filter->chains, bytes, link);
  filter->seen[hash_of(bytes)] = 1;
}

static bool occurs_at(const Link *link, Str text, size_t at) {
  return at >= link->offset && at - link->offset + link->literal.length <= text.length &&
         strncasecmp(text.data + at - link->offset, link->literal.data, link->literal.length) == 0;
}

void prefilter_scan(const Prefilter *filter, Str text, void (*found)(void *context, void *owner),
                    void *context) {
  const uint8_t *seen = filter->seen;
  if (!seen)
    return;
  for (size_t at = 0; at + PREFILTER_SHORTEST <= text.length; at++) {
    uint32_t bytes = folded_at(text.data + at);
    if (!seen[hash_of(bytes)])
      continue;
    for (const Link *link = map_get(&filter->chains, bytes); link; link = link->next)
      if (occurs_at(link, text, at))
        found(context, link->owner);
  }
}
