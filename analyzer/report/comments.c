#include "report/comments.h"

#include <ctype.h>

enum { DEEPEST_FIELD = 200 };

static size_t skip_string(Str text, size_t quote_at, int depth);

size_t line_end_from(Str text, size_t from) {
  const char *newline = from < text.length ? memchr(text.data + from, '\n', text.length - from) : NULL;
  return newline ? (size_t)(newline - text.data) : text.length;
}

static bool is_quote(char byte) {
  return byte == '"' || byte == '\'';
}

static bool has_fields(Str text, size_t quote_at) {
  size_t start = quote_at;
  while (start && quote_at - start < 3 && isalpha((unsigned char)text.data[start - 1]))
    start--;
  bool is_formatted = false;
  for (size_t at = start; at < quote_at; at++) {
    if (strchr("fFtT", text.data[at]))
      is_formatted = true;
    else if (!strchr("rR", text.data[at]))
      return false;
  }
  return is_formatted && quote_at - start < 3;
}

// Since Python 3.12 a field may reuse its string's quote. Its format specification is text again.
static size_t skip_field_expression(Str text, size_t at, int depth) {
  for (int open = 0; at < text.length;) {
    char byte = text.data[at];
    if (open <= 0 && (byte == '}' || byte == ':'))
      break;
    open += (byte == '(' || byte == '[' || byte == '{') - (byte == ')' || byte == ']' || byte == '}');
    at = is_quote(byte) ? skip_string(text, at, depth + 1) : byte == '#' ? line_end_from(text, at) : at + 1;
  }
  return at;
}

// A one-line string that is never closed ends with its line.
static size_t skip_string(Str text, size_t quote_at, int depth) {
  const char *closing = text.data[quote_at] == '"' ? "\"\"\"" : "'''";
  bool is_triple = str_starts_with(str_slice(text, quote_at, text.length), closing);
  closing += is_triple ? 0 : 2;
  bool is_formatted = depth < DEEPEST_FIELD && has_fields(text, quote_at);
  for (size_t at = quote_at + strlen(closing); at < text.length;) {
    char byte = text.data[at], next = at + 1 < text.length ? text.data[at + 1] : '\0';
    if (byte == *closing && str_starts_with(str_slice(text, at, text.length), closing))
      return at + strlen(closing);
    if (byte == '\n' && !is_triple)
      return at;
    if (is_formatted && byte == '{')
      at = next == '{' ? at + 2 : skip_field_expression(text, at + 1, depth);
    else
      at += byte == '\\' && next != '{' ? 2 : 1;
  }
  return text.length;
}

size_t comment_find(Str text, size_t from) {
  while (from < text.length && text.data[from] != '#')
    from = is_quote(text.data[from]) ? skip_string(text, from, 0) : from + 1;
  return MIN_OF(from, text.length);
}
