// The rules that exist, for listing, selecting and explaining them.
#pragma once
#include <stddef.h>

typedef struct {
  const char *code;    // "RT101"
  const char *name;    // "python-value-argument"
  const char *summary; // one sentence
} RuleInfo;

// In the order of their codes.
size_t rule_count(void);
const RuleInfo *rule_at(size_t index);
// By code or name, in any letter case; NULL when there is none.
const RuleInfo *rule_find(const char *code_or_name);
// The text of rules/<name with underscores>.md.
const char *rule_documentation(const RuleInfo *rule);
