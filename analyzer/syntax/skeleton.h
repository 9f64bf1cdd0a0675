// What tree-sitter reads in place of a unit's text: the same structure in far fewer bytes and tokens.
//
//     total += self.loss(*batch, scale=0.5)  # comment      becomes      x+=x(x,x=0)
//
// Each word of the skeleton stands for a run of tokens, from which lowering takes every name, value and
// operator. That makes parsing faster, and keeps the grammar away from all that it misreads:
//   - layout and f-strings are marks; a literal is `0` and a dotted name is `x`
//   - soft keywords are decided here; imports, type aliases and `case` patterns are one word each
//   - an operator is any one of the right precedence, since the grammar swaps `&` and `^`
//   - `*` and `name :=` before an expression are left out, `as` is a comma, and `await` is `~`
#pragma once
#include "syntax/lexer.h"
#include "syntax/outline.h"

typedef struct {
  uint32_t first, last; // indexes of tokens
} TokenRange;

typedef struct {
  Lexer lexer;               // with all the unit's tokens
  Array(char) bytes;         // not NUL-terminated
  Array(TokenRange) origins; // one for each byte
  const char *error;         // the first, from this stage or a later one
  uint32_t error_offset;
} Skeleton;

// Of a class it covers only the decorators and the header.
Skeleton skeleton_build(const char *text, const Unit *unit);
void skeleton_fail(Skeleton *skeleton, const Token *token, const char *error);
void skeleton_free(Skeleton *skeleton);

#define INVALID_SYNTAX "invalid syntax"
