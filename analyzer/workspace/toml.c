#include "workspace/toml.h"

#include "base/utf8.h"
#include "grammars/grammars.h"

#include <ctype.h>

enum { CHUNK_BYTES = 4096 };
enum { LONGEST_KEY = 16 }; // segments; deeper ones are no settings of ours

typedef struct {
  Str text;
  Arena *arena;
  TomlDocument document;
} Reader;

typedef Array(TSNode) Nodes;

static bool is_a(TSNode node, const char *type) {
  return strcmp(ts_node_type(node), type) == 0;
}

static uint32_t line_of(TSNode node) {
  return ts_node_start_point(node).row + 1;
}

static Str text_of(const Reader *reader, TSNode node) {
  return str_slice(reader->text, ts_node_start_byte(node), ts_node_end_byte(node));
}

// Through a cursor, because asking for children by index takes quadratic time.
static Nodes children_of(const Reader *reader, TSNode node) {
  Nodes children = {0};
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    TSNode child = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(child) && !is_a(child, "comment"))
      array_push_in(reader->arena, &children, child);
  }
  ts_tree_cursor_delete(&cursor);
  return children;
}

// `escape` follows the backslash. Returns the bytes that it takes.
static size_t add_escape(Buffer *out, Str escape) {
  static const char letters[] = "btnfr\"\\", meanings[] = "\b\t\n\f\r\"\\";
  const char *letter = memchr(letters, escape.data[0], sizeof letters - 1);
  size_t used = 0, digits = escape.data[0] == 'u' ? 4 : escape.data[0] == 'U' ? 8 : 0;
  if (letter) {
    buffer_add_byte(out, meanings[letter - letters]);
    return 1;
  }
  if (digits && digits < escape.length) {
    char hexadecimal[9] = {0};
    memcpy(hexadecimal, escape.data + 1, digits);
    utf8_append(out, (uint32_t)strtoul(hexadecimal, NULL, 16));
    return digits + 1;
  }
  while (used < escape.length && isspace((unsigned char)escape.data[used])) // a continued line
    used++;
  return used;
}

static const char *unquote(const Reader *reader, Str text) {
  size_t quotes =
      text.length >= 6 && (str_starts_with(text, "\"\"\"") || str_starts_with(text, "'''")) ? 3 : 1;
  bool has_escapes = str_starts_with(text, "\"");
  text = str_slice(text, quotes, text.length - quotes);
  size_t at = str_starts_with(text, "\n") ? 1 : str_starts_with(text, "\r\n") ? 2 : 0;
  Buffer out = {0};
  for (; at < text.length; at++) {
    if (has_escapes && text.data[at] == '\\' && at + 1 < text.length)
      at += add_escape(&out, str_slice(text, at + 1, text.length));
    else
      buffer_add_byte(&out, text.data[at]);
  }
  const char *copy = arena_text(reader->arena, buffer_str(&out).data, out.length);
  buffer_free(&out);
  return copy;
}

// Returns false for a key that is too deep.
static bool add_key(const Reader *reader, TextList *key, TSNode node, int depth) {
  if (key->count + (uint32_t)depth >= LONGEST_KEY)
    return false;
  Str text = text_of(reader, node);
  if (!is_a(node, "dotted_key")) {
    array_push_in(reader->arena, key,
                  is_a(node, "quoted_key") ? unquote(reader, text)
                                           : arena_text(reader->arena, text.data, text.length));
    return true;
  }
  Nodes parts = children_of(reader, node);
  array_each(part, &parts)
    if (!add_key(reader, key, *part, depth + 1))
      return false;
  return true;
}

static TomlValue shallow_value(const Reader *reader, TSNode node) {
  static const struct {
    const char *type;
    TomlKind kind;
  } kinds[] = {{"string", TOML_STRING}, {"integer", TOML_INTEGER}, {"boolean", TOML_BOOLEAN},
               {"array", TOML_LIST},    {"table", TOML_TABLE},     {"inline_table", TOML_TABLE}};
  TomlValue value = {.line = line_of(node)};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (is_a(node, kinds[i].type))
      value.kind = kinds[i].kind;
  Str text = text_of(reader, node);
  if (value.kind == TOML_STRING)
    value.text = unquote(reader, text);
  else if (value.kind == TOML_INTEGER || value.kind == TOML_BOOLEAN)
    value.text = arena_text(reader->arena, text.data, text.length);
  return value;
}

// A pair or a table: both start with their key.
static void read_entry(Reader *reader, TSNode node, const TextList *outer_key) {
  Nodes parts = children_of(reader, node);
  TomlEntry entry = {0};
  array_each(segment, outer_key)
    array_push_in(reader->arena, &entry.key, *segment);
  if (!parts.count || !add_key(reader, &entry.key, parts.items[0], 0))
    return;
  bool is_pair = is_a(node, "pair");
  TSNode value = is_pair ? array_last(&parts) : node;
  entry.value = shallow_value(reader, value);
  Nodes members = is_pair ? children_of(reader, value) : parts;
  if (entry.value.kind == TOML_LIST)
    array_each(member, &members)
      array_push_in(reader->arena, &entry.value.items, shallow_value(reader, *member));
  array_push_in(reader->arena, &reader->document.entries, entry);
  array_each(member, &members)
    if (is_a(*member, "pair"))
      read_entry(reader, *member, &entry.key);
}

static uint32_t first_error_line(TSNode root) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t line = line_of(root);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_has_error(node)) {
      line = line_of(node);
      more = !ts_node_is_error(node) && ts_tree_cursor_goto_first_child(&cursor);
    } else {
      more = ts_tree_cursor_goto_next_sibling(&cursor);
    }
  }
  ts_tree_cursor_delete(&cursor);
  return line;
}

static const char *next_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  (void)point;
  const Str *text = payload;
  *length = offset < text->length ? (uint32_t)MIN_OF(text->length - offset, (size_t)CHUNK_BYTES) : 0;
  return *length ? text->data + offset : "";
}

// Recovering from error after error is slow, and only the first is reported: so the text ends soon after it.
static bool stop_after_error(TSParseState *state) {
  Str *text = state->payload;
  if (state->has_error)
    text->length = MIN_OF(text->length, (size_t)state->current_byte_offset + CHUNK_BYTES);
  return false;
}

TomlDocument toml_parse(Str text, Arena *arena) {
  Reader reader = {text, arena};
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_toml());
  TSTree *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){&text, next_chunk, TSInputEncodingUTF8},
                                              (TSParseOptions){&text, stop_after_error});
  TSNode root = ts_tree_root_node(tree);
  if (ts_node_has_error(root) || text.length < reader.text.length) {
    reader.document.error_line = first_error_line(root);
  } else {
    Nodes entries = children_of(&reader, root);
    array_each(entry, &entries)
      read_entry(&reader, *entry, &(TextList){0});
  }
  ts_tree_delete(tree);
  ts_parser_delete(parser);
  return reader.document;
}
