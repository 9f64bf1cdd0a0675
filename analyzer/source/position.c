// From offsets to lines and columns. Most files never need either, so the table of lines is made on demand.
#include "source/details.h"

#include <stdatomic.h>

static const OffsetList *line_starts(const Source *source) {
  OffsetList *known = atomic_load(&source->details->line_starts);
  if (known)
    return known;
  OffsetList *starts = memory_zeroed(sizeof(OffsetList));
  const char *text = source->text.data;
  array_push(starts, 0);
  for (const char *newline = text; (newline = strchr(newline, '\n')); newline++)
    array_push(starts, (uint32_t)(newline + 1 - text));
  if (atomic_compare_exchange_strong(&source->details->line_starts, &known, starts))
    return starts;
  array_free(starts);
  free(starts);
  return known;
}

// From 0.
static uint32_t line_index(const OffsetList *starts, uint32_t offset) {
  uint32_t low = 0, high = starts->count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(starts->items[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

static const NotebookCell *cell_at(const Source *source, uint32_t offset) {
  uint32_t low = 0, high = source->cells.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(source->cells.items[middle].start <= offset ? &low : &high) = middle;
  }
  return high ? &source->cells.items[low] : NULL;
}

Position source_position(const Source *source, uint32_t offset) {
  offset = MIN_OF(offset, (uint32_t)source->text.length);
  const OffsetList *starts = line_starts(source), *file_lines = &source->details->file_lines;
  uint32_t index = line_index(starts, offset);
  Position position = {.line = index + 1, .column = 1};
  for (uint32_t i = starts->items[index]; i < offset; i++)
    position.column += (source->details->written.data[i] & 0xc0) != 0x80;
  const NotebookCell *cell = cell_at(source, offset);
  if (cell) {
    position.cell = cell->number;
    position.line -= line_index(starts, cell->start);
  }
  position.file_line =
      file_lines->count ? file_lines->items[MIN_OF(index, file_lines->count - 1)] : position.line;
  return position;
}

Str source_line_at(const Source *source, uint32_t offset, uint32_t *line_start) {
  const OffsetList *starts = line_starts(source);
  uint32_t index = line_index(starts, offset), start = starts->items[index];
  if (line_start)
    *line_start = start;
  size_t end = index + 1 < starts->count ? starts->items[index + 1] - 1 : source->text.length;
  return str_slice(buffer_str(&source->details->written), start, end);
}
