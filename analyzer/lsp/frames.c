#include "lsp/frames.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static const char length_field[] = "Content-Length:";
enum { LENGTH_FIELD_SIZE = sizeof length_field - 1 };

typedef struct {
  size_t size; // with the blank line; 0 while incomplete
  uint64_t body_size;
  const char *error;
} Header;

static bool starts_with_length_field(Str text) {
  return text.length >= LENGTH_FIELD_SIZE && strncasecmp(text.data, length_field, LENGTH_FIELD_SIZE) == 0;
}

static bool parse_size(Str digits, uint64_t *size) {
  *size = 0;
  for (size_t i = 0; i < digits.length; i++) {
    if (!isdigit((unsigned char)digits.data[i]))
      return false;
    *size = *size * 10 + (uint64_t)(digits.data[i] - '0');
  }
  return digits.length > 0 && digits.length <= 18;
}

static bool is_field(Str line) {
  size_t i = 0;
  while (i < line.length && (isalnum((unsigned char)line.data[i]) || line.data[i] == '-'))
    i++;
  return i > 0 && i < line.length && line.data[i] == ':';
}

static Header parse_header(Str text) {
  Header header = {0};
  bool has_length = false;
  size_t limit = MIN_OF(text.length, (size_t)FRAME_HEADER_LIMIT);
  for (size_t start = 0;;) {
    const char *newline = memchr(text.data + start, '\n', limit - start);
    if (!newline)
      return (Header){.error = limit == FRAME_HEADER_LIMIT ? "the header is longer than 8 KiB" : NULL};
    size_t end = (size_t)(newline - text.data);
    Str line = str_trim(str_slice(text, start, end));
    start = end + 1;
    if (line.length == 0) {
      header.size = start;
      return has_length ? header : (Header){.error = "the header has no Content-Length"};
    }
    if (!is_field(line))
      return (Header){.error = "a header line is not `Name: value`"};
    if (!starts_with_length_field(line))
      continue;
    if (!parse_size(str_trim(str_slice(line, LENGTH_FIELD_SIZE, line.length)), &header.body_size))
      return (Header){.error = "Content-Length is not a number of bytes"};
    has_length = true;
  }
}

// The UTF-16 unit of a `\uXXXX` at `at`, or 0.
static unsigned escaped_unit(Str text, size_t at) {
  if (at + 6 > text.length || text.data[at] != '\\' || text.data[at + 1] != 'u')
    return 0;
  char digits[5] = {0};
  memcpy(digits, text.data + at + 2, 4);
  return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (unsigned)strtoul(digits, NULL, 16) : 0;
}

// Editors send what their buffers hold: half a surrogate pair, or bytes that are not UTF-8. Refusing such a
// message would leave our copy of the document wrong, so each is replaced by a character of the same width.
static void replace_bad_characters(char *body, size_t size) {
  Str text = {body, size};
  for (size_t i = 0; i < size;) {
    unsigned half = escaped_unit(text, i) & 0xfc00;
    if (half == 0xd800 && (escaped_unit(text, i + 6) & 0xfc00) == 0xdc00) {
      i += 12;
    } else if (half == 0xd800 || half == 0xdc00) {
      memcpy(body + i + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
      i += 6;
    } else if (body[i] == '\\') {
      i += 2;
    } else {
      size_t start = i;
      if (utf8_next(text, &i) == UTF8_REPLACEMENT && i == start + 1)
        body[start] = '?';
    }
  }
}

static Frame parse_body(char *body, size_t size) {
  const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
  json_error_t error;
  Frame frame = {FRAME_MESSAGE, json_loadb(body, size, flags, &error)};
  if (!frame.message) {
    replace_bad_characters(body, size);
    frame.message = json_loadb(body, size, flags, &error);
  }
  if (!frame.message) {
    frame.kind = FRAME_MALFORMED;
    snprintf(frame.error, sizeof frame.error, "the message is not JSON: %s", error.text);
  }
  return frame;
}

static Frame failure(FrameKind kind, const char *error) {
  Frame frame = {kind};
  snprintf(frame.error, sizeof frame.error, "%s", error);
  return frame;
}

static Str unread(const FrameReader *reader) {
  return str_slice(buffer_str(&reader->bytes), reader->consumed, reader->bytes.length);
}

static void skip_to_header(FrameReader *reader) {
  size_t discarded = (size_t)MIN_OF(reader->discarding, (uint64_t)unread(reader).length);
  reader->consumed += discarded;
  reader->discarding -= discarded;
  while (reader->is_lost && unread(reader).length >= LENGTH_FIELD_SIZE) {
    reader->is_lost = !starts_with_length_field(unread(reader));
    reader->consumed += reader->is_lost;
  }
  // Some clients end a body with a newline that they do not count.
  while (unread(reader).length > 0 && isspace((unsigned char)unread(reader).data[0]))
    reader->consumed++;
}

void frames_feed(FrameReader *reader, Str bytes) {
  if (reader->consumed > 0) {
    Buffer rest = {0};
    buffer_append(&rest, unread(reader));
    buffer_free(&reader->bytes);
    reader->bytes = rest;
    reader->consumed = 0;
  }
  buffer_append(&reader->bytes, bytes);
}

Frame frames_next(FrameReader *reader) {
  skip_to_header(reader);
  if (reader->is_lost)
    return (Frame){FRAME_INCOMPLETE};
  Header header = parse_header(unread(reader));
  if (header.error) {
    reader->consumed++;
    reader->is_lost = true;
    return failure(FRAME_MALFORMED, header.error);
  }
  if (header.body_size > FRAME_BODY_LIMIT) {
    reader->consumed += header.size;
    reader->discarding = header.body_size;
    return failure(FRAME_OVERSIZED, "the message is larger than 64 MiB");
  }
  if (header.size == 0 || unread(reader).length < header.size + header.body_size)
    return (Frame){FRAME_INCOMPLETE};
  char *body = reader->bytes.data + reader->consumed + header.size;
  reader->consumed += header.size + (size_t)header.body_size;
  return parse_body(body, (size_t)header.body_size);
}

void frames_free(FrameReader *reader) {
  buffer_free(&reader->bytes);
}

void frame_encode(const json_t *message, Buffer *out) {
  char *body = json_dumps(message, JSON_COMPACT);
  if (!body)
    return;
  buffer_format(out, "Content-Length: %zu\r\n\r\n", strlen(body));
  buffer_add(out, body);
  free(body);
}
