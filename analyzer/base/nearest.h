// Finds the name that a misspelt one was meant to be: offer every valid name, then read `best`.
#pragma once
#include <stddef.h>

// Start from `Nearest nearest = {.word = misspelt}`.
typedef struct {
  const char *word;
  const char *best; // borrowed; NULL until something was offered
  size_t distance;  // edits from `word` to `best`, without regard to letter case or to `_` for `-`
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);
// `best` when it is close enough to be a slip, else NULL.
const char *nearest_if_close(const Nearest *nearest);
