// One unit's way from text to tree: tokens, then a skeleton, tree-sitter's shapes of it, and our nodes.
#pragma once
#include "syntax/outline.h"

const ParsedUnit *parse_unit(const char *text, const Unit *unit);
// Accepts NULL.
void parsed_unit_delete(const ParsedUnit *parsed);
