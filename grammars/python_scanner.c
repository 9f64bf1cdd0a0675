// The Python grammar's external scanner. Our lexer has already worked out indentation, strings and comments,
// so this one has no state: each mark in grammars.h is one token.
#include "grammars.h"
#include "tree_sitter/parser.h"

void *tree_sitter_python_external_scanner_create(void) {
  return NULL;
}

void tree_sitter_python_external_scanner_destroy(void *state) {}

unsigned tree_sitter_python_external_scanner_serialize(void *state, char *buffer) {
  return 0;
}

void tree_sitter_python_external_scanner_deserialize(void *state, const char *buffer, unsigned length) {}

bool tree_sitter_python_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid_symbols) {
  int32_t mark = lexer->lookahead;
  if (mark < MARK_NEWLINE[0] || mark > MARK_STRING_END[0] || !valid_symbols[mark - MARK_NEWLINE[0]])
    return false;
  lexer->result_symbol = (TSSymbol)(mark - MARK_NEWLINE[0]);
  lexer->advance(lexer, false);
  return true;
}
