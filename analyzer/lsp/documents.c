#include "lsp/documents.h"

#include "base/utf8.h"
#include "lsp/uri.h"

Document *document_new(const char *uri, const char *path, bool is_notebook) {
  Document *document = memory_zeroed(sizeof *document);
  *document = (Document){memory_copy_text(uri), memory_copy_text(path), is_notebook, .is_stale = true};
  return document;
}

void page_free(Page *page) {
  free(page->uri);
  buffer_free(&page->text.bytes);
}

void document_delete(Document *document) {
  array_each(page, &document->pages)
    page_free(page);
  array_free(&document->pages);
  free(document->uri);
  free(document->path);
  free(document);
}

Source *document_to_source(const Document *document) {
  if (!document->is_notebook)
    return source_from_text(document->path, buffer_str(&document->pages.items[0].text.bytes));
  Array(CellText) cells = {0};
  for (uint32_t i = 0; i < document->pages.count; i++) {
    const Page *page = &document->pages.items[i];
    if (page->is_code && page->is_python)
      array_push(&cells, (CellText){i + 1, buffer_str(&page->text.bytes)});
  }
  Source *source = source_from_cells(document->path, cells.items, cells.count);
  array_free(&cells);
  return source;
}

Document *documents_at_path(const DocumentList *documents, const char *path) {
  array_each(document, documents)
    if (path && strcmp((*document)->path, path) == 0)
      return *document;
  return NULL;
}

Document *documents_at_uri(const DocumentList *documents, const char *uri) {
  array_each(document, documents)
    if (uri && strcmp((*document)->uri, uri) == 0)
      return *document;
  Arena arena = {0};
  Document *document = documents_at_path(documents, uri_to_path(&arena, uri));
  arena_free(&arena);
  return document;
}

Page *document_page(const Document *document, const char *uri) {
  array_each(page, &document->pages)
    if (uri && strcmp(page->uri, uri) == 0)
      return page;
  return NULL;
}

Page *documents_page(const DocumentList *documents, const char *uri, Document **document) {
  array_each(candidate, documents) {
    *document = *candidate;
    Page *page = document_page(*document, uri);
    if (page)
      return page;
  }
  *document = documents_at_uri(documents, uri);
  return *document && !(*document)->is_notebook ? (*document)->pages.items : NULL;
}

static Point point_at(const Source *source, uint32_t offset, const Page *page, Units units) {
  uint32_t line_start = 0;
  Str line = source_line_at(source, offset, &line_start);
  Str before = str_slice(line, 0, MIN_OF(offset - line_start, line.length));
  Point point = {source_position(source, offset).line - 1, units_count(units, before)};
  // A source has no byte order mark, but an editor that sends one counts it.
  if (point.line == 0 && page && str_starts_with(buffer_str(&page->text.bytes), UTF8_BOM) &&
      !str_starts_with(line, UTF8_BOM))
    point.character += units_count(units, str_of(UTF8_BOM));
  return point;
}

// The end of a cell is also the start of the next, so an end is found from the character before it.
static Point end_at(const Source *source, uint32_t offset, const Page *page, Units units) {
  if (source->text.data[offset - 1] == '\n')
    return (Point){source_position(source, offset - 1).line, 0};
  return point_at(source, offset, page, units);
}

Place documents_locate(const DocumentList *documents, Span span, Units units) {
  const Source *source = span.source;
  Position start = source_position(source, span.start);
  Place place = {documents_at_path(documents, source->path)};
  uint32_t page_index = start.cell ? start.cell - 1 : 0;
  if (place.document && page_index < place.document->pages.count)
    place.page = &place.document->pages.items[page_index];
  if (source->is_notebook && !place.page) {
    place.range.start.line = place.range.end.line = MAX_OF(start.file_line, 1) - 1;
    return place;
  }
  array_each(cell, &source->cells)
    if (cell->number == start.cell)
      span.end = MIN_OF(span.end, cell->end);
  place.range.start = point_at(source, span.start, place.page, units);
  place.range.end = span.end > span.start ? end_at(source, span.end, place.page, units) : place.range.start;
  return place;
}

json_t *place_to_location(Place place, const Source *source) {
  Arena arena = {0};
  const char *uri = place.page ? place.page->uri : uri_from_path(&arena, source->path);
  json_t *location = json_pack("{ssso}", "uri", uri, "range", range_to_json(place.range));
  arena_free(&arena);
  return location;
}
