// Every byte of a project passes through here, so the common tokens are found many bytes at a time.
#include "syntax/identifier.h"
#include "syntax/lexer_parts.h"

#include <ctype.h>

// The first letter, the last and the length tell all keywords apart.
#define KEYWORD_SLOT(first, last, length) (((first) + 11 * (last) + (length)) % 128)
#define KEYWORD(first, last, text, kind)                                                                     \
  [KEYWORD_SLOT(first, last, sizeof text - 1)] = {text, sizeof text - 1, kind}

typedef struct {
  char text[10];
  uint8_t length, kind;
} Keyword;

static const Keyword keywords[128] = {
    KEYWORD('F', 'e', "False", TOKEN_FALSE),
    KEYWORD('N', 'e', "None", TOKEN_NONE),
    KEYWORD('T', 'e', "True", TOKEN_TRUE),
    KEYWORD('a', 'd', "and", TOKEN_AND),
    KEYWORD('a', 's', "as", TOKEN_AS),
    KEYWORD('a', 't', "assert", TOKEN_ASSERT),
    KEYWORD('a', 'c', "async", TOKEN_ASYNC),
    KEYWORD('a', 't', "await", TOKEN_AWAIT),
    KEYWORD('b', 'k', "break", TOKEN_BREAK),
    KEYWORD('c', 's', "class", TOKEN_CLASS),
    KEYWORD('c', 'e', "continue", TOKEN_CONTINUE),
    KEYWORD('d', 'f', "def", TOKEN_DEF),
    KEYWORD('d', 'l', "del", TOKEN_DEL),
    KEYWORD('e', 'f', "elif", TOKEN_ELIF),
    KEYWORD('e', 'e', "else", TOKEN_ELSE),
    KEYWORD('e', 't', "except", TOKEN_EXCEPT),
    KEYWORD('f', 'y', "finally", TOKEN_FINALLY),
    KEYWORD('f', 'r', "for", TOKEN_FOR),
    KEYWORD('f', 'm', "from", TOKEN_FROM),
    KEYWORD('g', 'l', "global", TOKEN_GLOBAL),
    KEYWORD('i', 'f', "if", TOKEN_IF),
    KEYWORD('i', 't', "import", TOKEN_IMPORT),
    KEYWORD('i', 'n', "in", TOKEN_IN),
    KEYWORD('i', 's', "is", TOKEN_IS),
    KEYWORD('l', 'a', "lambda", TOKEN_LAMBDA),
    KEYWORD('n', 'l', "nonlocal", TOKEN_NONLOCAL),
    KEYWORD('n', 't', "not", TOKEN_NOT),
    KEYWORD('o', 'r', "or", TOKEN_OR),
    KEYWORD('p', 's', "pass", TOKEN_PASS),
    KEYWORD('r', 'e', "raise", TOKEN_RAISE),
    KEYWORD('r', 'n', "return", TOKEN_RETURN),
    KEYWORD('t', 'y', "try", TOKEN_TRY),
    KEYWORD('w', 'e', "while", TOKEN_WHILE),
    KEYWORD('w', 'h', "with", TOKEN_WITH),
    KEYWORD('y', 'd', "yield", TOKEN_YIELD),
};

// No expression holds one of these, so inside brackets it shows that they were left open.
#define TOKENS_ONLY_IN_STATEMENTS                                                                            \
  (TOKENS(ASSERT) | TOKENS(BREAK) | TOKENS(CLASS) | TOKENS(CONTINUE) | TOKENS(DEF) | TOKENS(DEL) |           \
   TOKENS(ELIF) | TOKENS(EXCEPT) | TOKENS(FINALLY) | TOKENS(GLOBAL) | TOKENS(IMPORT) | TOKENS(NONLOCAL) |    \
   TOKENS(PASS) | TOKENS(RAISE) | TOKENS(RETURN) | TOKENS(TRY) | TOKENS(WHILE) | TOKENS(WITH))

// `w` for letters, digits and `_`; `W` for every byte of a character outside ASCII.
static const char word_bytes[257] = "................................"
                                    "................wwwwwwwwww......"
                                    ".wwwwwwwwwwwwwwwwwwwwwwwwww....w"
                                    ".wwwwwwwwwwwwwwwwwwwwwwwwww....."
                                    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
                                    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
                                    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
                                    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";

// Tokens of one byte. The last three are that only where they start nothing longer.
static const uint8_t punctuation[256] = {
    ['('] = TOKEN_OPEN_PAREN,  ['['] = TOKEN_OPEN_BRACKET, ['{'] = TOKEN_OPEN_BRACE,
    [','] = TOKEN_COMMA,       [')'] = TOKEN_CLOSE_PAREN,  [']'] = TOKEN_CLOSE_BRACKET,
    ['}'] = TOKEN_CLOSE_BRACE, [';'] = TOKEN_SEMICOLON,    ['.'] = TOKEN_DOT,
    [':'] = TOKEN_COLON,       ['='] = TOKEN_EQUALS,
};

// Two bytes that share a bit may start something longer: `.5`, `...`, `:=` or `==`.
static const uint8_t as_first[256] = {['.'] = 1, [':'] = 2, ['='] = 2};
static const uint8_t as_second[256] = {['.'] = 1, ['0'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ['='] = 2};

// What a byte means alone, doubled, and before `=`. Where the last is missing, `=` makes an assignment.
static const struct {
  uint8_t alone, doubled, comparison;
} operators[256] = {
    ['+'] = {OP_ADD},
    ['-'] = {OP_SUBTRACT},
    ['*'] = {OP_MULTIPLY, OP_POWER},
    ['/'] = {OP_DIVIDE, OP_FLOOR_DIVIDE},
    ['%'] = {OP_MODULO},
    ['@'] = {OP_MATMUL},
    ['&'] = {OP_BIT_AND},
    ['|'] = {OP_BIT_OR},
    ['^'] = {OP_BIT_XOR},
    ['~'] = {OP_INVERT},
    ['<'] = {OP_LESS, OP_SHIFT_LEFT, OP_LESS_EQUAL},
    ['>'] = {OP_GREATER, OP_SHIFT_RIGHT, OP_GREATER_EQUAL},
    ['='] = {.comparison = OP_EQUAL},
    ['!'] = {.comparison = OP_NOT_EQUAL},
};

void lexer_make_room(Lexer *lexer) {
  if (lexer->tokens.count < MOST_TOKENS) {
    lexer->tokens.capacity = MAX_OF(lexer->tokens.capacity, 32);
    lexer->tokens.items = array_grow(NULL, lexer->tokens.items, &lexer->tokens.capacity, sizeof(Token));
  } else {
    lexer->overflowed = true;
    lexer->tokens.count--;
  }
}

static bool is_word_byte(char byte) {
  return word_bytes[(unsigned char)byte] != '.';
}

// Of ASCII only.
static inline Lanes word_lanes(Lanes bytes) {
  return lanes_between(bytes | ' ', 'a', 'z') | lanes_between(bytes, '0', '9') | lanes_equal(bytes, '_');
}

static bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

// The only keyword that the word can be.
static inline const Keyword *keyword_like(const char *start, const char *end) {
  return &keywords[KEYWORD_SLOT((unsigned char)start[0], (unsigned char)end[-1], (size_t)(end - start))];
}

static inline TokenKind kind_of_word(const char *start, const char *end) {
  const Keyword *keyword = keyword_like(start, end);
  return str_equal((Str){keyword->text, keyword->length}, (Str){start, (size_t)(end - start)}) ? keyword->kind
                                                                                               : TOKEN_NAME;
}

static inline bool is_string_prefix(const char *start, const char *end) {
  return (*end == '"' || *end == '\'') && end - start <= 2 && strchr("rbuft", start[0] | ' ') &&
         (end - start == 1 || strchr("rbft", end[-1] | ' '));
}

bool lexer_word_can_follow_string(const char *at) {
  const char *end = at;
  while (is_word_byte(*end))
    end++;
  return end == at || kind_of_word(at, end) != TOKEN_NAME || is_string_prefix(at, end);
}

static inline const char *push_word(Lexer *lexer, const char *start, const char *end, Name name,
                                    uint32_t depth) {
  if (is_string_prefix(start, end))
    return lexer_scan_string(lexer, start, end, depth);
  lexer_push(lexer, kind_of_word(start, end), start, end, depth)->name = name;
  return end;
}

// Code pasted from a web page has these. Read as letters, they would hide its imports without a word.
static bool is_no_break_space(const char *at) {
  return at[0] == '\xc2' && at[1] == '\xa0';
}

// Where the word's letters, digits and underscores of ASCII end.
static inline const char *plain_word_end(const Lexer *lexer, const char *at) {
  for (unsigned count = LANE_COUNT; count == LANE_COUNT && lexer->end - at >= LANE_COUNT; at += count)
    count = lanes_leading(word_lanes(lanes_at(at)));
  while (word_bytes[(unsigned char)*at] == 'w')
    at++;
  return at;
}

static const char *scan_word(Lexer *lexer, const char *start, uint32_t depth) {
  const char *end = plain_word_end(lexer, start);
  if (!is_word_byte(*end))
    return push_word(lexer, start, end, hash_text((Str){start, (size_t)(end - start)}), depth);
  while (is_word_byte(*end) && !is_no_break_space(end))
    end++;
  if (end > start)
    return push_word(lexer, start, end, identifier_name((Str){start, (size_t)(end - start)}), depth);
  return end + 2;
}

static const char *skip_digits(const char *at) {
  while (is_digit(*at) || *at == '_')
    at++;
  return at;
}

// Stops where CPython does, since a keyword may follow without a space: `1if x else 2`.
static const char *number_end(const char *at) {
  int base_letter = at[0] == '0' ? at[1] | ' ' : 0;
  if (base_letter == 'x') {
    for (at += 2; isxdigit((unsigned char)*at) || *at == '_';)
      at++;
  } else if (base_letter == 'b' || (base_letter == 'o' && (at[2] | ' ') != 'r')) {
    at = skip_digits(at + 2);
  } else {
    at = skip_digits(at);
    if (*at == '.')
      at = skip_digits(at + 1);
    if ((*at | ' ') == 'e' && (is_digit(at[1]) || ((at[1] == '+' || at[1] == '-') && is_digit(at[2]))))
      at = skip_digits(at + 2);
  }
  return at + ((*at | ' ') == 'j' || (*at | ' ') == 'l');
}

static const char *scan_operator(Lexer *lexer, const char *start, uint32_t depth) {
  unsigned char byte = (unsigned char)*start;
  const char *end = start + 1;
  TokenKind kind = TOKEN_OPERATOR;
  uint8_t op = operators[byte].alone;
  if (*end == '=' && operators[byte].comparison) {
    op = operators[byte].comparison;
    end++;
  } else if (!op) {
    kind = byte == '=' ? TOKEN_EQUALS : TOKEN_BAD_CHARACTER;
  } else if (*end == '>' && (byte == '-' || byte == '<')) {
    kind = byte == '-' ? TOKEN_ARROW : TOKEN_OPERATOR;
    op = OP_NOT_EQUAL;
    end++;
  } else {
    if (*end == *start && operators[byte].doubled) {
      op = operators[byte].doubled;
      end++;
    }
    if (*end == '=' && op != OP_INVERT) {
      kind = TOKEN_AUGMENTED;
      end++;
    }
  }
  lexer_push(lexer, kind, start, end, depth)->detail = op;
  return end;
}

// Scans a token other than a word or punctuation, or skips what is no token.
static inline const char *scan_other(Lexer *lexer, const char *at, uint32_t depth) {
  const char *end = at + 1;
  TokenKind kind;
  if (*at == '.' && !is_digit(at[1])) {
    kind = at[1] == '.' && at[2] == '.' ? TOKEN_ELLIPSIS : TOKEN_DOT;
    end += kind == TOKEN_ELLIPSIS ? 2 : 0;
  } else if (*at == ':') {
    kind = at[1] == '=' ? TOKEN_WALRUS : TOKEN_COLON;
    end += kind == TOKEN_WALRUS;
  } else if (*at == '.' || is_digit(*at)) {
    kind = TOKEN_NUMBER;
    end = number_end(at);
  } else if (*at == '"' || *at == '\'') {
    return lexer_scan_string(lexer, at, at, depth);
  } else if (*at == '#') {
    return lexer_line_end(lexer, at);
  } else if (*at == '\t' || *at == '\f' || *at == '\v') {
    return end;
  } else if (*at == '\\' && at[1] == '\n') {
    return end + 1;
  } else {
    return scan_operator(lexer, at, depth);
  }
  lexer_push(lexer, kind, at, end, depth);
  return end;
}

// The token of one byte at `at`, or 0.
static inline uint8_t punctuation_at(const char *at) {
  unsigned char byte = (unsigned char)*at;
  return as_first[byte] & as_second[(unsigned char)at[1]] ? 0 : punctuation[byte];
}

// Returns the token's own depth.
static inline uint32_t count_bracket(TokenKind kind, uint32_t *depth) {
  uint32_t own = *depth - ((*depth > 0) & (TOKENS_CLOSING >> kind));
  *depth = own + (TOKENS_OPENING >> kind & 1);
  return own;
}

// `at` is no newline. Left to itself, the compiler makes this a call for each token.
__attribute__((always_inline)) static inline const char *scan_token(Lexer *lexer, const char *at,
                                                                    uint32_t *depth) {
  if (is_word_byte(*at) && !is_digit(*at))
    return scan_word(lexer, at, *depth);
  TokenKind kind = punctuation_at(at);
  if (!kind)
    return *at == ' ' ? at + 1 : scan_other(lexer, at, *depth);
  lexer_push(lexer, kind, at, at + 1, count_bracket(kind, depth));
  return at + 1;
}

static bool ends_field(const char *at) {
  return *at == '}' || *at == ':' || ((*at == '!' || *at == '=') && at[1] != '=');
}

const char *lexer_scan_field(Lexer *lexer, const char *at, uint32_t field_depth) {
  for (uint32_t depth = field_depth; at < lexer->end && depth >= field_depth;) {
    if (depth == field_depth && ends_field(at))
      return at;
    if (*at == '\n' && at < lexer->wary_until)
      return NULL;
    at = *at == '\n' ? at + 1 : scan_token(lexer, at, &depth);
    if (token_in(&array_last(&lexer->tokens), TOKENS_ONLY_IN_STATEMENTS | TOKENS(BAD_STRING)))
      break;
  }
  lexer->wary_until = MAX_OF(lexer->wary_until, at);
  return NULL;
}

static inline const char *measure_indent(const Lexer *lexer, const char *at, uint32_t *indent) {
  const char *start = at;
  for (unsigned spaces = LANE_COUNT; spaces == LANE_COUNT && lexer->end - at >= LANE_COUNT; at += spaces)
    spaces = lanes_leading(lanes_equal(lanes_at(at), ' '));
  while (*at == ' ')
    at++;
  for (*indent = (uint32_t)(at - start); *at == '\t' || *at == '\f' || *at == ' ' || is_no_break_space(at);) {
    *indent = *at == '\f' ? 0 : *at == '\t' ? (*indent | 7) + 1 : *indent + 1;
    at += is_no_break_space(at) ? 2 : 1;
  }
  return at;
}

// Whether a line inside brackets is indented like the next statement rather than like a continuation.
static bool looks_like_statement(const Lexer *lexer, const char *at, uint32_t statement_indent) {
  uint32_t indent;
  at = measure_indent(lexer, at, &indent);
  return indent <= statement_indent && !strchr("\n#)]}", *at);
}

static inline bool starts_only_statements(const Lexer *lexer, const char *at) {
  const char *end = plain_word_end(lexer, at);
  return end > at && !is_word_byte(*end) && TOKENS_ONLY_IN_STATEMENTS >> kind_of_word(at, end) & 1;
}

enum { WINDOW_BYTES = 2 * LANE_COUNT };

// Whether the word is short, of ASCII, no number and no string's prefix.
static inline bool is_plain_word(const char *start, unsigned length) {
  char next = start[length];
  return length < LANE_COUNT && !is_digit(*start) && !is_word_byte(next) && next != '"' && next != '\'';
}

static inline Token plain_word(const char *start, unsigned length) {
  Lanes word = lanes_first(lanes_at(start), length);
  const Keyword *keyword = keyword_like(start, start + length);
  bool is_keyword = eight_bytes_at(keyword->text) == eight_bytes_at(&word) && keyword->length == length;
  return (Token){0, length, hash_sixteen(length, &word), .kind = is_keyword ? keyword->kind : TOKEN_NAME};
}

// The fast path: takes the plain words and the punctuation of the next WINDOW_BYTES, and returns the place of
// the first other thing. One mask shows where all tokens start, so none waits for the end of the one before.
static inline const char *scan_window(Lexer *lexer, const char *at, uint32_t *open_brackets) {
  Lanes low = lanes_at(at), high = lanes_at(at + LANE_COUNT);
  uint64_t words = lanes_bits(word_lanes(low)) | lanes_bits(word_lanes(high)) << LANE_COUNT;
  uint64_t spaces = lanes_bits(lanes_equal(low, ' ')) | lanes_bits(lanes_equal(high, ' ')) << LANE_COUNT;
  Token *next = lexer->tokens.items + lexer->tokens.count;
  uint32_t depth = *open_brackets, offset = (uint32_t)(at - lexer->text), place;
  TokenSet kinds = 0;
  for (uint64_t starts = ~(spaces | (words & words << 1));
       (place = (uint32_t)__builtin_ctzll(starts)) < WINDOW_BYTES; starts &= starts - 1) {
    Token token = {0, 1};
    if (words >> place & 1) {
      unsigned length = (unsigned)__builtin_ctzll(~words >> place);
      if (!is_plain_word(at + place, length))
        break;
      token = plain_word(at + place, length);
      token.depth = depth;
    } else if ((token.kind = punctuation_at(at + place))) {
      token.depth = count_bracket(token.kind, &depth);
    } else {
      break;
    }
    *next++ = (Token){offset + place, offset + place + token.end, token.name, token.depth, token.kind};
    kinds |= (TokenSet)1 << token.kind;
  }
  lexer->tokens.count = (uint32_t)(next - lexer->tokens.items);
  lexer->kinds |= kinds;
  *open_brackets = depth;
  return at + place;
}

// Scans to the end of the logical line, and counts the brackets left open there.
static const char *scan_line(Lexer *lexer, const char *at, uint32_t indent, uint32_t *open_brackets) {
  uint32_t depth = 0;
  for (const char *end = lexer->end; at < end;) {
    if (end - at > WINDOW_BYTES + LANE_COUNT && lexer->tokens.capacity - lexer->tokens.count > WINDOW_BYTES)
      at = scan_window(lexer, at, &depth);
    if (*at != '\n') {
      at = scan_token(lexer, at, &depth);
      at += *at == ' ' && at < end;
      continue;
    }
    if (depth == 0 || at + 1 == end ||
        (at < lexer->wary_until && looks_like_statement(lexer, at + 1, indent)))
      break;
    uint32_t ignored;
    const char *next = measure_indent(lexer, at + 1, &ignored);
    if (starts_only_statements(lexer, next))
      break;
    at = next;
  }
  *open_brackets = depth;
  return MIN_OF(at, lexer->end);
}

// Returns where the line's first token is, having moved past blank lines and comments.
static const char *find_line(Lexer *lexer, uint32_t *indent) {
  const char *at = lexer->next;
  if (at > lexer->text && at[-1] != '\n' && at < lexer->end) {
    const char *line_start = at;
    while (line_start > lexer->text && line_start[-1] != '\n')
      line_start--;
    measure_indent(lexer, line_start, indent);
    return at;
  }
  while (at < lexer->end) {
    at = measure_indent(lexer, at, indent);
    if (at >= lexer->end || (*at != '\n' && *at != '#' && (*indent || *at != '\\' || at[1] != '\n')))
      break;
    at = *at == '\n' ? at : lexer_line_end(lexer, at);
    at += at < lexer->end;
  }
  return at;
}

void lexer_start(Lexer *lexer, const char *text, uint32_t start, uint32_t end) {
  *lexer = (Lexer){text, text + start, text + end, lexer->tokens, .wary_until = text};
  lexer->tokens.count = 0;
  lexer_push(lexer, TOKEN_NEWLINE, lexer->next, lexer->next, 0);
}

bool lexer_next_line(Lexer *lexer, Line *line) {
  uint32_t first = lexer->tokens.count, depth = 0;
  while (lexer->tokens.count == first) {
    const char *start = find_line(lexer, &line->indent);
    if (start >= lexer->end)
      return false;
    lexer->kinds = 0;
    const char *end = scan_line(lexer, start, line->indent, &depth);
    // A bracket was left open. Read the line again, and let indentation say where it was meant to end.
    if (depth && end > lexer->wary_until) {
      lexer->wary_until = end;
      lexer->tokens.count = first;
      lexer->kinds = 0;
      end = scan_line(lexer, start, line->indent, &depth);
    }
    lexer->next = end + (end < lexer->end);
  }
  const char *last_end = lexer->text + array_last(&lexer->tokens).end;
  line->newline = lexer_push(lexer, TOKEN_NEWLINE, last_end, last_end, depth);
  line->first = lexer->tokens.items + first;
  line->kinds = lexer->kinds;
  return true;
}
