// Which fixes can be applied together, for `--fix` and for an editor's "fix all".
#pragma once
#include "engine/finding.h"

typedef struct {
  Array(Edit) edits; // sorted, not overlapping
  uint32_t fixes;    // how many findings they mend
} EditSet;

// Takes each fix of `source` whole, in the order of `findings`. An edit that two fixes share is made once; a
// fix that overlaps an earlier one is left for the next round.
EditSet edits_collect(Arena *arena, const Finding *findings, size_t count, const Source *source,
                      bool with_unsafe);
