// Comments that silence findings: `# retracelint: ignore[RT101]`, `# retracelint: ignore-file` and
// `# noqa: RT101`. A file is scanned only once a finding asks about it.
#pragma once
#include "base/map.h"
#include "engine/finding.h"

// `Suppressions suppressions = {.arena = arena}` is ready to use, for as long as the sources last.
typedef struct {
  Arena *arena;
  Map by_source;
} Suppressions;

// One rule that a comment names.
typedef struct {
  Span span;
  const char *selector; // as written; "" stands for every rule
  bool covers_file;
  bool is_used;
  uint32_t line_start, line_end; // the code that it speaks of
} Suppression;
typedef Array(Suppression) SuppressionList;

// Whether a comment on the finding's statement, on its traced function's definition or for its whole file
// silences it. Marks each such comment as used.
bool suppressions_cover(Suppressions *suppressions, const Finding *finding);
// In the order of the text.
const SuppressionList *suppressions_in(Suppressions *suppressions, const Source *source);
// The edit of the finding's source that silences it; false when its statement has no room for a comment.
bool suppression_edit(const Finding *finding, Arena *arena, Edit *edit);
