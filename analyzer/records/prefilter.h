// Finds thousands of literals in one pass, so that a line costs the same however many records there are.
#pragma once
#include "base/array.h"
#include "base/map.h"
#include "base/str.h"

enum { PREFILTER_SHORTEST = 4 };

// `Prefilter filter = {.arena = arena}` is empty.
typedef struct {
  Arena *arena;
  uint8_t *seen; // by the hash of four bytes: whether `chains` may hold them
  Map chains;
} Prefilter;

// `literal` is borrowed, and has at least PREFILTER_SHORTEST bytes.
void prefilter_add(Prefilter *filter, const char *literal, void *owner);
// Calls `found` for each occurrence of a literal, in any ASCII letter case.
void prefilter_scan(const Prefilter *filter, Str text, void (*found)(void *context, void *owner),
                    void *context);
