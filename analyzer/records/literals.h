// What a regular expression says about its matches without being run.
#pragma once
#include "base/array.h"

typedef struct {
  // Every match holds one of these, in some ASCII letter case. Empty when nothing is known.
  TextList required;
  uint32_t shortest; // the length of the shortest of `required`
  uint32_t weight;   // the plain characters that every match holds: the more, the more specific
} Literals;

// Takes any text. Syntax that it does not know makes the result weaker, never wrong.
Literals literals_of_pattern(Arena *arena, const char *pattern);
