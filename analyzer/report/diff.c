// Fixes are small and local, so after a difference the nearest line that both sides share is a good place to
// go on from. That takes linear time, though the diff is not always the shortest.
#include "report/diff.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"
#include "report/comments.h"
#include "report/style.h"

enum { CONTEXT = 3 };

typedef Array(Str) Lines;

typedef struct {
  char mark; // ' ', '-' or '+'
  Str line;
  uint32_t old_index, new_index;
} Row;
typedef Array(Row) Rows;

static Lines split_lines(Str text, Arena *arena) {
  Lines lines = {0};
  for (size_t start = 0, end; start < text.length; start = end) {
    end = line_end_from(text, start);
    end += end < text.length;
    array_push_in(arena, &lines, str_slice(text, start, end));
  }
  return lines;
}

// Notes line `index` as seen, and returns the equal line that the other side has seen, or NULL.
static const Str *meet(const Lines *lines, uint32_t index, Map *seen, const Map *seen_by_other) {
  if (index >= lines->count)
    return NULL;
  const Str *line = &lines->items[index];
  uint64_t hash = hash_text(*line);
  if (!map_get(seen, hash))
    map_put(seen, hash, line);
  const Str *other = map_get(seen_by_other, hash);
  return other && str_equal(*line, *other) ? other : NULL;
}

// Moves both indexes to the nearest pair of equal lines, or past the ends.
static void find_shared(const Lines *old, const Lines *new, uint32_t *old_index, uint32_t *new_index) {
  Map seen_old = {0}, seen_new = {0};
  uint32_t i = *old_index, j = *new_index;
  for (const Str *match; i < old->count || j < new->count; i++, j++) {
    if ((match = meet(old, i, &seen_old, &seen_new))) {
      j = (uint32_t)(match - new->items);
      break;
    }
    if ((match = meet(new, j, &seen_new, &seen_old))) {
      i = (uint32_t)(match - old->items);
      break;
    }
  }
  *old_index = i;
  *new_index = j;
  map_free(&seen_old);
  map_free(&seen_new);
}

static Rows compare(const Lines *old, const Lines *new, Arena *arena) {
  Rows rows = {0};
  for (uint32_t i = 0, j = 0; i < old->count || j < new->count;) {
    if (i < old->count && j < new->count &&str_equal(old->items[i], new->items[j])) {
      array_push_in(arena, &rows, (Row){' ', old->items[i], i, j});
      i++;
      j++;
      continue;
    }
    uint32_t old_end = i, new_end = j;
    find_shared(old, new, &old_end, &new_end);
    for (; i < old_end && i < old->count; i++)
      array_push_in(arena, &rows, (Row){'-', old->items[i], i, j});
    for (; j < new_end && j < new->count; j++)
      array_push_in(arena, &rows, (Row){'+', new->items[j], i, j});
  }
  return rows;
}

static void add_row(Buffer *out, const Row *row, bool color, bool for_terminal) {
  bool is_ended = str_ends_with(row->line, "\n");
  Str line = str_slice(row->line, 0, row->line.length - is_ended);
  color &= row->mark != ' ';
  buffer_format(out, "%s%c", style_code(color, row->mark == '+' ? STYLE_ADDED : STYLE_REMOVED), row->mark);
  if (for_terminal) {
    line.length -= str_ends_with(line, "\r");
    for (; str_starts_with(line, "\t"); line = str_slice(line, 1, line.length))
      buffer_add_byte(out, '\t');
    style_add_safe(out, line);
  } else {
    buffer_append(out, line);
  }
  buffer_format(out, "%s\n%s", style_code(color, STYLE_PLAIN),
                is_ended ? "" : "\\ No newline at end of file\n");
}

static void add_hunk(Buffer *out, const Row *first, const Row *end, bool color, bool for_terminal) {
  uint32_t old_count = 0, new_count = 0;
  for (const Row *row = first; row < end; row++) {
    old_count += row->mark != '+';
    new_count += row->mark != '-';
  }
  buffer_format(out, "%s@@ -%u,%u +%u,%u @@%s\n", style_code(color, STYLE_NOTE),
                first->old_index + !!old_count, old_count, first->new_index + !!new_count, new_count,
                style_code(color, STYLE_PLAIN));
  for (const Row *row = first; row < end; row++)
    add_row(out, row, color, for_terminal);
}

// An unusual name is quoted as git quotes it.
static void add_name(Buffer *out, const char *label, const char *side, const char *path, bool color) {
  Buffer name = {0};
  for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
    buffer_format(&name, *byte < ' ' || strchr("\"\\\177", *byte) ? "\\%03o" : "%c", *byte);
  const char *quote = name.length != strlen(path) ? "\"" : "";
  buffer_format(out, "%s%s %s%s%s%s%s%s\n", style_code(color, STYLE_BOLD), label, quote, side, name.data,
                quote, style_code(color, STYLE_PLAIN), strchr(path, ' ') ? "\t" : "");
  buffer_free(&name);
}

void diff_add(Buffer *out, const char *path, Str before, Str after, bool color, bool for_terminal) {
  if (str_equal(before, after))
    return;
  Arena arena = {0};
  Lines old = split_lines(before, &arena), new = split_lines(after, &arena);
  Rows rows = compare(&old, &new, &arena);
  add_name(out, "---", "a/", path, color);
  add_name(out, "+++", "b/", path, color);
  for (uint32_t change = 0; change < rows.count; change++) {
    if (rows.items[change].mark == ' ')
      continue;
    uint32_t first = change - MIN_OF(change, (uint32_t)CONTEXT);
    for (uint32_t next = change + 1; next < rows.count && next <= change + 2 * CONTEXT + 1; next++)
      if (rows.items[next].mark != ' ')
        change = next;
    add_hunk(out, rows.items + first, rows.items + MIN_OF(change + CONTEXT + 1, rows.count), color,
             for_terminal);
  }
  arena_free(&arena);
}
