#include "source/json_cursor.h"

#include "base/utf8.h"

#include <ctype.h>

JsonCursor json_cursor_start(Str bytes) {
  size_t mark = str_starts_with(bytes, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
  return (JsonCursor){bytes.data + mark, bytes.data + bytes.length, .line = 1};
}

char json_cursor_peek(JsonCursor *cursor) {
  for (; !cursor->failed && cursor->next < cursor->end; cursor->next++) {
    char byte = *cursor->next;
    if (byte == '\n' || (byte == '\r' && (cursor->next + 1 == cursor->end || cursor->next[1] != '\n')))
      cursor->line++;
    else if (byte != ' ' && byte != '\t' && byte != '\r')
      return byte;
  }
  return 0;
}

static bool take(JsonCursor *cursor, char byte) {
  if (json_cursor_peek(cursor) != byte)
    return false;
  cursor->next++;
  return true;
}

static Str read_string(JsonCursor *cursor) {
  const char *start = cursor->next + 1;
  for (const char *quote = start; (quote = memchr(quote, '"', (size_t)(cursor->end - quote))); quote++) {
    const char *escapes = quote;
    while (escapes[-1] == '\\')
      escapes--;
    if ((quote - escapes) % 2 == 0) {
      cursor->next = quote + 1;
      return (Str){start, (size_t)(quote - start)};
    }
  }
  cursor->failed = true;
  return (Str){0};
}

// Also NaN and Infinity.
static void skip_scalar(JsonCursor *cursor) {
  const char *start = cursor->next;
  while (cursor->next < cursor->end &&
         (isalnum((unsigned char)*cursor->next) || memchr("+-.", *cursor->next, 3)))
    cursor->next++;
  cursor->failed |= cursor->next == start;
}

void json_cursor_skip(JsonCursor *cursor) {
  size_t depth = 0;
  do {
    char byte = json_cursor_peek(cursor);
    if (byte == '"') {
      read_string(cursor);
    } else if (byte == '[' || byte == '{' || (depth && memchr("]},:", byte, 4))) {
      depth += byte == '[' || byte == '{';
      depth -= byte == ']' || byte == '}';
      cursor->next++;
    } else {
      skip_scalar(cursor);
    }
  } while (depth && !cursor->failed);
}

bool json_cursor_enter(JsonCursor *cursor, char opener) {
  if (take(cursor, opener))
    return true;
  json_cursor_skip(cursor);
  return false;
}

static bool has_more(JsonCursor *cursor, char opener, char closer) {
  // No value ends in an opener, so one just behind the cursor is the container's own.
  bool is_first = cursor->next[-1] == opener;
  if (take(cursor, closer))
    return false;
  cursor->failed |= !is_first && !take(cursor, ',');
  json_cursor_peek(cursor);
  return !cursor->failed;
}

bool json_cursor_item(JsonCursor *cursor) {
  return has_more(cursor, '[', ']');
}

bool json_cursor_member(JsonCursor *cursor, Str *key) {
  if (!has_more(cursor, '{', '}'))
    return false;
  *key = json_cursor_string(cursor);
  cursor->failed |= !key->data || !take(cursor, ':');
  json_cursor_peek(cursor);
  return !cursor->failed;
}

Str json_cursor_string(JsonCursor *cursor) {
  if (json_cursor_peek(cursor) == '"')
    return read_string(cursor);
  json_cursor_skip(cursor);
  return (Str){0};
}

static bool take_code_unit(Str *escaped, uint32_t *unit) {
  if (escaped->length < 6 || !str_starts_with(*escaped, "\\u"))
    return false;
  char digits[5] = {0}, *end;
  memcpy(digits, escaped->data + 2, 4);
  *unit = (uint32_t)strtoul(digits, &end, 16);
  if (*end)
    return false;
  *escaped = str_slice(*escaped, 6, escaped->length);
  return true;
}

static uint32_t take_escape(Str *escaped) {
  uint32_t first, second;
  if (take_code_unit(escaped, &first)) {
    Str rest = *escaped;
    if (first >> 10 != 0xd800 >> 10 || !take_code_unit(&rest, &second) || second >> 10 != 0xdc00 >> 10)
      return first;
    *escaped = rest;
    return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
  }
  static const char letters[] = "bfnrt", values[] = "\b\f\n\r\t";
  // A string never ends in half an escape: the backslash would have hidden the closing quote.
  unsigned char letter = (unsigned char)escaped->data[1];
  *escaped = str_slice(*escaped, 2, escaped->length);
  const char *known = memchr(letters, letter, strlen(letters));
  return known ? (uint32_t)values[known - letters] : letter;
}

Str json_unescape_some(Str escaped, Buffer *text) {
  size_t plain = 0;
  while (plain < escaped.length && escaped.data[plain] != '\\' && (unsigned char)escaped.data[plain] >= ' ')
    plain++;
  if (plain) {
    buffer_append(text, str_slice(escaped, 0, plain));
    return str_slice(escaped, plain, escaped.length);
  }
  uint32_t character = (unsigned char)escaped.data[0];
  if (character == '\\')
    character = take_escape(&escaped);
  else
    escaped = str_slice(escaped, 1, escaped.length);
  if (character == '\r' && str_starts_with(escaped, "\\n"))
    take_escape(&escaped);
  utf8_append(text, character == '\r' ? '\n' : character ? character : UTF8_REPLACEMENT);
  return escaped;
}
