// Edits are spliced into the saved bytes, which are never re-encoded as a whole. The result is then read
// back, and refused unless it is exactly the edited text.
#include "source/encoding.h"
#include "source/notebook.h"

typedef struct {
  Str original;
  Arena *arena;
  SavedEdits *edits;
} Translation;

static void add_saved_edit(Translation *translation, size_t start, size_t end, const Buffer *replacement) {
  Str bytes = {arena_text(translation->arena, buffer_str(replacement).data, replacement->length),
               replacement->length};
  start = MAX_OF(start, translation->edits->count ? array_last(translation->edits).end : 0);
  array_push_in(translation->arena, translation->edits, (SavedEdit){start, MAX_OF(start, end), bytes});
}

static void splice(Str original, const SavedEdits *edits, Buffer *edited) {
  size_t copied = 0;
  array_each(edit, edits) {
    buffer_append(edited, str_slice(original, copied, edit->start));
    buffer_append(edited, edit->replacement);
    copied = edit->end;
  }
  buffer_append(edited, str_slice(original, copied, original.length));
}

// A place in a Python file, moved forward through its three forms.
typedef struct {
  Str original, decoded; // `decoded` is UTF-8 that still has the file's line ends
  iconv_t decoder;       // NULL for UTF-8
  size_t in_original, in_decoded, in_text;
} Place;

static size_t move_to(Place *place, uint32_t offset) {
  size_t from = place->in_decoded;
  for (; place->in_text < offset; place->in_text++)
    place->in_decoded +=
        str_starts_with(str_slice(place->decoded, place->in_decoded, place->decoded.length), "\r\n") ? 2 : 1;
  Str rest = str_slice(place->original, place->in_original, place->original.length);
  size_t length = place->in_decoded - from;
  return place->in_original += place->decoder ? encoding_advance(place->decoder, rest, length) : length;
}

// The style of the nearest line end, so that a file with mixed ones stays as it is around the edit.
static const char *line_end_near(Str text, size_t offset) {
  while (offset && (offset >= text.length || (text.data[offset] != '\n' && text.data[offset] != '\r')))
    offset--;
  while (offset < text.length && text.data[offset] != '\n' && text.data[offset] != '\r')
    offset++;
  if (offset == text.length)
    return "\n";
  if (text.data[offset] == '\n')
    return offset && text.data[offset - 1] == '\r' ? "\r\n" : "\n";
  return offset + 1 < text.length && text.data[offset + 1] == '\n' ? "\r\n" : "\r";
}

static void add_with_line_ends(Buffer *buffer, const char *text, const Place *place) {
  const char *line_end = strchr(text, '\n') ? line_end_near(place->decoded, place->in_decoded) : NULL;
  for (; *text; text++)
    *text == '\n' ? buffer_add(buffer, line_end) : buffer_add_byte(buffer, *text);
}

static void translate_in_script(Translation *translation, bool is_decoded, const Edit *edits, size_t count) {
  Str original = translation->original;
  Encoding encoding = encoding_detect(original);
  Place place = {original, original, .in_original = encoding.mark_length, .in_decoded = encoding.mark_length};
  Buffer decoded = {0}, replacement = {0}, encoded = {0};
  if (encoding.name[0] && !is_decoded) {
    encoding_convert(encoding.name, "UTF-8", original, &decoded);
    place.decoded = buffer_str(&decoded);
    place.decoder = iconv_open("UTF-8", encoding.name);
  }
  for (const Edit *edit = edits; edit < edits + count; edit++) {
    size_t start = move_to(&place, edit->start), end = move_to(&place, edit->end);
    buffer_clear(&replacement);
    buffer_clear(&encoded);
    add_with_line_ends(&replacement, edit->replacement, &place);
    if (place.decoder)
      encoding_convert("UTF-8", encoding.name, buffer_str(&replacement), &encoded);
    add_saved_edit(translation, start, end, place.decoder ? &encoded : &replacement);
  }
  if (place.decoder)
    iconv_close(place.decoder);
  buffer_free(&encoded);
  buffer_free(&replacement);
  buffer_free(&decoded);
}

// In a list of lines, a new line becomes a new item, laid out like the first.
static void add_escaped(Buffer *buffer, const char *text, const SavedCell *cell) {
  const char *list = cell->code.next;
  bool splits = *list == '[' && !cell->is_version_3;
  for (; *text; text++) {
    if (*text == '\n' && splits)
      buffer_format(buffer, "\\n\",%.*s\"", (int)strspn(list + 1, " \t\r\n"), list + 1);
    else if (*text == '\n' || *text == '\t')
      buffer_add(buffer, *text == '\n' ? "\\n" : "\\t");
    else if (*text == '"' || *text == '\\')
      buffer_format(buffer, "\\%c", *text);
    else if ((unsigned char)*text < ' ')
      buffer_format(buffer, "\\u%04x", *text);
    else
      buffer_add_byte(buffer, *text);
  }
}

// Translates the edits that lie in `cell`, and returns the first one after it.
static const Edit *translate_in_cell(Translation *translation, const SavedCell *saved,
                                     const NotebookCell *cell, const Edit *edit, const Edit *end) {
  Buffer text = {0};
  OffsetList offsets = {0};
  notebook_cell_text(saved, &text, (CellOrigins){.offsets = &offsets});
  size_t base = (size_t)(saved->code.next - translation->original.data);
  for (; edit < end && edit->start >= cell->start && edit->start < cell->end && edit->end <= cell->end;
       edit++) {
    buffer_clear(&text);
    add_escaped(&text, edit->replacement, saved);
    add_saved_edit(translation, base + offsets.items[edit->start - cell->start],
                   base + offsets.items[edit->end - cell->start], &text);
  }
  array_free(&offsets);
  buffer_free(&text);
  return edit;
}

static void translate_in_notebook(Translation *translation, const Source *saved_source, const Edit *edits,
                                  size_t count) {
  NotebookLayout layout = notebook_layout(translation->original);
  const NotebookCell *cell = saved_source->cells.items;
  const Edit *edit = edits, *end = edits + count;
  array_each(saved, &layout.cells) {
    if (!saved->is_python)
      continue;
    if (edit < end && edit->start < cell->end && cell->start < cell->end)
      edit = translate_in_cell(translation, saved, cell, edit, end);
    cell++;
  }
  array_free(&layout.cells);
}

static Source *read_like(const Source *source, Str bytes) {
  return source->details->from_editor ? source_from_text(source->path, bytes)
                                      : source_from_bytes(source->path, bytes);
}

// A cell's final newline need not be saved, so in a notebook only the lines that hold something count.
static bool same_text(Str a, Str b, bool is_notebook) {
  size_t i = 0, j = 0;
  for (bool at_line_start = true; is_notebook; at_line_start = a.data[i++] == '\n', j++) {
    i += at_line_start ? strspn(a.data + i, "\n") : 0;
    j += at_line_start ? strspn(b.data + j, "\n") : 0;
    if (i == a.length || a.data[i] != b.data[j])
      break;
  }
  return str_equal(str_slice(a, i, a.length), str_slice(b, j, b.length));
}

static bool reads_as_edited(const Source *source, Str bytes, const Edit *edits, size_t count) {
  SavedEdits in_text = {0};
  for (size_t i = 0; i < count; i++)
    array_push(&in_text, (SavedEdit){edits[i].start, edits[i].end, str_of(edits[i].replacement)});
  Buffer expected = {0};
  splice(buffer_str(&source->details->written), &in_text, &expected);
  Source *result = read_like(source, bytes);
  bool matches = !result->error &&
                 same_text(buffer_str(&result->details->written), buffer_str(&expected), source->is_notebook);
  source_delete(result);
  buffer_free(&expected);
  array_free(&in_text);
  return matches;
}

static bool are_in_order(const Source *source, const Edit *edits, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (edits[i].start > edits[i].end || edits[i].end > source->text.length ||
        (i && edits[i].start < edits[i - 1].end))
      return false;
  return true;
}

const char *source_translate_edits(const Source *source, Str original, const Edit *edits, size_t count,
                                   Arena *arena, SavedEdits *translated) {
  if (!are_in_order(source, edits, count))
    return "the fixes overlap";
  Source *saved = read_like(source, original);
  Translation translation = {original, arena, translated};
  bool has_changed =
      saved->error || !str_equal(buffer_str(&saved->details->written), buffer_str(&source->details->written));
  if (!has_changed && count && saved->is_notebook)
    translate_in_notebook(&translation, saved, edits, count);
  else if (!has_changed && count)
    translate_in_script(&translation, source->details->from_editor, edits, count);
  source_delete(saved);
  return has_changed ? "the file has changed since it was read" : NULL;
}

const char *source_apply_edits(const Source *source, Str original, const Edit *edits, size_t count,
                               Buffer *edited) {
  Arena arena = {0};
  SavedEdits translated = {0};
  Buffer result = {0};
  const char *error = source_translate_edits(source, original, edits, count, &arena, &translated);
  splice(original, &translated, &result);
  if (!error && !reads_as_edited(source, buffer_str(&result), edits, count))
    error = source->is_notebook ? "the fix does not fit the notebook's cells"
                                : "the fix cannot be written in the file's encoding";
  if (!error)
    buffer_append(edited, buffer_str(&result));
  buffer_free(&result);
  arena_free(&arena);
  return error;
}
