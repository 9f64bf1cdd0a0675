// Sixteen bytes at once, for scanners. A loop over single bytes pays for a mispredicted branch at the end of
// each word; these find the end without one. Comparing Lanes gives all ones or zero in each lane.
#pragma once
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANE_COUNT = 16 };

typedef unsigned char Lanes __attribute__((vector_size(LANE_COUNT)));

// Eight bytes, with the first as the lowest on any machine.
static inline uint64_t eight_bytes_at(const void *at) {
  uint64_t bytes;
  memcpy(&bytes, at, sizeof bytes);
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bytes : __builtin_bswap64(bytes);
}

static inline Lanes lanes_at(const void *at) {
  Lanes lanes;
  memcpy(&lanes, at, sizeof lanes);
  return lanes;
}

static inline Lanes lanes_equal(Lanes bytes, char byte) {
  return (Lanes)(bytes == (unsigned char)byte);
}

static inline Lanes lanes_between(Lanes bytes, char first, char last) {
  return (Lanes)(bytes - (unsigned char)first <= (unsigned char)(last - first));
}

// One bit for each lane of a comparison, the first lane lowest.
static inline uint64_t lanes_bits(Lanes holds) {
#ifdef __SSE2__
  return (uint64_t)_mm_movemask_epi8((__m128i)holds);
#else
  const uint64_t own_bit = 0x8040201008040201U, add_up = 0x0101010101010101U;
  return (eight_bytes_at(&holds) & own_bit) * add_up >> 56 |
         (eight_bytes_at((const char *)&holds + 8) & own_bit) * add_up >> 56 << 8;
#endif
}

// How many lanes of a comparison hold before the first that does not.
static inline unsigned lanes_leading(Lanes holds) {
  return (unsigned)__builtin_ctzll(~lanes_bits(holds));
}

// The first `count` lanes, and zeros after them.
static inline Lanes lanes_first(Lanes bytes, unsigned count) {
  static const uint64_t ones_then_zeros[4] = {UINT64_MAX, UINT64_MAX, 0, 0};
  return bytes & lanes_at((const char *)ones_then_zeros + LANE_COUNT - count);
}
