// Any bytes as a Python file, a notebook and an editor's cell: decoding, positions, edits and saved outputs.
#include "base/utf8.h"
#include "source/source.h"

static void require(bool condition) {
  if (!condition)
    abort();
}

static void check_text(const Source *source) {
  Str text = source->text;
  require(strlen(text.data) == text.length && utf8_valid_length(text) == text.length);
  require(!strchr(text.data, '\r') && (!source->error || text.length == 0));
  array_each(cell, &source->cells)
    require(cell->start == cell->end || text.data[cell->end - 1] == '\n');
  for (uint32_t offset = 0; offset <= text.length; offset += 1 + offset / 4) {
    uint32_t line_start;
    Str line = source_line_at(source, offset, &line_start);
    Position position = source_position(source, offset);
    require(line_start <= offset && offset <= line_start + line.length);
    require(position.line >= 1 && position.file_line >= 1 && position.column <= line.length + 1);
  }
}

static void check_edits(const Source *source, Str bytes) {
  Buffer edited = {0};
  if (!source_apply_edits(source, bytes, NULL, 0, &edited))
    require(str_equal(buffer_str(&edited), bytes));
  uint32_t length = (uint32_t)source->text.length;
  Edit edits[] = {{length / 3, length / 2, "f(\"\\é\",\n\t1)"}, {length / 2, length - length / 4, ""}};
  source_apply_edits(source, bytes, edits, COUNT_OF(edits), &edited);
  buffer_free(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str bytes = {(const char *)data, size};
  Source *sources[] = {source_from_bytes("/a.py", bytes), source_from_text("/a.py", bytes),
                       source_from_bytes("/a.ipynb", bytes),
                       source_from_cells("/a.ipynb", &(CellText){1, bytes}, 1)};
  for (size_t i = 0; i < COUNT_OF(sources); i++) {
    check_text(sources[i]);
    check_edits(sources[i], bytes);
    source_delete(sources[i]);
  }
  return 0;
}
