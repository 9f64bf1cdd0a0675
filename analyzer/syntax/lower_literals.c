// Numbers, strings, f-strings and names.
#include "base/utf8.h"
#include "syntax/lower.h"

#include <ctype.h>

// At least 16 for a byte that is no digit.
static uint32_t digit_value(char byte) {
  return isdigit((unsigned char)byte) ? (uint32_t)(byte - '0') : (uint32_t)((byte | ' ') - 'a') % 256 + 10;
}

static double rounded_value(Str spelled) {
  Buffer digits = {0};
  for (size_t i = 0; i < spelled.length; i++)
    if (spelled.data[i] != '_')
      buffer_add_byte(&digits, spelled.data[i]);
  double value = strtod(buffer_str(&digits).data, NULL);
  buffer_free(&digits);
  return value;
}

static Node *lower_number(Lowering *lowering, const Token *token) {
  Node *node = lower_node(lowering, NODE_INT, token, token);
  Str spelled = token_text(lowering->text, token);
  int letter = spelled.data[0] == '0' && spelled.length > 1 ? spelled.data[1] | ' ' : 0;
  // Python 2 wrote octal as 0755.
  uint32_t base = letter == 'x' ? 16 : letter == 'b' ? 2 : letter ? 8 : 10;
  for (size_t i = base == 2 ? 2 : 0; i < spelled.length; i++) {
    if (digit_value(spelled.data[i]) < base)
      node->number = node->number * base + digit_value(spelled.data[i]);
    else if (strchr(".eEjJ", spelled.data[i]))
      node->kind = NODE_FLOAT;
  }
  if (node->kind == NODE_FLOAT || (base >= 10 && spelled.length > 15))
    node->number = rounded_value(spelled);
  return node;
}

typedef struct {
  Str content;
  bool is_raw, is_bytes, doubles_braces;
} Piece;

static Piece piece_of(const char *text, const Token *token) {
  Piece piece = {token_text(text, token)};
  if (token->kind == TOKEN_FORMAT_TEXT)
    return (Piece){piece.content, .is_raw = token->detail, .doubles_braces = true};
  const char *quote = piece.content.data;
  for (; *quote != '"' && *quote != '\''; quote++) {
    piece.is_raw |= (*quote | ' ') == 'r';
    piece.is_bytes |= (*quote | ' ') == 'b';
  }
  size_t prefix = (size_t)(quote - piece.content.data);
  size_t quotes = piece.content.length - prefix >= 6 && quote[1] == *quote ? 3 : 1;
  piece.content = str_slice(piece.content, prefix + quotes, piece.content.length - quotes);
  return piece;
}

// Appends the escape whose backslash is just before `at`, and returns the place after it.
static const char *append_escape(Buffer *value, const char *at, const char *end, bool is_bytes) {
  static const char letters[] = "abfnrtv\\'\"", meanings[] = "\a\b\f\n\r\t\v\\'\"";
  const char *known = strchr(letters, *at);
  if (known || *at == '\n') {
    if (known)
      buffer_add_byte(value, meanings[known - letters]);
    return at + 1;
  }
  if (*at == 'N' && !is_bytes && at[1] == '{') {
    // One character, whose name we have no table for.
    utf8_append(value, UTF8_REPLACEMENT);
    const char *closer = memchr(at, '}', (size_t)(end - at));
    return closer ? closer + 1 : end;
  }
  uint32_t hex_digits = *at == 'x' ? 2 : is_bytes ? 0 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
  uint32_t base = hex_digits ? 16 : 8, character = 0, count = 0;
  const char *digit = at + (hex_digits > 0);
  for (; count < (hex_digits ? hex_digits : 3) && digit < end && digit_value(*digit) < base; count++)
    character = character * base + digit_value(*digit++);
  if (count == 0 || count < hex_digits) {
    buffer_add_byte(value, '\\');
    return at;
  }
  is_bytes ? buffer_add_byte(value, (char)character) : utf8_append(value, character);
  return digit;
}

static void append_piece(Buffer *value, Piece piece) {
  const char *at = piece.content.data, *end = at + piece.content.length;
  while (at < end) {
    char byte = *at++;
    if (byte == '\\' && !piece.is_raw && at < end) {
      at = append_escape(value, at, end, piece.is_bytes);
    } else {
      buffer_add_byte(value, byte);
      at += piece.doubles_braces && (byte == '{' || byte == '}') && at < end;
    }
  }
}

static Str take_text(Lowering *lowering, Buffer *value) {
  Str text = {arena_text(lowering->arena, value->data, value->length), value->length};
  buffer_free(value);
  return text;
}

static Node *lower_string(Lowering *lowering, const Token *first, const Token *last) {
  Node *node = lower_node(lowering, NODE_STRING, first, last);
  Piece piece = piece_of(lowering->text, first);
  node->flags = piece.is_bytes ? FLAG_BYTES : 0;
  node->text = piece.content;
  if (first == last && (piece.is_raw || !memchr(piece.content.data, '\\', piece.content.length)))
    return node;
  Buffer value = {0};
  for (const Token *token = first; token <= last; token++)
    append_piece(&value, piece_of(lowering->text, token));
  node->text = take_text(lowering, &value);
  return node;
}

Node *lower_atom(Lowering *lowering, const Token *first, const Token *last) {
  switch (first->kind) {
  case TOKEN_NAME:
    return lower_set_name(lowering, lower_node(lowering, NODE_NAME, first, first), first);
  case TOKEN_NUMBER:
    return lower_number(lowering, first);
  case TOKEN_STRING:
    return lower_string(lowering, first, last);
  case TOKEN_TRUE:
  case TOKEN_FALSE: {
    Node *node = lower_node(lowering, NODE_BOOL, first, last);
    node->number = first->kind == TOKEN_TRUE;
    return node;
  }
  case TOKEN_NONE:
    return lower_node(lowering, NODE_NONE, first, last);
  case TOKEN_ELLIPSIS:
    return lower_node(lowering, NODE_ELLIPSIS, first, last);
  default:
    return lower_fail(lowering, first);
  }
}

// The text between two fields of an f-string.
typedef struct {
  Buffer value;
  const Token *first, *last;
} FormatText;

static void add_text(FormatText *text, const Token *token, Piece piece) {
  text->first = text->value.length ? text->first : token;
  text->last = token;
  append_piece(&text->value, piece);
}

// `{x=}` prints its own source first, without comments.
static void add_field_source(FormatText *text, const char *source, const Shape *field) {
  add_text(text, field->first, (Piece){str_of("")});
  for (const Token *token = field->first + 1; token <= field->last; token++) {
    bool in_comment = false;
    for (uint32_t i = token[-1].end; i < token->start; i++)
      if (!(in_comment = source[i] == '#' || (in_comment && source[i] != '\n')))
        buffer_add_byte(&text->value, source[i]);
    buffer_append(&text->value, token_text(source, token));
  }
}

static void push_text(Lowering *lowering, FormatText *text) {
  if (text->value.length == 0)
    return;
  Node *node = lower_node(lowering, NODE_STRING, text->first, text->last);
  node->text = take_text(lowering, &text->value);
  lower_push(lowering, node);
}

Node *lower_format(Lowering *lowering, const Shape *string) {
  Node *node = lower_node(lowering, NODE_FORMAT, string->first, string->last);
  uint32_t mark = lowering->pending.count;
  FormatText text = {0};
  const Shape *field = string + 1;
  for (const Token *token = string->first; token <= string->last; token++) {
    if (token_in(token, TOKENS(STRING) | TOKENS(FORMAT_TEXT))) {
      add_text(&text, token, piece_of(lowering->text, token));
    } else if (field < shape_next(string) && token == field->first) {
      if (token->detail)
        add_field_source(&text, lowering->text, field);
      push_text(lowering, &text);
      lower_push(lowering, lower_expression(lowering, field + 1));
      token = field->last;
      field = shape_next(field);
    }
  }
  push_text(lowering, &text);
  node->items = lower_items_since(lowering, mark);
  return node;
}
