// Comments that silence findings: `# retracelint: ignore[RT101]`, `# retracelint: ignore-file` and
// `# noqa: RT101`. A file is scanned only once a finding asks about it.
#pragma once
#include "base/map.h"
#include "engine/finding.h"
#include "report/selection.h"

// `Suppressions suppressions = {.arena = arena}` is ready to use, for as long as the sources last.
typedef struct {
  Arena *arena;
  Map by_source;
} Suppressions;

// It is about comments and not about tracing, so it is not in the catalog.
extern const RuleInfo unused_suppression_rule;

// Whether a comment on the finding's statement, on its traced function's definition or for its whole file
// silences it. Marks each such comment as used.
bool suppressions_cover(Suppressions *suppressions, const Finding *finding);
// Adds a finding for each rule that a comment of `source` names in vain, unless it is outside `enabled`.
void suppressions_report_unused(Suppressions *suppressions, const Source *source, RuleSet enabled,
                                Report *report);
// The edit of the finding's source that silences it; false when its statement has no room for a comment.
bool suppression_edit(const Finding *finding, Arena *arena, Edit *edit);
