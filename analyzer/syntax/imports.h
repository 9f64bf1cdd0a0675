// Reads an import statement from its tokens, for the outline and for lowering alike.
#pragma once
#include "syntax/token.h"

typedef struct {
  Token *next; // after the last name: the statement's end, or the token that is wrong
  bool is_from, in_parentheses, failed;
  uint32_t count;
  uint32_t dots;
  const Token *module_first, *module_last; // NULL in `from . import x`
} ImportReader;

typedef struct {
  const Token *first, *last; // the dotted name, or the `*`
  const Token *alias;        // or NULL
} ImportedName;

// `keyword` is the statement's `import` or `from`.
ImportReader import_reader_start(Token *keyword);
bool import_reader_next(ImportReader *reader, ImportedName *name);
