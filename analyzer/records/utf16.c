#include "records/utf16.h"

bool utf16_detect(Utf16Decoder *decoder, Str start) {
  const char *b = start.data;
  bool is_little =
      str_starts_with(start, "\xff\xfe") || (start.length >= 4 && b[0] && !b[1] && b[2] && !b[3]);
  bool is_big = str_starts_with(start, "\xfe\xff") || (start.length >= 4 && !b[0] && b[1] && !b[2] && b[3]);
  *decoder = (Utf16Decoder){.is_big_endian = is_big};
  return is_little || is_big;
}

static void add_character(Buffer *out, uint32_t character) {
  static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  unsigned more = (unsigned)((character >= 0x80) + (character >= 0x800) + (character >= 0x10000));
  if (out->length + 5 > out->capacity)
    buffer_reserve(out, 4);
  out->data[out->length++] = (char)(lead[more] | character >> (6 * more));
  while (more--)
    out->data[out->length++] = (char)(0x80 | ((character >> (6 * more)) & 0x3f));
  out->data[out->length] = '\0';
}

void utf16_add_unit(Buffer *out, uint32_t *high_surrogate, uint32_t unit) {
  uint32_t high = *high_surrogate;
  bool is_high = (unit & 0xfc00) == 0xd800, is_low = (unit & 0xfc00) == 0xdc00;
  *high_surrogate = is_high ? unit : 0;
  if (is_low)
    add_character(out, high ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : 0xfffd);
  else if (!is_high)
    add_character(out, unit);
}

void utf16_decode(Utf16Decoder *decoder, Str bytes, Buffer *out) {
  for (size_t i = 0; i < bytes.length; i++) {
    uint32_t first = decoder->first_byte, byte = (uint8_t)bytes.data[i];
    decoder->first_byte = (uint8_t)byte;
    decoder->has_first_byte = !decoder->has_first_byte;
    if (!decoder->has_first_byte)
      utf16_add_unit(out, &decoder->high_surrogate,
                     decoder->is_big_endian ? first << 8 | byte : byte << 8 | first);
  }
}
