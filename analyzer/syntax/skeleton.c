#include "syntax/skeleton.h"

#include "syntax/plain.h"

// Python allows 200 and 100.
enum { MOST_BRACKETS = 250, MOST_BLOCKS = 128 };

static const char *const words[TOKEN_YIELD + 1] = {
    [TOKEN_NUMBER] = "0",
    [TOKEN_FALSE] = "0",
    [TOKEN_NONE] = "0",
    [TOKEN_TRUE] = "0",
    [TOKEN_ELLIPSIS] = "0",
    [TOKEN_FORMAT_TEXT] = "",
    [TOKEN_FIELD_START] = "{",
    [TOKEN_FIELD_END] = "}",
    [TOKEN_OPEN_PAREN] = "(",
    [TOKEN_OPEN_BRACKET] = "[",
    [TOKEN_OPEN_BRACE] = "{",
    [TOKEN_CLOSE_PAREN] = ")",
    [TOKEN_CLOSE_BRACKET] = "]",
    [TOKEN_CLOSE_BRACE] = "}",
    [TOKEN_COMMA] = ",",
    [TOKEN_COLON] = ":",
    [TOKEN_DOT] = ".",
    [TOKEN_EQUALS] = "=",
    [TOKEN_ARROW] = "->",
    [TOKEN_AUGMENTED] = "+=",
    [TOKEN_AWAIT] = "~",
    [TOKEN_IS] = "<",
    [TOKEN_AND] = "and",
    [TOKEN_ASSERT] = "assert",
    [TOKEN_ASYNC] = "",
    [TOKEN_BREAK] = "break",
    [TOKEN_CLASS] = "class",
    [TOKEN_CONTINUE] = "continue",
    [TOKEN_DEF] = "def",
    [TOKEN_DEL] = "del",
    [TOKEN_ELIF] = "elif",
    [TOKEN_ELSE] = "else",
    [TOKEN_EXCEPT] = "except",
    [TOKEN_FINALLY] = "finally",
    [TOKEN_FOR] = "for",
    [TOKEN_FROM] = "from",
    [TOKEN_GLOBAL] = "global",
    [TOKEN_IF] = "if",
    [TOKEN_IN] = "in",
    [TOKEN_LAMBDA] = "lambda",
    [TOKEN_NONLOCAL] = "nonlocal",
    [TOKEN_NOT] = "not",
    [TOKEN_OR] = "or",
    [TOKEN_PASS] = "pass",
    [TOKEN_RAISE] = "raise",
    [TOKEN_RETURN] = "return",
    [TOKEN_TRY] = "try",
    [TOKEN_WHILE] = "while",
    [TOKEN_WITH] = "with",
    [TOKEN_YIELD] = "yield",
};

static const char *const operator_words[] = {
    [OP_ADD] = "+",          [OP_SUBTRACT] = "+",     [OP_MULTIPLY] = "/",      [OP_DIVIDE] = "/",
    [OP_FLOOR_DIVIDE] = "%", [OP_MODULO] = "%",       [OP_POWER] = "**",        [OP_MATMUL] = "@",
    [OP_SHIFT_LEFT] = "<<",  [OP_SHIFT_RIGHT] = "<<", [OP_BIT_AND] = "^",       [OP_BIT_OR] = "|",
    [OP_BIT_XOR] = "&",      [OP_EQUAL] = "<",        [OP_NOT_EQUAL] = "<",     [OP_LESS] = "<",
    [OP_LESS_EQUAL] = "<",   [OP_GREATER] = "<",      [OP_GREATER_EQUAL] = "<", [OP_INVERT] = "~",
};

#define TOKENS_STARTING_STRING (TOKENS(STRING) | TOKENS(FORMAT_START))
#define TOKENS_ENDING_STRING (TOKENS(STRING) | TOKENS(FORMAT_END))

typedef struct {
  uint32_t indent;
  bool holds_cases;
} Block;

typedef struct {
  Skeleton *skeleton;
  const char *text;
  Block blocks[MOST_BLOCKS];
  uint32_t depth;
  bool expects_block, expects_cases;
  bool allows_as;
  uint32_t plain_end; // the length of the skeleton after the last plain line
} Builder;

void skeleton_fail(Skeleton *skeleton, const Token *token, const char *error) {
  if (skeleton->error)
    return;
  skeleton->error = error;
  skeleton->error_offset = token->start;
}

static bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || byte == '0';
}

static bool is_one_of(char byte, const char *bytes) {
  return byte && strchr(bytes, byte);
}

// Whether two words that meet at these bytes could be read as one.
static bool run_together(char before, char after) {
  static const char number_bytes[] = ".0", operator_bytes[] = "+-*/%@<^|&=:";
  return (is_word_byte(before) && is_word_byte(after)) ||
         (is_one_of(before, number_bytes) && is_one_of(after, number_bytes)) ||
         (is_one_of(before, operator_bytes) && is_one_of(after, operator_bytes));
}

// Returns the token after `last`.
static Token *emit(Builder *builder, const char *word, const Token *first, Token *last) {
  Skeleton *skeleton = builder->skeleton;
  const Token *tokens = skeleton->lexer.tokens.items;
  TokenRange origin = {(uint32_t)(first - tokens), (uint32_t)(last - tokens)};
  if (skeleton->bytes.count && run_together(array_last(&skeleton->bytes), *word)) {
    array_push(&skeleton->bytes, ' ');
    array_push(&skeleton->origins, origin);
  }
  for (; *word; word++) {
    array_push(&skeleton->bytes, *word);
    array_push(&skeleton->origins, origin);
  }
  return last + 1;
}

// Only `x` can be a target. In an annotation the grammar would read `x[...]` by narrower rules than `0[...]`.
static Token *emit_operand(Builder *builder, Token *first) {
  Token *end = plain_operand_end(first);
  bool can_be_target =
      token_in(end - 1, TOKENS(NAME) | TOKENS(CLOSE_BRACKET)) && end->kind != TOKEN_OPEN_BRACKET;
  return emit(builder, can_be_target ? "x" : "0", first, end - 1);
}

static Token *emit_name(Builder *builder, Token *name) {
  if (name[1].kind == TOKEN_WALRUS)
    return name + 2;
  if (token_in(name - 1, TOKENS(DEF) | TOKENS(CLASS))) {
    emit(builder, "x", name, name);
    // The tree has no place for type parameters.
    Token *closer = name[1].kind == TOKEN_OPEN_BRACKET ? token_find(name + 1, TOKENS_CLOSING, 0) : name;
    return closer + (closer->kind != TOKEN_NEWLINE);
  }
  return name[-1].kind == TOKEN_DOT ? emit(builder, "x", name, name) : emit_operand(builder, name);
}

// Adjacent literals are one string, and one word unless an f-string is among them.
static Token *emit_string(Builder *builder, Token *token) {
  if (token_in(token, TOKENS_STARTING_STRING) && !token_in(token - 1, TOKENS_ENDING_STRING)) {
    Token *after = token;
    while (after->kind == TOKEN_STRING)
      after++;
    if (after->kind != TOKEN_FORMAT_START)
      return emit_operand(builder, token);
    emit(builder, MARK_STRING_START, token, token);
  }
  if (token_in(token, TOKENS_ENDING_STRING) && !token_in(token + 1, TOKENS_STARTING_STRING))
    emit(builder, MARK_STRING_END, token, token);
  return token + 1;
}

static Token *emit_operator(Builder *builder, Token *token, const Token *first) {
  if (token->detail != OP_MULTIPLY || (token > first && token_in(token - 1, TOKENS_ENDING_OPERAND)))
    return emit(builder, operator_words[token->detail], token, token);
  if (token[1].kind == TOKEN_COMMA)
    return emit(builder, "*", token, token);
  if (token[-1].kind == TOKEN_OPERATOR)
    skeleton_fail(builder->skeleton, token, INVALID_SYNTAX);
  if (token[-1].kind != TOKEN_EXCEPT)
    token->kind = TOKEN_UNPACK;
  return token + 1;
}

static Token *emit_token(Builder *builder, Token *token, const Token *first) {
  switch (token->kind) {
  case TOKEN_NAME:
    return emit_name(builder, token);
  case TOKEN_STRING:
  case TOKEN_FORMAT_START:
  case TOKEN_FORMAT_END:
    return emit_string(builder, token);
  case TOKEN_OPERATOR:
    return emit_operator(builder, token, first);
  case TOKEN_IS:
  case TOKEN_NOT:
    if (token[1].kind == (token->kind == TOKEN_IS ? TOKEN_NOT : TOKEN_IN))
      return emit(builder, "<", token, token + 1);
    break;
  case TOKEN_AS:
    if (builder->allows_as)
      return emit(builder, ",", token, token);
    break;
  case TOKEN_ASYNC:
    if (token_in(token + 1, TOKENS(DEF) | TOKENS(FOR) | TOKENS(WITH)))
      return emit(builder, words[token[1].kind], token, token + 1);
    token->kind = TOKEN_NAME; // as it was before Python 3.7
    return token;
  }
  if (words[token->kind])
    return emit(builder, words[token->kind], token, token);
  skeleton_fail(builder->skeleton, token, INVALID_SYNTAX);
  return token + 1;
}

static void emit_tokens(Builder *builder, Token *first, const Token *end) {
  for (Token *token = first; token < end;)
    token = emit_token(builder, token, first);
}

// Python 2's `print x` and `exec x`.
static bool is_call_without_parentheses(const Builder *builder, const Token *first) {
  const TokenSet operands =
      TOKENS(NAME) | TOKENS_CONSTANT | TOKENS(FORMAT_START) | TOKENS(OPEN_BRACE) | TOKENS(LAMBDA);
  return (token_in(first + 1, operands) || (first[1].kind == TOKEN_NOT && first[2].kind != TOKEN_IN)) &&
         (token_is_word(builder->text, first, "print") || token_is_word(builder->text, first, "exec"));
}

static void emit_simple_statements(Builder *builder, Token *first, Token *newline) {
  for (Token *end; first < newline; first = end + 1) {
    end = token_find(first, TOKENS(SEMICOLON), 0);
    if (plain_is_statement(builder->text, first, end))
      emit(builder, "pass", first, end - 1);
    else if (is_call_without_parentheses(builder, first))
      emit_tokens(builder, emit(builder, "print", first, first), end);
    else
      emit_tokens(builder, first, end);
    if (end < newline)
      emit(builder, ";", end, end);
  }
  emit(builder, MARK_NEWLINE, newline - 1, newline - 1);
}

// A run of plain lines in one block is a single word.
static void emit_plain_line(Builder *builder, const Line *line) {
  Skeleton *skeleton = builder->skeleton;
  if (builder->plain_end && builder->plain_end == skeleton->bytes.count) {
    for (size_t back = 1; back <= strlen(PLAIN_LINES); back++)
      skeleton->origins.items[builder->plain_end - back].last = skeleton->lexer.tokens.count - 2;
  } else {
    emit(builder, PLAIN_LINES, line->first, line->newline - 1);
    builder->plain_end = skeleton->bytes.count;
  }
}

// Returns the first token after the header, which is the line's first if it has none.
static Token *emit_header(Builder *builder, const Line *line) {
  Token *first = line->first, *keyword = first + (first->kind == TOKEN_ASYNC);
  bool is_case = builder->blocks[builder->depth].holds_cases && token_is_word(builder->text, first, "case");
  builder->expects_cases =
      line->newline[-1].kind == TOKEN_COLON && token_is_word(builder->text, first, "match");
  if (!is_case && !builder->expects_cases && !token_in(keyword, TOKENS_STARTING_HEADER))
    return first;
  Token *colon = token_header_end(first);
  if (colon->kind != TOKEN_COLON) {
    skeleton_fail(builder->skeleton, colon, "expected `:`");
    return line->newline;
  }
  if (is_case || builder->expects_cases)
    first = emit(builder, is_case ? "case" : "match", first, first);
  Token *pattern_end = is_case ? token_find(first, TOKENS(IF) | TOKENS(COLON), 0) : first;
  if (pattern_end > first)
    first = emit(builder, "0", first, pattern_end - 1);
  builder->allows_as = token_in(keyword, TOKENS(WITH) | TOKENS(EXCEPT));
  emit_tokens(builder, first, colon + 1);
  builder->allows_as = false;
  return colon + 1;
}

static void check_tokens(Skeleton *skeleton, const Token *first, const Token *last) {
  const Token *openers[MOST_BRACKETS] = {0};
  for (const Token *token = first; token <= last && !skeleton->error; token++) {
    if (token->depth >= MOST_BRACKETS)
      skeleton_fail(skeleton, token, "brackets are nested 250 deep or more");
    else if (token_in(token, TOKENS_OPENING))
      openers[token->depth] = token;
    else if (token->kind == TOKEN_BAD_STRING)
      skeleton_fail(skeleton, token, "this string is never closed");
    else if (token->kind == TOKEN_BAD_CHARACTER)
      skeleton_fail(skeleton, token, "this character is not valid in Python code");
    else if (token->kind == TOKEN_NEWLINE && token->depth && openers[token->depth - 1])
      skeleton_fail(skeleton, openers[token->depth - 1], "this bracket is never closed");
  }
}

// `previous` is the last token of the line above.
static void close_blocks(Builder *builder, uint32_t indent, Token *previous) {
  for (; builder->depth && builder->blocks[builder->depth].indent > indent; builder->depth--)
    emit(builder, MARK_DEDENT, previous, previous);
}

static void emit_indentation(Builder *builder, const Line *line) {
  bool is_deeper = line->indent > builder->blocks[builder->depth].indent;
  if (is_deeper != builder->expects_block) {
    skeleton_fail(builder->skeleton, line->first,
                  is_deeper ? "unexpected indent" : "expected an indented block");
  } else if (is_deeper && builder->depth + 1 == MOST_BLOCKS) {
    skeleton_fail(builder->skeleton, line->first, "blocks are nested more than 127 deep");
  } else if (is_deeper) {
    builder->blocks[++builder->depth] = (Block){line->indent, builder->expects_cases};
    emit(builder, MARK_INDENT, line->first, line->first);
  } else if (line->indent < builder->blocks[builder->depth].indent) {
    close_blocks(builder, line->indent, line->first - 2);
    if (line->indent != builder->blocks[builder->depth].indent)
      skeleton_fail(builder->skeleton, line->first, "this indentation matches no outer block");
  }
}

// Returns whether more lines belong to the skeleton.
static bool emit_line(Builder *builder, const Line *line, bool stops_at_class) {
  Skeleton *skeleton = builder->skeleton;
  bool is_last = stops_at_class && !token_is_operator(line->first, OP_MATMUL);
  if (skeleton->bytes.count == 0)
    builder->blocks[0].indent = line->indent;
  check_tokens(skeleton, line->first, is_last ? token_header_end(line->first) : line->newline);
  emit_indentation(builder, line);
  if (skeleton->error)
    return false;
  Token *rest = emit_header(builder, line);
  builder->expects_block = rest == line->newline && !is_last;
  if (is_last)
    emit(builder, MARK_NEWLINE, rest - 1, rest - 1);
  else if (rest == line->first && !(line->kinds & TOKENS(SEMICOLON)) &&
           plain_is_statement(builder->text, rest, line->newline))
    emit_plain_line(builder, line);
  else if (!builder->expects_block)
    emit_simple_statements(builder, rest, line->newline);
  return !is_last && !skeleton->error;
}

Skeleton skeleton_build(const char *text, const Unit *unit) {
  Skeleton skeleton = {0};
  Builder builder = {&skeleton, text};
  Lexer *lexer = &skeleton.lexer;
  lexer_start(lexer, text, unit->start, unit->end);
  for (Line line; lexer_next_line(lexer, &line) && !lexer->overflowed;)
    if (!emit_line(&builder, &line, unit->kind == UNIT_CLASS))
      break;
  Token *newline = &array_last(&lexer->tokens);
  if (lexer->overflowed)
    skeleton_fail(&skeleton, lexer->tokens.items,
                  "this statement or definition has over half a million tokens");
  else if (builder.expects_block)
    skeleton_fail(&skeleton, newline, "expected an indented block");
  else if (builder.depth)
    close_blocks(&builder, 0, newline - 1);
  return skeleton;
}

void skeleton_free(Skeleton *skeleton) {
  array_free(&skeleton->lexer.tokens);
  array_free(&skeleton->bytes);
  array_free(&skeleton->origins);
}
