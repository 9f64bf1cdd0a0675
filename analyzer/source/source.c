#include "base/file.h"
#include "base/utf8.h"
#include "source/encoding.h"
#include "source/magics.h"
#include "source/notebook.h"

#include <strings.h>
#include <sys/stat.h>

void source_fail(Source *source, uint32_t line, const char *format, ...) {
  if (source->error)
    return;
  Arena arena = {0};
  va_list arguments;
  va_start(arguments, format);
  source->error = memory_copy_text(arena_vformat(&arena, format, arguments));
  va_end(arguments);
  arena_free(&arena);
  source->error_line = line;
}

static Source *source_new(const char *path) {
  Source *source = memory_zeroed(sizeof(Source));
  source->details = memory_zeroed(sizeof(SourceDetails));
  source->path = memory_copy_text(path);
  const char *extension = strrchr(path, '.');
  source->is_notebook = extension && strcasecmp(extension, ".ipynb") == 0;
  return source;
}

static size_t size_limit(const Source *source) {
  return source->is_notebook ? MOST_NOTEBOOK_BYTES : MOST_CODE_BYTES;
}

static bool fits(Source *source, size_t size, size_t limit) {
  if (size > limit)
    source_fail(source, 0, "the %s is larger than the limit of %zu MiB",
                limit < size_limit(source) ? "notebook's code" : "file", limit >> 20);
  return size <= limit;
}

static Source *finish(Source *source) {
  SourceDetails *details = source->details;
  if (source->error) {
    buffer_free(&details->written);
    array_free(&details->file_lines);
    array_free(&source->cells);
  }
  source->text = buffer_str(&details->written);
  if (source->cells.count) {
    buffer_append(&details->masked, source->text);
    array_each(cell, &source->cells)
      magics_mask(details->masked.data + cell->start, cell->end - cell->start);
    source->text = buffer_str(&details->masked);
  }
  return source;
}

// Makes a cell of the text from `start` on.
static void add_cell(Source *source, uint32_t number, size_t start) {
  Str written = buffer_str(&source->details->written), text = str_slice(written, start, written.length);
  if (utf8_valid_length(text) < text.length || memchr(text.data, '\0', text.length))
    source_fail(source, 0, "cell %u is not valid UTF-8 text", number);
  else if (fits(source, written.length, MOST_CODE_BYTES))
    array_push(&source->cells, (NotebookCell){number, (uint32_t)start, (uint32_t)written.length});
}

static void read_notebook(Source *source, Str bytes) {
  SourceDetails *details = source->details;
  NotebookLayout layout = notebook_layout(bytes);
  if (layout.error)
    source_fail(source, layout.error_line, "%s", layout.error);
  array_each(cell, &layout.cells) {
    size_t start = details->written.length;
    if (!cell->is_python || source->error || !fits(source, start + cell->saved_size, MOST_CODE_BYTES))
      continue;
    notebook_cell_text(cell, &details->written, (CellOrigins){.lines = &details->file_lines});
    add_cell(source, cell->number, start);
  }
  array_free(&layout.cells);
}

Source *source_read(const char *path) {
  Source *source = source_new(path);
  Buffer bytes = {0};
  const char *error = file_read(path, size_limit(source), &bytes);
  if (error) {
    struct stat status;
    if (stat(path, &status) == 0)
      fits(source, (size_t)status.st_size, size_limit(source));
    source_fail(source, 0, "%s", error);
  } else if (source->is_notebook) {
    read_notebook(source, buffer_str(&bytes));
  } else {
    source->details->written = bytes;
    bytes = (Buffer){0};
    encoding_decode(source);
  }
  buffer_free(&bytes);
  return finish(source);
}

static Source *from_memory(const char *path, Str bytes, bool from_editor) {
  Source *source = source_new(path);
  source->details->from_editor = from_editor;
  if (!fits(source, bytes.length, size_limit(source)))
    return finish(source);
  if (source->is_notebook) {
    read_notebook(source, bytes);
  } else {
    buffer_append(&source->details->written, bytes);
    encoding_decode(source);
  }
  return finish(source);
}

Source *source_from_bytes(const char *path, Str bytes) {
  return from_memory(path, bytes, false);
}

Source *source_from_text(const char *path, Str text) {
  return from_memory(path, text, true);
}

Source *source_from_cells(const char *path, const CellText *cells, size_t count) {
  Source *source = source_new(path);
  source->is_notebook = source->details->from_editor = true;
  Buffer *written = &source->details->written;
  for (size_t i = 0; i < count && !source->error; i++) {
    size_t start = written->length;
    buffer_append(written, cells[i].text);
    encoding_unify_line_ends(written, start);
    if (written->length == start || written->data[written->length - 1] != '\n')
      buffer_add_byte(written, '\n');
    add_cell(source, cells[i].number, start);
  }
  return finish(source);
}

void source_delete(Source *source) {
  if (!source)
    return;
  SourceDetails *details = source->details;
  OffsetList *line_starts = details->line_starts;
  if (line_starts)
    array_free(line_starts);
  free(line_starts);
  buffer_free(&details->written);
  buffer_free(&details->masked);
  array_free(&details->file_lines);
  free(details);
  array_free(&source->cells);
  free(source->error);
  free(source->path);
  free(source);
}
