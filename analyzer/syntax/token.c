#include "syntax/token.h"

#include "syntax/identifier.h"

Token *token_header_end(Token *first) {
  uint32_t lambdas = 0;
  for (Token *token = first;; token++) {
    token = token_find(token, TOKENS(COLON) | TOKENS(LAMBDA), 0);
    if (token->kind == TOKEN_LAMBDA)
      lambdas++;
    else if (token->kind == TOKEN_NEWLINE || lambdas-- == 0)
      return token;
  }
}

Token *token_dotted_end(Token *first) {
  while (first[1].kind == TOKEN_DOT && first[2].kind == TOKEN_NAME)
    first += 2;
  return first;
}

Str token_dotted_text(Arena *arena, const char *text, const Token *first, const Token *last) {
  Str spelled = {text + first->start, last->end - first->start};
  size_t plain = 0;
  while (plain < spelled.length && (signed char)spelled.data[plain] > ' ')
    plain++;
  if (plain == spelled.length)
    return spelled;
  Buffer normal = {0};
  for (const Token *token = first; token <= last; token++)
    identifier_normalize(token_text(text, token), &normal);
  Str copy = {arena_text(arena, normal.data, normal.length), normal.length};
  buffer_free(&normal);
  return copy;
}

bool token_is_capture(const char *text, const Token *token) {
  return token->kind == TOKEN_NAME && token[-1].kind != TOKEN_DOT && !token_is_word(text, token, "_") &&
         !token_in(token + 1, TOKENS(DOT) | TOKENS(OPEN_PAREN) | TOKENS(EQUALS));
}

bool token_starts_type_alias(const char *text, const Token *first) {
  return first->kind == TOKEN_NAME && first[1].kind == TOKEN_NAME && token_is_word(text, first, "type") &&
         token_in(first + 2, TOKENS(EQUALS) | TOKENS(OPEN_BRACKET));
}
