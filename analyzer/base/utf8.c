#include "base/utf8.h"

static bool is_character(uint32_t number) {
  return number <= 0x10ffff && (number < 0xd800 || number > 0xdfff);
}

uint32_t utf8_next(Str text, size_t *offset) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned char *bytes = (const unsigned char *)text.data + (*offset)++;
  if (bytes[0] < 0x80)
    return bytes[0];
  size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length - 1 > text.length - *offset)
    return UTF8_REPLACEMENT;
  uint32_t character = bytes[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80)
      return UTF8_REPLACEMENT;
    character = character << 6 | (bytes[i] & 0x3f);
  }
  if (character < smallest[length] || !is_character(character))
    return UTF8_REPLACEMENT;
  *offset += length - 1;
  return character;
}

enum { BLOCK_BYTES = 64 };

static bool is_ascii_block(const char *bytes) {
  uint64_t words[BLOCK_BYTES / 8], all = 0;
  memcpy(words, bytes, sizeof words);
  for (size_t i = 0; i < COUNT_OF(words); i++)
    all |= words[i];
  return !(all & 0x8080808080808080U);
}

size_t utf8_valid_length(Str text) {
  for (size_t offset = 0; offset < text.length;) {
    while (text.length - offset >= BLOCK_BYTES && is_ascii_block(text.data + offset))
      offset += BLOCK_BYTES;
    for (size_t end = MIN_OF(offset + BLOCK_BYTES, text.length); offset < end;) {
      size_t start = offset;
      if (utf8_next(text, &offset) == UTF8_REPLACEMENT && offset == start + 1)
        return start;
    }
  }
  return text.length;
}

void utf8_append(Buffer *buffer, uint32_t character) {
  static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
  character = is_character(character) ? character : UTF8_REPLACEMENT;
  size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  char bytes[4];
  for (size_t i = length - 1; i > 0; i--, character >>= 6)
    bytes[i] = (char)(0x80 | (character & 0x3f));
  bytes[0] = (char)(leads[length] | character);
  buffer_append(buffer, (Str){bytes, length});
}
