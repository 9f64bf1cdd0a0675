#include "lsp/text.h"

static bool ends_line(char byte) {
  return byte == '\n' || byte == '\r';
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xc0) == 0x80;
}

static uint32_t units_of_byte(Units units, char byte) {
  if (units == UNITS_UTF8)
    return 1;
  if (continues_character(byte))
    return 0;
  return units == UNITS_UTF16 && (unsigned char)byte >= 0xf0 ? 2 : 1;
}

uint32_t units_count(Units units, Str text) {
  uint32_t count = 0;
  for (size_t i = 0; i < text.length; i++)
    count += units_of_byte(units, text.data[i]);
  return count;
}

static size_t end_of_line(Str text, size_t offset) {
  while (offset < text.length && !ends_line(text.data[offset]))
    offset++;
  return offset;
}

static bool is_crlf(Str text, size_t offset) {
  return offset + 1 < text.length && text.data[offset] == '\r' && text.data[offset + 1] == '\n';
}

static void step_back(EditorText *text) {
  Str bytes = buffer_str(&text->bytes);
  size_t start = text->known_line_start;
  start -= start >= 2 && is_crlf(bytes, start - 2) ? 2 : 1;
  while (start > 0 && !ends_line(bytes.data[start - 1]))
    start--;
  text->known_line_start = start;
  text->known_line--;
}

static bool step_forward(EditorText *text) {
  Str bytes = buffer_str(&text->bytes);
  size_t end = end_of_line(bytes, text->known_line_start);
  if (end == bytes.length)
    return false;
  text->known_line_start = end + (is_crlf(bytes, end) ? 2 : 1);
  text->known_line++;
  return true;
}

static size_t offset_of(EditorText *text, Point point, Units units) {
  Str bytes = buffer_str(&text->bytes);
  while (text->known_line > point.line)
    step_back(text);
  while (text->known_line < point.line)
    if (!step_forward(text))
      return bytes.length;
  // A point inside a character moves to its end, so the text stays UTF-8.
  size_t offset = text->known_line_start;
  for (uint32_t seen = 0; offset < bytes.length && !ends_line(bytes.data[offset]); offset++) {
    if (seen >= point.character && !continues_character(bytes.data[offset]))
      break;
    seen += units_of_byte(units, bytes.data[offset]);
  }
  return offset;
}

void text_set(EditorText *text, Str contents) {
  buffer_free(&text->bytes);
  *text = (EditorText){0};
  buffer_append(&text->bytes, contents);
}

void text_replace(EditorText *text, Range range, Units units, Str replacement) {
  if (point_compare(range.start, range.end) > 0)
    range = (Range){range.end, range.start};
  size_t end = offset_of(text, range.end, units);
  size_t start = offset_of(text, range.start, units);
  // An LF put after a lone CR moves the start of the edited line, but never that of the line before.
  if (text->known_line > 0)
    step_back(text);

  Buffer *bytes = &text->bytes;
  buffer_reserve(bytes, replacement.length);
  memmove(bytes->data + start + replacement.length, bytes->data + end, bytes->length - end);
  memcpy(bytes->data + start, replacement.data, replacement.length);
  bytes->length = bytes->length - (end - start) + replacement.length;
  bytes->data[bytes->length] = '\0';
}

const char *text_line_end(const EditorText *text) {
  Str bytes = buffer_str(&text->bytes);
  size_t end = end_of_line(bytes, 0);
  if (is_crlf(bytes, end))
    return "\r\n";
  return end < bytes.length && bytes.data[end] == '\r' ? "\r" : "\n";
}

static bool count_from_json(const json_t *json, uint32_t *count) {
  // Some clients say "to the end" with the largest number that they have.
  double value = json_number_value(json);
  *count = (uint32_t)MIN_OF(MAX_OF(value, 0), INT32_MAX);
  return json_is_number(json) && value >= 0;
}

bool point_from_json(const json_t *json, Point *point) {
  return count_from_json(json_object_get(json, "line"), &point->line) &&
         count_from_json(json_object_get(json, "character"), &point->character);
}

bool range_from_json(const json_t *json, Range *range) {
  return point_from_json(json_object_get(json, "start"), &range->start) &&
         point_from_json(json_object_get(json, "end"), &range->end);
}

static json_t *point_to_json(Point point) {
  return json_pack("{sIsI}", "line", (json_int_t)point.line, "character", (json_int_t)point.character);
}

json_t *range_to_json(Range range) {
  return json_pack("{soso}", "start", point_to_json(range.start), "end", point_to_json(range.end));
}

int point_compare(Point a, Point b) {
  if (a.line != b.line)
    return a.line < b.line ? -1 : 1;
  return (a.character > b.character) - (a.character < b.character);
}

bool ranges_meet(Range a, Range b) {
  return point_compare(a.start, b.end) <= 0 && point_compare(b.start, a.end) <= 0;
}
