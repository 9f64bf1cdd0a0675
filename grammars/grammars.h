// The grammars that the target `grammars` holds.
#pragma once
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_toml(void);

// Reads a skeleton (syntax/skeleton.h), not Python text: layout and strings are already marked by these
// bytes, in the order of the grammar's external tokens.
const TSLanguage *tree_sitter_python(void);

#define MARK_NEWLINE "\1"
#define MARK_INDENT "\2"
#define MARK_DEDENT "\3"
#define MARK_STRING_START "\4"
#define MARK_STRING_END "\7"
