// What lexer.c and lexer_strings.c share. A scan takes a place in the text and returns the place after.
#pragma once
#include "syntax/lexer.h"

void lexer_make_room(Lexer *lexer);

static inline Token *lexer_push(Lexer *lexer, TokenKind kind, const char *start, const char *end,
                                uint32_t depth) {
  if (lexer->tokens.count == lexer->tokens.capacity)
    lexer_make_room(lexer);
  Token *token = &lexer->tokens.items[lexer->tokens.count++];
  *token =
      (Token){(uint32_t)(start - lexer->text), (uint32_t)(end - lexer->text), 0, depth, (uint8_t)kind, 0};
  lexer->kinds |= (TokenSet)1 << kind;
  return token;
}

static inline const char *lexer_line_end(const Lexer *lexer, const char *at) {
  const char *newline = memchr(at, '\n', (size_t)(lexer->end - at));
  return newline ? newline : lexer->end;
}

// Whether the word at `at` is a keyword or a string's prefix: the only words that can follow a string.
bool lexer_word_can_follow_string(const char *at);
// Scans an f-string field's expression, up to its `=`, `!`, `:` or `}`. Returns NULL if it has no such end.
const char *lexer_scan_field(Lexer *lexer, const char *at, uint32_t depth);
// Scans a literal whose prefix is from `start` to `quote`.
const char *lexer_scan_string(Lexer *lexer, const char *start, const char *quote, uint32_t depth);
