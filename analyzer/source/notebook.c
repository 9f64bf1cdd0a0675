#include "source/notebook.h"

#include <strings.h>

typedef struct {
  JsonCursor cursor;
  NotebookLayout layout;
  uint32_t cell_count;
  bool has_cells;
} Reader;

// "python3" and "pyspark" are Python too, and so is a notebook that does not say.
static bool names_python(Str language) {
  return language.length == 0 || (language.length > 3 && (strncasecmp(language.data, "py", 2) == 0 ||
                                                          strncasecmp(language.data, "ipy", 3) == 0));
}

// The string at `section`.`field` of the object at `cursor`, or an empty one.
static Str nested_string(JsonCursor cursor, const char *section, const char *field) {
  if (!json_cursor_enter(&cursor, '{'))
    return (Str){0};
  for (Str key; json_cursor_member(&cursor, &key); json_cursor_skip(&cursor))
    if (str_is(key, section))
      return field ? nested_string(cursor, field, NULL) : json_cursor_string(&cursor);
  return (Str){0};
}

static void read_cell(Reader *reader) {
  JsonCursor *cursor = &reader->cursor;
  SavedCell cell = {.number = ++reader->cell_count, .is_python = true};
  bool is_code = false;
  if (!json_cursor_enter(cursor, '{'))
    return;
  for (Str key; json_cursor_member(cursor, &key); json_cursor_skip(cursor)) {
    JsonCursor value = *cursor;
    if (str_is(key, "cell_type")) {
      is_code = str_is(json_cursor_string(&value), "code");
    } else if (str_is(key, "source") || str_is(key, "input")) {
      cell.code = value;
      json_cursor_skip(&value);
      cell.saved_size = (size_t)(value.next - cell.code.next);
      cell.is_version_3 = str_is(key, "input");
    } else if (str_is(key, "language")) {
      cell.is_python &= names_python(json_cursor_string(&value));
    } else if (str_is(key, "metadata")) {
      cell.is_python &= names_python(nested_string(value, "vscode", "languageId"));
    }
  }
  if (is_code)
    array_push(&reader->layout.cells, cell);
}

static void read_cells(Reader *reader) {
  if (!json_cursor_enter(&reader->cursor, '['))
    return;
  reader->has_cells = true;
  while (json_cursor_item(&reader->cursor))
    read_cell(reader);
}

static void read_worksheets(Reader *reader) {
  JsonCursor *cursor = &reader->cursor;
  if (!json_cursor_enter(cursor, '['))
    return;
  reader->has_cells = true;
  while (json_cursor_item(cursor))
    if (json_cursor_enter(cursor, '{'))
      for (Str key; json_cursor_member(cursor, &key);)
        str_is(key, "cells") ? read_cells(reader) : json_cursor_skip(cursor);
}

// Returns whether the kernel runs Python.
static bool read_notebook(Reader *reader) {
  JsonCursor *cursor = &reader->cursor;
  Str language = {0};
  if (!json_cursor_enter(cursor, '{'))
    return false;
  for (Str key; json_cursor_member(cursor, &key);) {
    if (str_is(key, "metadata")) {
      language = nested_string(*cursor, "language_info", "name");
      language = language.length ? language : nested_string(*cursor, "kernelspec", "language");
    }
    if (str_is(key, "cells"))
      read_cells(reader);
    else if (str_is(key, "worksheets"))
      read_worksheets(reader);
    else
      json_cursor_skip(cursor);
  }
  return names_python(language);
}

NotebookLayout notebook_layout(Str bytes) {
  // Editors make a new notebook as an empty file.
  if (str_trim(bytes).length == 0)
    return (NotebookLayout){0};
  Reader reader = {.cursor = json_cursor_start(bytes)};
  bool runs_python = read_notebook(&reader);
  array_each(cell, &reader.layout.cells)
    cell->is_python &= runs_python;
  json_cursor_peek(&reader.cursor);
  if (reader.cursor.failed || reader.cursor.next < reader.cursor.end) {
    reader.layout.error = "the notebook is not valid JSON";
    reader.layout.error_line = reader.cursor.line;
  } else if (!reader.has_cells) {
    reader.layout.error = "the file is JSON but not a notebook: it has no `cells`";
  }
  if (reader.layout.error)
    array_free(&reader.layout.cells);
  return reader.layout;
}

typedef struct {
  const SavedCell *cell;
  Buffer *text;
  CellOrigins origins;
  bool in_line; // the last line has begun and has no newline yet
} CellDecoder;

// Records where the text from `from` on is saved. It holds at most one newline, as its last byte.
static void note_origin(CellDecoder *decoder, size_t from, const char *saved_at, uint32_t line) {
  if (decoder->origins.lines && !decoder->in_line)
    array_push(decoder->origins.lines, line);
  decoder->in_line = decoder->text->data[decoder->text->length - 1] != '\n';
  for (size_t i = 0; decoder->origins.offsets && from + i < decoder->text->length; i++)
    array_push(decoder->origins.offsets, (uint32_t)((size_t)(saved_at - decoder->cell->code.next) + i));
}

static void end_line(CellDecoder *decoder, const char *saved_at, uint32_t line) {
  buffer_add_byte(decoder->text, '\n');
  note_origin(decoder, decoder->text->length - 1, saved_at, line);
}

void notebook_cell_text(const SavedCell *cell, Buffer *text, CellOrigins origins) {
  CellDecoder decoder = {cell, text, origins};
  JsonCursor cursor = cell->code;
  bool is_list = json_cursor_peek(&cursor) == '[' && json_cursor_enter(&cursor, '[');
  bool adds_newlines = false;
  const char *end = NULL;
  uint32_t line = MAX_OF(cursor.line, 1);
  for (size_t count = 0; is_list ? json_cursor_item(&cursor) : count == 0; count++) {
    Str escaped = json_cursor_string(&cursor);
    if (!escaped.data)
      continue;
    // Version 3 may save the lines without their ends.
    if (count == 1)
      adds_newlines = cell->is_version_3 && end && (decoder.in_line || end[-1] == '"');
    if (adds_newlines)
      end_line(&decoder, end, line);
    line = cursor.line;
    while (escaped.length) {
      size_t from = text->length;
      const char *saved_at = escaped.data;
      escaped = json_unescape_some(escaped, text);
      note_origin(&decoder, from, saved_at, line);
    }
    end = escaped.data;
  }
  end = end ? end : cell->code.next;
  if (decoder.in_line)
    end_line(&decoder, end, line);
  if (origins.offsets)
    array_push(origins.offsets, (uint32_t)(end - cell->code.next));
}
