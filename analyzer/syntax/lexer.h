// Cuts text into logical lines of tokens. It never fails: damage becomes a bad token or a line that ends
// inside a bracket, and the lines after it are read as if nothing had happened.
#pragma once
#include "syntax/token.h"

enum { MOST_TOKENS = 1 << 19 };

typedef struct {
  const char *text; // NUL-terminated; token offsets count from here
  const char *next, *end;
  // Lines are appended after a first TOKEN_NEWLINE. Set `count` to 1 to forget them.
  Array(Token) tokens;
  bool overflowed; // tokens past MOST_TOKENS were dropped

  TokenSet kinds;         // of the current line
  const char *wary_until; // a bracket before this place is known never to close
  uint32_t format_nesting;
  bool lacks_closer[2]; // no `'''`, or no `"""`, is left
} Lexer;

typedef struct {
  Token *first, *newline; // valid until the next line is read
  uint32_t indent;
  TokenSet kinds;
} Line;

// `lexer` starts zeroed and can be reused; free its `tokens` at the end. No token may straddle `end`.
void lexer_start(Lexer *lexer, const char *text, uint32_t start, uint32_t end);
// Returns false at the end.
bool lexer_next_line(Lexer *lexer, Line *line);
