// What tree-sitter reads in place of a unit's text: the same structure in far fewer bytes and tokens.
//
//     total += self.loss(*batch, scale=0.5) * weight  # comment      becomes      x+=0/x
//
// Each word of the skeleton stands for a run of tokens, from which lowering takes every name, value and
// operator. That makes parsing faster, and keeps the grammar away from all that it misreads:
//   - layout and f-strings are marks; plain code (plain.h) is `x`, `0` or `pass`
//   - soft keywords are decided here, and a `case` pattern is one word
//   - an operator is any one of the right precedence, since the grammar swaps `&` and `^`
//   - `*` and `name :=` before an expression are left out, `as` is a comma, and `await` is `~`
#pragma once
#include "grammars/grammars.h"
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

// The word for a run of plain statements, a line each.
#define PLAIN_LINES "pass" MARK_NEWLINE
#define INVALID_SYNTAX "invalid syntax"
