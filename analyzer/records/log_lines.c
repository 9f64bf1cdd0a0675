#include "records/log_lines.h"

enum { HEAD_SIZE = 4096, ESCAPE = 0x1b, BELL = 0x07 };
enum { ESCAPE_NONE, ESCAPE_STARTED, ESCAPE_SEQUENCE, ESCAPE_STRING };

static void deliver(LogLines *lines, bool continues) {
  LogLine line = {{lines->text, lines->length}, lines->number, lines->notebook.cell, continues};
  if (str_starts_with(line.text, "\xef\xbb\xbf"))
    line.text = str_slice(line.text, 3, line.text.length);
  bool is_used = !line.text.length || lines->on_line(lines->context, &line);
  lines->length = continues && !is_used ? LOG_OVERLAP : 0;
  if (lines->length)
    memmove(lines->text, lines->text + LOG_PIECE - LOG_OVERLAP, LOG_OVERLAP);
}

// For a printable byte inside an escape, as ECMA-48 defines them.
static uint8_t escape_after(uint8_t state, uint8_t byte) {
  if (state == ESCAPE_STARTED && byte == '[')
    return ESCAPE_SEQUENCE;
  if (state == ESCAPE_STARTED && byte == ']')
    return ESCAPE_STRING;
  if (state == ESCAPE_STARTED)
    return byte < 0x30 ? state : ESCAPE_NONE;
  return state == ESCAPE_SEQUENCE && byte >= 0x40 ? ESCAPE_NONE : state;
}

static void take_control(LogLines *lines, uint8_t byte) {
  if (byte == '\n' || byte == '\r') {
    if (lines->length)
      deliver(lines, false);
    lines->line_feeds += byte == '\n';
    lines->escape = ESCAPE_NONE;
  } else if (byte == ESCAPE || byte == BELL) {
    lines->escape = byte == ESCAPE ? ESCAPE_STARTED : ESCAPE_NONE;
  }
}

static inline bool is_text(uint8_t byte) {
  return byte >= ' ' || byte == '\t';
}

// Copies the run of text at the start of `bytes`, as far as there is room, and returns its length.
static size_t take_text(LogLines *lines, Str bytes) {
  if (lines->length == LOG_PIECE)
    deliver(lines, true);
  if (!lines->length)
    lines->number = 1 + (lines->is_notebook ? lines->notebook.line_feeds : lines->line_feeds);
  size_t room = MIN_OF(bytes.length, LOG_PIECE - lines->length), length = 0;
  char *to = lines->text + lines->length;
  for (; length < room && is_text((uint8_t)bytes.data[length]); length++)
    to[length] = bytes.data[length];
  lines->length += length;
  return length;
}

static void clean(void *context, Str bytes) {
  LogLines *lines = context;
  for (size_t at = 0; at < bytes.length;) {
    uint8_t byte = (uint8_t)bytes.data[at];
    if (is_text(byte) && lines->escape == ESCAPE_NONE) {
      at += take_text(lines, str_slice(bytes, at, bytes.length));
      continue;
    }
    if (is_text(byte))
      lines->escape = escape_after(lines->escape, byte);
    else
      take_control(lines, byte);
    at++;
  }
}

static Str decode(LogLines *lines, Str bytes) {
  if (!lines->is_utf16)
    return bytes;
  buffer_clear(&lines->decoded);
  utf16_decode(&lines->utf16, bytes, &lines->decoded);
  return buffer_str(&lines->decoded);
}

static void take_decoded(LogLines *lines, Str text) {
  if (lines->is_notebook)
    notebook_outputs_feed(&lines->notebook, text);
  else
    clean(lines, text);
}

static bool starts_notebook(Str text, bool is_named_so) {
  text = str_slice(text, str_starts_with(text, "\xef\xbb\xbf") ? 3 : 0, MIN_OF(text.length, HEAD_SIZE / 4));
  return str_starts_with(str_trim(text), "{") &&
         (is_named_so || str_find(text, "\"cell_type\"") || str_find(text, "\"nbformat\"") ||
          str_find(text, "\"kernelspec\""));
}

static void start(LogLines *lines) {
  lines->has_started = true;
  lines->is_utf16 = utf16_detect(&lines->utf16, buffer_str(&lines->head));
  Str text = decode(lines, buffer_str(&lines->head));
  lines->is_notebook = starts_notebook(text, lines->is_notebook);
  lines->notebook = (NotebookOutputs){clean, lines};
  take_decoded(lines, text);
}

void log_lines_feed(LogLines *lines, Str bytes) {
  if (lines->has_started) {
    take_decoded(lines, decode(lines, bytes));
    return;
  }
  buffer_append(&lines->head, bytes);
  if (lines->head.length >= HEAD_SIZE)
    start(lines);
}

void log_lines_finish(LogLines *lines) {
  if (!lines->has_started)
    start(lines);
  notebook_outputs_finish(&lines->notebook);
  take_control(lines, '\n');
  buffer_free(&lines->head);
  buffer_free(&lines->decoded);
}
