// What the files of source/ share about a Source. Nothing outside the folder includes this.
#pragma once
#include "source/source.h"

enum { MOST_CODE_BYTES = 32 << 20, MOST_NOTEBOOK_BYTES = 512 << 20 };

typedef Array(uint32_t) OffsetList;

struct SourceDetails {
  Buffer written;        // the decoded text as the user wrote it
  Buffer masked;         // of a notebook: the same without IPython's syntax
  OffsetList file_lines; // of a notebook file: where each line of the text is saved
  bool from_editor;
  OffsetList *_Atomic line_starts; // made on first use
};

// Only the first error is kept.
void source_fail(Source *source, uint32_t line, const char *format, ...) PRINTF_LIKE(3);
