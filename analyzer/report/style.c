#include "report/style.h"

#include "base/utf8.h"

typedef struct {
  uint32_t first, last;
} Range;

// Controls, line separators, and the marks that reorder text on the screen.
static const Range unsafe[] = {{0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
static const Range zero_width[] = {{0x300, 0x36f},   {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200f},
                                   {0x20d0, 0x20ff}, {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}};
// The large blocks of East Asian and emoji characters. wcwidth would depend on the locale.
static const Range double_width[] = {{0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},
                                     {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
                                     {0xff00, 0xff60},   {0xffe0, 0xffe6},   {0x1f300, 0x1f64f},
                                     {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd}};

static bool is_among(uint32_t character, const Range *ranges, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (character >= ranges[i].first && character <= ranges[i].last)
      return true;
  return false;
}

// GitHub's runner obeys a log line that starts with `::`, or that holds `##[` anywhere.
static bool starts_command(Str text, size_t at, size_t indent) {
  Str rest = str_slice(text, at, text.length);
  return str_starts_with(rest, "##[") || (at == indent && str_starts_with(rest, "::"));
}

void style_add_safe(Buffer *out, Str text) {
  size_t indent = 0;
  while (indent < text.length && text.data[indent] == ' ')
    indent++;
  for (size_t at = 0, next = 0; at < text.length; at = next) {
    uint32_t character = utf8_next(text, &next);
    bool is_invalid = character == UTF8_REPLACEMENT && next == at + 1;
    if (is_invalid || starts_command(text, at, indent))
      buffer_format(out, "\\x%02x", (unsigned char)text.data[at]);
    else if (character == '\n' || character == '\r' || character == '\t')
      buffer_add(out, character == '\n' ? "\\n" : character == '\r' ? "\\r" : "\\t");
    else if (is_among(character, unsafe, COUNT_OF(unsafe)))
      buffer_format(out, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
    else
      buffer_append(out, str_slice(text, at, next));
  }
}

const char *style_code(bool color, Style style) {
  static const char *const codes[] = {
      [STYLE_PLAIN] = "\033[0m",    [STYLE_BOLD] = "\033[1m",       [STYLE_DIM] = "\033[2m",
      [STYLE_ERROR] = "\033[1;31m", [STYLE_WARNING] = "\033[1;33m", [STYLE_NOTE] = "\033[1;36m",
      [STYLE_FRAME] = "\033[1;34m", [STYLE_ADDED] = "\033[32m",     [STYLE_REMOVED] = "\033[31m",
  };
  return color ? codes[style] : "";
}

void style_add(Buffer *out, bool color, Style style, const char *text) {
  color &= style != STYLE_PLAIN;
  buffer_add(out, style_code(color, style));
  style_add_safe(out, str_of(text));
  buffer_add(out, style_code(color, STYLE_PLAIN));
}

size_t style_width(Str text) {
  size_t width = 0;
  for (size_t at = 0; at < text.length;) {
    uint32_t character = utf8_next(text, &at);
    if (!is_among(character, zero_width, COUNT_OF(zero_width)))
      width += is_among(character, double_width, COUNT_OF(double_width)) ? 2 : 1;
  }
  return width;
}
