// Python's tokens, and the questions that the outline and the parser both ask about a run of them.
// A run always has a TOKEN_NEWLINE before and after it, so a neighbour can be read without a bounds check.
#pragma once
#include "base/array.h"
#include "syntax/tree.h"

// At most 64, so that a set of kinds is one word.
typedef enum {
  TOKEN_NEWLINE, // empty, right after a logical line's last token
  TOKEN_NAME,
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_FORMAT_START,
  TOKEN_FORMAT_TEXT, // detail: it is raw
  TOKEN_FIELD_START, // detail: it prints its own source. Fields of a format specification follow their owner
  TOKEN_FIELD_END,   // empty, before the conversion, the specification or the brace
  TOKEN_FORMAT_END,
  TOKEN_OPEN_PAREN,
  TOKEN_OPEN_BRACKET,
  TOKEN_OPEN_BRACE,
  TOKEN_CLOSE_PAREN,
  TOKEN_CLOSE_BRACKET,
  TOKEN_CLOSE_BRACE,
  TOKEN_COMMA,
  TOKEN_COLON,
  TOKEN_SEMICOLON,
  TOKEN_DOT,
  TOKEN_ELLIPSIS,
  TOKEN_EQUALS,
  TOKEN_WALRUS,
  TOKEN_ARROW,
  TOKEN_OPERATOR,  // detail: its Operator, the binary one if it has both
  TOKEN_AUGMENTED, // likewise
  TOKEN_UNPACK,    // a `*` that the skeleton found to be a prefix
  TOKEN_BAD_CHARACTER,
  TOKEN_BAD_STRING,

  TOKEN_FALSE,
  TOKEN_NONE,
  TOKEN_TRUE,
  TOKEN_AND,
  TOKEN_AS,
  TOKEN_ASSERT,
  TOKEN_ASYNC,
  TOKEN_AWAIT,
  TOKEN_BREAK,
  TOKEN_CLASS,
  TOKEN_CONTINUE,
  TOKEN_DEF,
  TOKEN_DEL,
  TOKEN_ELIF,
  TOKEN_ELSE,
  TOKEN_EXCEPT,
  TOKEN_FINALLY,
  TOKEN_FOR,
  TOKEN_FROM,
  TOKEN_GLOBAL,
  TOKEN_IF,
  TOKEN_IMPORT,
  TOKEN_IN,
  TOKEN_IS,
  TOKEN_LAMBDA,
  TOKEN_NONLOCAL,
  TOKEN_NOT,
  TOKEN_OR,
  TOKEN_PASS,
  TOKEN_RAISE,
  TOKEN_RETURN,
  TOKEN_TRY,
  TOKEN_WHILE,
  TOKEN_WITH,
  TOKEN_YIELD,
} TokenKind;

typedef struct {
  uint32_t start, end;
  Name name;      // of a name or keyword
  uint32_t depth; // brackets and f-string fields around it; a bracket is outside itself
  uint8_t kind;   // TokenKind
  uint8_t detail;
} Token;

typedef uint64_t TokenSet;
#define TOKENS(kind) ((TokenSet)1 << TOKEN_##kind)
#define TOKENS_OPENING (TOKENS(OPEN_PAREN) | TOKENS(OPEN_BRACKET) | TOKENS(OPEN_BRACE))
#define TOKENS_CLOSING (TOKENS(CLOSE_PAREN) | TOKENS(CLOSE_BRACKET) | TOKENS(CLOSE_BRACE))
#define TOKENS_CONSTANT (TOKENS(NUMBER) | TOKENS(STRING) | TOKENS(FALSE) | TOKENS(NONE) | TOKENS(TRUE))
#define TOKENS_ENDING_OPERAND                                                                                \
  (TOKENS(NAME) | TOKENS_CONSTANT | TOKENS_CLOSING | TOKENS(FORMAT_END) | TOKENS(ELLIPSIS))
#define TOKENS_CONTINUING_COMPOUND (TOKENS(ELIF) | TOKENS(ELSE) | TOKENS(EXCEPT) | TOKENS(FINALLY))
#define TOKENS_STARTING_HEADER                                                                               \
  (TOKENS_CONTINUING_COMPOUND | TOKENS(IF) | TOKENS(FOR) | TOKENS(WHILE) | TOKENS(TRY) | TOKENS(WITH) |      \
   TOKENS(DEF) | TOKENS(CLASS))

static inline bool token_in(const Token *token, TokenSet set) {
  return set >> token->kind & 1;
}

static inline bool token_is_operator(const Token *token, Operator op) {
  return token->kind == TOKEN_OPERATOR && token->detail == op;
}

static inline Str token_text(const char *text, const Token *token) {
  return (Str){text + token->start, token->end - token->start};
}

static inline bool token_is_word(const char *text, const Token *token, const char *word) {
  return token->kind == TOKEN_NAME && str_is(token_text(text, token), word);
}

// The first token of `set` from `token` on that is within at most `depth` brackets, or the line's end.
static inline Token *token_find(Token *token, TokenSet set, uint32_t depth) {
  while (token->kind != TOKEN_NEWLINE && !(token_in(token, set) && token->depth <= depth))
    token++;
  return token;
}

// The colon that ends a compound statement's header, or the line's end.
Token *token_header_end(Token *first);
// The last name of `a.b.c`.
Token *token_dotted_end(Token *first);
// `a.b.c` in normal form and without white space; in `arena` unless the source already spells it so.
Str token_dotted_text(Arena *arena, const char *text, const Token *first, const Token *last);
// Whether a name in a `case` pattern is one that the pattern binds.
bool token_is_capture(const char *text, const Token *token);
// Whether a statement is `type X = ...`.
bool token_starts_type_alias(const char *text, const Token *first);
