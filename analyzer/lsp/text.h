// An editor's text and places in it. The protocol counts lines from 0, ends them at LF, CRLF or CR, and
// measures a column in the units that both sides agreed on.
#pragma once
#include "base/str.h"

#include <jansson.h>
#include <stdint.h>

typedef enum { UNITS_UTF16, UNITS_UTF8, UNITS_UTF32 } Units;

typedef struct {
  uint32_t line, character;
} Point;

typedef struct {
  Point start, end;
} Range;

// `EditorText text = {0}` is empty.
typedef struct {
  Buffer bytes; // UTF-8, with the editor's own line ends
  // The last line that was looked up. Edits come close together, so most look-ups walk only a few lines.
  uint32_t known_line;
  size_t known_line_start;
} EditorText;

uint32_t units_count(Units units, Str text);

void text_set(EditorText *text, Str contents);
// A point past the end of its line, or of the text, means that end.
void text_replace(EditorText *text, Range range, Units units, Str replacement);
// That of the first line, or "\n".
const char *text_line_end(const EditorText *text);

// These two return false when the JSON has another shape.
bool point_from_json(const json_t *json, Point *point);
bool range_from_json(const json_t *json, Range *range);
json_t *range_to_json(Range range);
int point_compare(Point a, Point b);
// Touching counts: a cursor at the end of a word is on that word.
bool ranges_meet(Range a, Range b);
