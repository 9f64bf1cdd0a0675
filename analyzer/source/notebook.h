// The layout of a notebook file, nbformat 3 or 4: where its cells are, and what they hold.
#pragma once
#include "source/json_cursor.h"

typedef struct {
  uint32_t number; // among all cells, from 1
  bool is_python;
  bool is_version_3;
  JsonCursor code;   // at the value; zero when missing
  size_t saved_size; // of the code, as JSON
} SavedCell;

typedef struct {
  Array(SavedCell) cells; // the code cells
  const char *error;
  uint32_t error_line;
} NotebookLayout;

// Free `cells` afterwards.
NotebookLayout notebook_layout(Str bytes);

// Where a cell's text comes from. Each list is optional.
typedef struct {
  OffsetList *lines;   // for each line, the line of the file
  OffsetList *offsets; // for each byte and for the end, the distance from the cell's `code`
} CellOrigins;

// Appends the cell's code, ending in a newline.
void notebook_cell_text(const SavedCell *cell, Buffer *text, CellOrigins origins);
