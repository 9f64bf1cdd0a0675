// A file as the analysis sees it: UTF-8 Python text with LF line ends, whatever was on the disk.
// A notebook's code cells are joined in order, each ending in a newline. Every offset counts bytes of `text`.
#pragma once
#include "base/array.h"
#include "base/str.h"

typedef struct {
  uint32_t number;     // among all cells, from 1
  uint32_t start, end; // in Source.text
} NotebookCell;

typedef struct SourceDetails SourceDetails;

typedef struct Source {
  char *path; // absolute
  // NUL-terminated. IPython's own syntax is already replaced, byte for byte, by harmless Python.
  Str text;
  bool is_notebook;
  Array(NotebookCell) cells; // the Python cells
  char *error;               // why the file cannot be read; `text` is then empty
  uint32_t error_line;       // 0 when the error has no place
  SourceDetails *details;
} Source;

typedef struct {
  uint32_t cell;      // 0 outside notebooks
  uint32_t line;      // from 1, within the cell
  uint32_t column;    // from 1, in characters
  uint32_t file_line; // from 1, in the file as saved: differs from `line` only in a notebook
} Position;

typedef struct {
  uint32_t start, end;
  const char *replacement; // UTF-8 with LF line ends
} Edit;

// An edit of the file's own bytes: in its encoding, or in a notebook's JSON.
typedef struct {
  size_t start, end;
  Str replacement;
} SavedEdit;
typedef Array(SavedEdit) SavedEdits;

// An editor's notebook cell.
typedef struct {
  uint32_t number;
  Str text;
} CellText;

// These never return NULL: a failure is in `error`. A path ending in .ipynb, in any case, is a notebook.
Source *source_read(const char *path);
Source *source_from_bytes(const char *path, Str bytes);
// Text that an editor has already decoded: a coding line means nothing.
Source *source_from_text(const char *path, Str text);
Source *source_from_cells(const char *path, const CellText *cells, size_t count);
void source_delete(Source *source);

// Both are safe to call from several threads.
Position source_position(const Source *source, uint32_t offset);
// The line that holds `offset` as the user wrote it, without its line end. `line_start` may be NULL.
Str source_line_at(const Source *source, uint32_t offset, uint32_t *line_start);

// Appends to `edited` the file's bytes with `edits` (sorted, not overlapping) applied, in the file's own
// encoding and line ends, and with every other byte kept. `original` is what the file holds now.
// Returns NULL, or a static text that says why not, such as that it no longer is what `source` was read from.
const char *source_apply_edits(const Source *source, Str original, const Edit *edits, size_t count,
                               Buffer *edited);
// The changes that this would make to `original`. Fails in the same way.
const char *source_translate_edits(const Source *source, Str original, const Edit *edits, size_t count,
                                   Arena *arena, SavedEdits *translated);
