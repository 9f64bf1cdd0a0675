#include "source/notebook_outputs.h"

#include "source/notebook.h"

typedef struct {
  void (*visit)(void *context, const NotebookOutput *output);
  void *context;
  uint32_t cell;
  Buffer text;
} Reader;

static void read_piece(Reader *reader, JsonCursor *cursor) {
  buffer_clear(&reader->text);
  for (Str escaped = json_cursor_string(cursor); escaped.length;)
    escaped = json_unescape_some(escaped, &reader->text);
  if (!reader->text.length)
    return;
  if (!str_ends_with(buffer_str(&reader->text), "\n"))
    buffer_add_byte(&reader->text, '\n');
  reader->visit(reader->context, &(NotebookOutput){reader->cell, cursor->line, buffer_str(&reader->text)});
}

static void read_pieces(Reader *reader, JsonCursor cursor) {
  if (json_cursor_peek(&cursor) == '"')
    read_piece(reader, &cursor);
  else if (json_cursor_enter(&cursor, '['))
    while (json_cursor_item(&cursor))
      read_piece(reader, &cursor);
}

static void read_output(Reader *reader, JsonCursor *cursor) {
  if (!json_cursor_enter(cursor, '{'))
    return;
  JsonCursor text = {0}, type = {0};
  for (Str key; json_cursor_member(cursor, &key); json_cursor_skip(cursor)) {
    if (str_is(key, "traceback"))
      read_pieces(reader, *cursor);
    else if (str_is(key, "text"))
      text = *cursor;
    else if (str_is(key, "output_type"))
      type = *cursor;
  }
  if (str_is(json_cursor_string(&type), "stream"))
    read_pieces(reader, text);
}

const char *notebook_read_outputs(Str bytes, void (*visit)(void *context, const NotebookOutput *output),
                                  void *context) {
  Reader reader = {visit, context};
  NotebookLayout layout = notebook_layout(bytes);
  array_each(cell, &layout.cells) {
    reader.cell = cell->number;
    if (json_cursor_enter(&cell->outputs, '['))
      while (json_cursor_item(&cell->outputs))
        read_output(&reader, &cell->outputs);
  }
  buffer_free(&reader.text);
  array_free(&layout.cells);
  return layout.error;
}
