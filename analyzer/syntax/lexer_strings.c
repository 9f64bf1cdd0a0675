// String literals. A plain one is a single token; an f-string is its text and the tokens of its fields,
// nested as Python 3.12 allows. One that never ends becomes a bad token that covers the rest of its line.
#include "syntax/lexer_parts.h"

enum { MOST_FORMAT_NESTING = 200 };

typedef struct {
  char quote;
  bool is_triple, is_raw;
  bool in_specification; // of an f-string field
} Quoting;

static bool closes(const char *at, Quoting quoting) {
  return *at == quoting.quote && (!quoting.is_triple || (at[1] == quoting.quote && at[2] == quoting.quote));
}

static const char *short_string_end(const Lexer *lexer, const char *at, char quote) {
  for (unsigned plain = LANE_COUNT; plain == LANE_COUNT && lexer->end - at >= LANE_COUNT; at += plain) {
    Lanes bytes = lanes_at(at);
    plain = lanes_leading(~(lanes_equal(bytes, quote) | lanes_equal(bytes, '\\') | lanes_equal(bytes, '\n')));
  }
  for (; at < lexer->end && *at != '\n'; at++) {
    if (*at == quote)
      return at + 1;
    at += *at == '\\' && at + 1 < lexer->end;
  }
  return NULL;
}

static const char *long_string_end(Lexer *lexer, const char *at, Quoting quoting) {
  bool *lacks_closer = &lexer->lacks_closer[quoting.quote == '"'];
  for (; !*lacks_closer && (at = memchr(at, quoting.quote, (size_t)(lexer->end - at))); at++) {
    if (!closes(at, quoting))
      continue;
    const char *escapes = at;
    while (escapes[-1] == '\\')
      escapes--;
    // Quotes that run into a word open the next docstring: this string was never closed.
    if ((at - escapes) % 2 == 0)
      return lexer_word_can_follow_string(at + 3) ? at + 3 : NULL;
  }
  *lacks_closer = true;
  return NULL;
}

// Returns the next brace that is not text, the closing quotes, or NULL.
static const char *format_text_end(const Lexer *lexer, const char *at, Quoting quoting) {
  while (at < lexer->end && (quoting.is_triple || *at != '\n')) {
    bool is_brace = *at == '{' || *at == '}';
    if (closes(at, quoting) || (is_brace && (quoting.in_specification || at[1] != at[0])))
      return at;
    if (*at == '\\' && !quoting.is_raw && at[1] == 'N' && at[2] == '{') {
      at += strcspn(at, "}\n\"'");
      at += *at == '}';
    } else {
      at += is_brace || (*at == '\\' && at[1] && at[1] != '{' && at[1] != '}') ? 2 : 1;
    }
  }
  return NULL;
}

static const char *scan_field(Lexer *lexer, const char *brace, Quoting quoting, uint32_t depth);

static const char *skip_layout(const Lexer *lexer, const char *at) {
  for (at += strspn(at, " \t\n"); at < lexer->end && *at == '#'; at += strspn(at, " \t\n"))
    at = lexer_line_end(lexer, at);
  return MIN_OF(at, lexer->end);
}

// The conversion and the specification, with the closing brace.
static const char *scan_field_options(Lexer *lexer, const char *at, Quoting quoting, uint32_t depth) {
  if (*at == '!')
    at = skip_layout(lexer, at + strspn(at, "!rsa"));
  if (at >= lexer->end || *at != ':')
    return at < lexer->end && *at == '}' ? at + 1 : NULL;
  quoting.in_specification = true;
  while (at && (at = format_text_end(lexer, at, quoting)) && *at == '{')
    at = scan_field(lexer, at, quoting, depth);
  return at && *at == '}' ? at + 1 : NULL;
}

static const char *scan_field(Lexer *lexer, const char *brace, Quoting quoting, uint32_t depth) {
  if (lexer->format_nesting == MOST_FORMAT_NESTING)
    return NULL;
  lexer->format_nesting++;
  lexer_push(lexer, TOKEN_FIELD_START, brace, brace + 1, depth);
  uint32_t opener = lexer->tokens.count - 1;
  const char *at = lexer_scan_field(lexer, brace + 1, depth + 1);
  if (at && *at == '=') {
    lexer->tokens.items[opener].detail = !quoting.in_specification;
    at = skip_layout(lexer, at + 1);
  }
  if (at) {
    lexer_push(lexer, TOKEN_FIELD_END, at, at, depth);
    at = scan_field_options(lexer, at, quoting, depth);
  }
  lexer->format_nesting--;
  return at;
}

static const char *scan_format(Lexer *lexer, const char *start, const char *at, Quoting quoting,
                               uint32_t depth) {
  lexer_push(lexer, TOKEN_FORMAT_START, start, at, depth);
  while (at) {
    const char *end = format_text_end(lexer, at, quoting);
    if (!end && quoting.is_triple)
      lexer->lacks_closer[quoting.quote == '"'] = true;
    if (!end || *end == '}')
      return NULL;
    if (end > at)
      lexer_push(lexer, TOKEN_FORMAT_TEXT, at, end, depth)->detail = quoting.is_raw;
    if (*end != '{') {
      at = end + (quoting.is_triple ? 3 : 1);
      lexer_push(lexer, TOKEN_FORMAT_END, end, at, depth);
      return at;
    }
    at = scan_field(lexer, end, quoting, depth);
  }
  return NULL;
}

const char *lexer_scan_string(Lexer *lexer, const char *start, const char *quote, uint32_t depth) {
  Quoting quoting = {*quote, quote[1] == *quote && quote[2] == *quote};
  bool is_format = false;
  for (const char *letter = start; letter < quote; letter++) {
    quoting.is_raw |= (*letter | ' ') == 'r';
    is_format |= (*letter | ' ') == 'f' || (*letter | ' ') == 't';
  }
  const char *content = quote + (quoting.is_triple ? 3 : 1), *end = NULL;
  uint32_t count = lexer->tokens.count;
  if (!is_format) {
    end = quoting.is_triple ? long_string_end(lexer, content, quoting)
                            : short_string_end(lexer, content, *quote);
    if (end)
      lexer_push(lexer, TOKEN_STRING, start, end, depth);
  } else if (!quoting.is_triple || !lexer->lacks_closer[*quote == '"']) {
    end = scan_format(lexer, start, content, quoting, depth);
  }
  if (end)
    return end;
  lexer->tokens.count = count;
  end = lexer_line_end(lexer, quote);
  while (end[-1] == '\\' && end + 1 < lexer->end)
    end = lexer_line_end(lexer, end + 1);
  lexer_push(lexer, TOKEN_BAD_STRING, start, end, depth);
  return end;
}
