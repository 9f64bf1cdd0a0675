#include "base/codepoint.h"

static bool is_character(uint32_t value) {
  return value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
}

static size_t size_of(uint32_t character) {
  return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

size_t codepoint_decode(Str text, uint32_t *character) {
  const unsigned char *bytes = (const unsigned char *)text.data;
  unsigned first = *character = text.length ? bytes[0] : 0x80;
  size_t size = first < 0x80   ? 1
                : first < 0xc0 ? 0
                : first < 0xe0 ? 2
                : first < 0xf0 ? 3
                : first < 0xf8 ? 4
                               : 0;
  if (size < 2 || size > text.length)
    return size == 1;
  *character &= 0x7fU >> size;
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xc0) != 0x80)
      return 0;
    *character = *character << 6 | (bytes[i] & 0x3fU);
  }
  return is_character(*character) && size_of(*character) == size ? size : 0;
}

void codepoint_append(Buffer *out, uint32_t character) {
  static const uint32_t marks[] = {0, 0xc0, 0xe0, 0xf0};
  character = is_character(character) ? character : 0xfffd;
  size_t rest = size_of(character) - 1;
  buffer_add_byte(out, (char)(marks[rest] | character >> 6 * rest));
  while (rest--)
    buffer_add_byte(out, (char)(0x80 | (character >> 6 * rest & 0x3f)));
}
