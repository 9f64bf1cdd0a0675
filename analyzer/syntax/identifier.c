#include "syntax/identifier.h"

#include "base/utf8.h"

static const struct {
  uint16_t character;
  char normal[4];
} variants[] = {
    {0x00aa, "a"},  {0x00b5, "μ"},  {0x00ba, "o"},  {0x0132, "IJ"}, {0x0133, "ij"},  {0x017f, "s"},
    {0x02b0, "h"},  {0x02b2, "j"},  {0x02b3, "r"},  {0x02b7, "w"},  {0x02b8, "y"},   {0x02e1, "l"},
    {0x02e2, "s"},  {0x02e3, "x"},  {0x03d0, "β"},  {0x03d1, "θ"},  {0x03d2, "Υ"},   {0x03d4, "Ϋ"},
    {0x03d5, "φ"},  {0x03d6, "π"},  {0x03f0, "κ"},  {0x03f1, "ρ"},  {0x03f2, "ς"},   {0x03f4, "Θ"},
    {0x03f5, "ε"},  {0x03f9, "Σ"},  {0x1d43, "a"},  {0x1d47, "b"},  {0x1d48, "d"},   {0x1d49, "e"},
    {0x1d4d, "g"},  {0x1d4f, "k"},  {0x1d50, "m"},  {0x1d52, "o"},  {0x1d56, "p"},   {0x1d57, "t"},
    {0x1d58, "u"},  {0x1d5b, "v"},  {0x1d5d, "β"},  {0x1d5e, "γ"},  {0x1d5f, "δ"},   {0x1d60, "φ"},
    {0x1d61, "χ"},  {0x1d62, "i"},  {0x1d63, "r"},  {0x1d64, "u"},  {0x1d65, "v"},   {0x1d66, "β"},
    {0x1d67, "γ"},  {0x1d68, "ρ"},  {0x1d69, "φ"},  {0x1d6a, "χ"},  {0x1d9c, "c"},   {0x1da0, "f"},
    {0x1dbb, "z"},  {0x2071, "i"},  {0x207f, "n"},  {0x2090, "a"},  {0x2091, "e"},   {0x2092, "o"},
    {0x2093, "x"},  {0x2095, "h"},  {0x2096, "k"},  {0x2097, "l"},  {0x2098, "m"},   {0x2099, "n"},
    {0x209a, "p"},  {0x209b, "s"},  {0x209c, "t"},  {0x2102, "C"},  {0x210a, "g"},   {0x210b, "H"},
    {0x210c, "H"},  {0x210d, "H"},  {0x210e, "h"},  {0x210f, "ħ"},  {0x2110, "I"},   {0x2111, "I"},
    {0x2112, "L"},  {0x2113, "l"},  {0x2115, "N"},  {0x2119, "P"},  {0x211a, "Q"},   {0x211b, "R"},
    {0x211c, "R"},  {0x211d, "R"},  {0x2124, "Z"},  {0x2126, "Ω"},  {0x2128, "Z"},   {0x212a, "K"},
    {0x212b, "Å"},  {0x212c, "B"},  {0x212d, "C"},  {0x212f, "e"},  {0x2130, "E"},   {0x2131, "F"},
    {0x2133, "M"},  {0x2134, "o"},  {0x2139, "i"},  {0x213c, "π"},  {0x213d, "γ"},   {0x213e, "Γ"},
    {0x213f, "Π"},  {0x2145, "D"},  {0x2146, "d"},  {0x2147, "e"},  {0x2148, "i"},   {0x2149, "j"},
    {0x2c7c, "j"},  {0xfb00, "ff"}, {0xfb01, "fi"}, {0xfb02, "fl"}, {0xfb03, "ffi"}, {0xfb04, "ffl"},
    {0xfb05, "st"}, {0xfb06, "st"}, {0xff3f, "_"},
};

// Runs of `styles` alphabets, `stride` apart, each of which repeats `length` characters from `normal` on.
static const struct {
  uint32_t first, normal, length, stride, styles;
} alphabets[] = {
    {0xff10, '0', 75, 75, 1},    // full width
    {0x1d400, 'A', 26, 52, 13},  // mathematical
    {0x1d41a, 'a', 26, 52, 13},  //
    {0x1d6a8, 0x391, 17, 58, 5}, // mathematical Greek
    {0x1d6ba, 0x3a3, 7, 58, 5},  //
    {0x1d6c2, 0x3b1, 25, 58, 5}, //
    {0x1d7ce, '0', 10, 10, 5},   //
};

static void append_normal(Buffer *normal, uint32_t character) {
  for (size_t i = 0; i < COUNT_OF(variants) && variants[i].character <= character; i++)
    if (variants[i].character == character) {
      buffer_add(normal, variants[i].normal);
      return;
    }
  for (size_t i = 0; i < COUNT_OF(alphabets) && alphabets[i].first <= character; i++) {
    uint32_t distance = character - alphabets[i].first, place = distance % alphabets[i].stride;
    if (distance / alphabets[i].stride < alphabets[i].styles && place < alphabets[i].length)
      character = alphabets[i].normal + place;
  }
  utf8_append(normal, character);
}

void identifier_normalize(Str spelled, Buffer *normal) {
  for (size_t offset = 0; offset < spelled.length;)
    append_normal(normal, utf8_next(spelled, &offset));
}

Name identifier_name(Str spelled) {
  Buffer normal = {0};
  identifier_normalize(spelled, &normal);
  Name name = hash_text(buffer_str(&normal));
  buffer_free(&normal);
  return name;
}
