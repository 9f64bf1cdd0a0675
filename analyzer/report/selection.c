#include "report/selection.h"

#include "base/nearest.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

enum { EXACT = 5 }; // the length of a code

RuleSet rules_selected_by(const char *selector) {
  assert(rule_count() <= 64);
  size_t length = strlen(selector);
  bool is_all = strcasecmp(selector, "ALL") == 0;
  RuleSet rules = 0;
  for (size_t i = 0; i < rule_count(); i++)
    if (is_all || (length >= 2 && strncasecmp(selector, rule_at(i)->code, length) == 0) ||
        strcasecmp(selector, rule_at(i)->name) == 0)
      rules |= (RuleSet)1 << i;
  return rules;
}

const char *selector_error(const char *selector, Arena *arena) {
  if (rules_selected_by(selector))
    return NULL;
  Nearest nearest = {.word = selector};
  for (size_t i = 0; i < rule_count(); i++) {
    nearest_offer(&nearest, rule_at(i)->code);
    nearest_offer(&nearest, rule_at(i)->name);
  }
  if (nearest_if_close(&nearest))
    return arena_format(arena, "unknown rule `%s`; did you mean `%s`?", selector, nearest.best);
  return arena_format(arena, "unknown rule `%s`; `retracelint rules` lists them", selector);
}

static RuleSet selected_at(const TextList *selectors, size_t exactness) {
  RuleSet rules = 0;
  array_each(selector, selectors)
    if (exactness == (strcasecmp(*selector, "ALL") == 0 ? 0 : MIN_OF(strlen(*selector), (size_t)EXACT)))
      rules |= rules_selected_by(*selector);
  return rules;
}

RuleSet selection_apply(const Selection *selection, RuleSet before) {
  RuleSet rules = selection->has_select ? 0 : before;
  for (size_t exactness = 0; exactness <= EXACT; exactness++) {
    rules |= selected_at(&selection->select, exactness) | selected_at(&selection->extend_select, exactness);
    rules &= ~selected_at(&selection->ignore, exactness);
  }
  return rules;
}

RuleSet selection_exact(const Selection *selection) {
  return selected_at(&selection->select, EXACT) | selected_at(&selection->extend_select, EXACT);
}
