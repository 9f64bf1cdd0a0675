// A function that skips something returns the token after it, or NULL if it is not plain.
#include "syntax/plain.h"

// These bound the depth of a word's tree, and how often a token can be looked at in vain.
enum { MOST_NESTING = 6, MOST_TRAILERS = 16 };

static Token *skip_operand(Token *token, int nesting);

// Brackets with what is between them. Parentheses that only group are left to the grammar.
static Token *skip_items(Token *opener, bool is_call, int nesting) {
  TokenKind closer = opener->kind == TOKEN_OPEN_PAREN ? TOKEN_CLOSE_PAREN : TOKEN_CLOSE_BRACKET;
  bool only_groups = !is_call && closer == TOKEN_CLOSE_PAREN;
  Token *token = opener + 1;
  while (token->kind != closer) {
    if (is_call && token->kind == TOKEN_NAME && token[1].kind == TOKEN_EQUALS)
      token += 2;
    else if (is_call && (token_is_operator(token, OP_MULTIPLY) || token_is_operator(token, OP_POWER)))
      token++;
    token = skip_operand(token, nesting + 1);
    if (!token || (token->kind != TOKEN_COMMA && (token->kind != closer || only_groups)))
      return NULL;
    token += token->kind == TOKEN_COMMA;
    only_groups = false;
  }
  return token + 1;
}

static Token *skip_atom(Token *token, int nesting) {
  if (token_in(token, TOKENS(OPEN_PAREN) | TOKENS(OPEN_BRACKET)))
    return skip_items(token, false, nesting);
  while (token->kind == TOKEN_STRING && token[1].kind == TOKEN_STRING)
    token++;
  return token_in(token, TOKENS(NAME) | TOKENS_CONSTANT | TOKENS(ELLIPSIS)) ? token + 1 : NULL;
}

static Token *skip_trailer(Token *token, int nesting) {
  if (token->kind == TOKEN_DOT)
    return token[1].kind == TOKEN_NAME ? token + 2 : NULL;
  if (token->kind == TOKEN_OPEN_PAREN)
    return skip_items(token, true, nesting);
  Token *closer = token->kind == TOKEN_OPEN_BRACKET ? skip_operand(token + 1, nesting + 1) : NULL;
  return closer && closer->kind == TOKEN_CLOSE_BRACKET ? closer + 1 : NULL;
}

static Token *skip_operand(Token *token, int nesting) {
  token = nesting < MOST_NESTING ? skip_atom(token, nesting) : NULL;
  Token *after;
  for (int count = 0; token && count < MOST_TRAILERS && (after = skip_trailer(token, nesting)); count++)
    token = after;
  return token;
}

Token *plain_operand_end(Token *first) {
  return skip_operand(first, 0);
}

bool plain_is_statement(const char *text, Token *first, const Token *end) {
  if (token_in(first, TOKENS(IMPORT) | TOKENS(FROM)) || token_starts_type_alias(text, first))
    return true;
  if (token_in(first, TOKENS(PASS) | TOKENS(RETURN)))
    return first + 1 == end || (first->kind == TOKEN_RETURN && skip_operand(first + 1, 0) == end);
  Token *after = skip_operand(first, 0);
  if (after && after->kind == TOKEN_EQUALS && first->kind == TOKEN_NAME &&
      after[-1].kind != TOKEN_CLOSE_PAREN)
    after = skip_operand(after + 1, 0);
  return after == end;
}
