#include "source/encoding.h"

#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

// Python's names that iconv lacks or reads otherwise: its SHIFT_JIS turns a backslash into a yen sign.
// A name also matches with a suffix such as "-unix".
static const struct {
  const char *python, *iconv;
} aliases[] = {
    {"utf-8", ""},
    {"utf8", ""},
    {"u8", ""},
    {"utf", ""},
    {"cp65001", ""},
    {"latin", "ISO-8859-1"},
    {"latin-1", "ISO-8859-1"},
    {"iso-8859-1", "ISO-8859-1"},
    {"iso-latin-1", "ISO-8859-1"},
    {"8859", "ISO-8859-1"},
    {"shift-jis", "CP932"},
    {"shiftjis", "CP932"},
    {"sjis", "CP932"},
    {"s-jis", "CP932"},
    {"ms-kanji", "CP932"},
    {"mskanji", "CP932"},
    {"mac-roman", "MACINTOSH"},
    {"macroman", "MACINTOSH"},
    {"mac-cyrillic", "MACCYRILLIC"},
    {"ks-c-5601-1987", "EUC-KR"},
};

static void name_for_iconv(Str declared, char *name, size_t size) {
  snprintf(name, size, "%.*s", STR_ARG(declared));
  for (char *c = name; *c; c++)
    *c = *c == '_' ? '-' : (char)tolower((unsigned char)*c);
  for (size_t i = 0; i < COUNT_OF(aliases); i++) {
    size_t length = strlen(aliases[i].python);
    if (strncmp(name, aliases[i].python, length) == 0 &&
        (!name[length] || (name[length] == '-' && isalpha((unsigned char)name[length + 1])))) {
      snprintf(name, size, "%s", aliases[i].iconv);
      return;
    }
  }
}

static Str declared_in(Str comment) {
  for (const char *found; (found = str_find(comment, "coding"));) {
    comment = str_slice(comment, (size_t)(found - comment.data) + strlen("coding"), comment.length);
    if (!str_starts_with(comment, ":") && !str_starts_with(comment, "="))
      continue;
    size_t start = 1;
    while (start < comment.length && isblank((unsigned char)comment.data[start]))
      start++;
    size_t end = start;
    while (end < comment.length &&
           (isalnum((unsigned char)comment.data[end]) || memchr("-_.", comment.data[end], 3)))
      end++;
    if (end > start)
      return str_slice(comment, start, end);
  }
  return (Str){0};
}

Encoding encoding_detect(Str bytes) {
  Encoding encoding = {.mark_length = str_starts_with(bytes, UTF8_BOM) ? strlen(UTF8_BOM) : 0};
  size_t start = encoding.mark_length;
  for (encoding.line = 1; encoding.line <= 2 && start < bytes.length; encoding.line++) {
    size_t end = start;
    while (end < bytes.length && bytes.data[end] != '\n' && bytes.data[end] != '\r')
      end++;
    Str line = str_trim(str_slice(bytes, start, end));
    if (line.length && line.data[0] != '#')
      break;
    encoding.declared = declared_in(line);
    if (encoding.declared.length) {
      // An editor that adds the mark saves UTF-8, whatever an old coding line still says.
      if (!encoding.mark_length)
        name_for_iconv(encoding.declared, encoding.name, sizeof encoding.name);
      break;
    }
    start = end + (str_starts_with(str_slice(bytes, end, bytes.length), "\r\n") ? 2 : 1);
  }
  return encoding;
}

long encoding_convert(const char *from, const char *to, Str input, Buffer *output) {
  iconv_t converter = iconv_open(to, from);
  if (converter == (iconv_t)-1)
    return -1;
  char *next = (char *)input.data;
  size_t left = input.length;
  for (bool flushed = false; !flushed;) {
    buffer_reserve(output, left + 64);
    char *written = output->data + output->length;
    size_t room = output->capacity - output->length - 1;
    flushed = left == 0;
    size_t result = iconv(converter, flushed ? NULL : &next, &left, &written, &room);
    output->length = (size_t)(written - output->data);
    *written = '\0';
    if (result == (size_t)-1 && errno != E2BIG)
      break;
  }
  iconv_close(converter);
  return (long)(input.length - left);
}

size_t encoding_advance(iconv_t decoder, Str input, size_t length) {
  char *next = (char *)input.data, *scratch = memory_resize(NULL, length), *written = scratch;
  size_t left = input.length;
  iconv(decoder, &next, &left, &written, &length);
  free(scratch);
  return input.length - left;
}

void encoding_unify_line_ends(Buffer *text, size_t from) {
  char *written = from < text->length ? memchr(text->data + from, '\r', text->length - from) : NULL;
  if (!written)
    return;
  const char *end = text->data + text->length;
  for (const char *next = written; next < end; next++)
    if (next[0] != '\r' || next[1] != '\n')
      *written++ = *next == '\r' ? '\n' : *next;
  *written = '\0';
  text->length = (size_t)(written - text->data);
}

static uint32_t line_at(Str bytes, size_t offset) {
  uint32_t line = 1;
  for (size_t i = 0; i < offset; i++)
    line += bytes.data[i] == '\n' || (bytes.data[i] == '\r' && bytes.data[i + 1] != '\n');
  return line;
}

static void convert_to_utf8(Source *source, const Encoding *encoding) {
  Buffer *written = &source->details->written, decoded = {0};
  Str bytes = buffer_str(written);
  long valid = encoding_convert(encoding->name, "UTF-8", bytes, &decoded);
  if (valid < 0)
    source_fail(source, encoding->line, "unknown encoding `%.*s`", STR_ARG(encoding->declared));
  else if ((size_t)valid < bytes.length)
    source_fail(source, line_at(bytes, (size_t)valid),
                "byte 0x%02x is not valid in the declared encoding `%.*s`", (unsigned char)bytes.data[valid],
                STR_ARG(encoding->declared));
  buffer_free(written);
  *written = decoded;
}

static void require_utf8_text(Source *source) {
  Str text = buffer_str(&source->details->written);
  const char *nul = memchr(text.data, '\0', text.length);
  size_t valid = utf8_valid_length(text);
  if (str_starts_with(text, "\xff\xfe") || str_starts_with(text, "\xfe\xff"))
    source_fail(source, 0, "the file is saved as UTF-16, which Python cannot read; save it as UTF-8");
  else if (nul)
    source_fail(source, line_at(text, (size_t)(nul - text.data)), "the file is binary: it holds a NUL byte");
  else if (valid < text.length)
    source_fail(source, line_at(text, valid),
                "byte 0x%02x is not valid UTF-8; save the file as UTF-8, or declare its encoding",
                (unsigned char)text.data[valid]);
}

void encoding_decode(Source *source) {
  Buffer *written = &source->details->written;
  Encoding encoding = encoding_detect(buffer_str(written));
  if (encoding.mark_length) {
    written->length -= encoding.mark_length;
    memmove(written->data, written->data + encoding.mark_length, written->length + 1);
  }
  if (encoding.name[0] && !source->details->from_editor)
    convert_to_utf8(source, &encoding);
  require_utf8_text(source);
  encoding_unify_line_ends(written, 0);
}
