// Sets of rules, and the selectors that name them: a code, the start of a code, a name, or ALL.
#pragma once
#include "base/array.h"
#include "rules/catalog.h"

#include <stdbool.h>

// Bit `i` stands for rule_at(i).
typedef uint64_t RuleSet;

// The choices of one settings file or command line.
typedef struct {
  TextList select, extend_select, ignore;
  bool has_select; // `select` replaces what was chosen before, even when it is empty
} Selection;

// In any letter case. Empty for a selector that names no rule.
RuleSet rules_selected_by(const char *selector);
// NULL, or a sentence that says that `selector` names no rule, and what was probably meant.
const char *selector_error(const char *selector, Arena *arena);
// Of two selectors that disagree, the more exact one wins, and `ignore` wins a tie.
RuleSet selection_apply(const Selection *selection, RuleSet before);
// The rules that it selects by their whole code or name.
RuleSet selection_exact(const Selection *selection);
