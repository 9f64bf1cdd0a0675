#include "report/baseline.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "report/json.h"

#include <unistd.h>

enum { VERSION = 1, LARGEST_BASELINE = 64 << 20 };

static void add_entry(Baseline *baseline, const Fingerprint *entry, Arena *arena) {
  uint64_t hash = fingerprint_hash(entry);
  if (map_get(&baseline->by_hash, hash))
    return;
  map_put(&baseline->by_hash, hash, entry->path);
  array_push_in(arena, &baseline->entries, *entry);
}

static const char *read_entry(json_t *object, Fingerprint *entry, Arena *arena) {
  json_int_t occurrence = 0;
  json_error_t error;
  if (json_unpack_ex(object, &error, JSON_STRICT, "{ss ss ss ss ss ss sI}", "path", &entry->path, "code",
                     &entry->code, "scope", &entry->scope, "function", &entry->function, "parameter",
                     &entry->parameter, "text", &entry->text, "occurrence", &occurrence) != 0)
    return arena_format(arena, "%s", error.text);
  if (occurrence < 0 || occurrence > INT32_MAX)
    return "`occurrence` is out of range";
  entry->occurrence = (uint32_t)occurrence;
  const char **texts[] = {&entry->path,     &entry->code,      &entry->scope,
                          &entry->function, &entry->parameter, &entry->text};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    *texts[i] = arena_text(arena, *texts[i], strlen(*texts[i]));
  return NULL;
}

static const char *read_document(Baseline *baseline, json_t *document, Arena *arena) {
  json_int_t version = json_integer_value(json_object_get(document, "version"));
  json_t *entries = json_object_get(document, "baseline");
  if (version > VERSION)
    return arena_format(arena,
                        "it has version %lld, and this retracelint reads version %d; upgrade retracelint",
                        (long long)version, VERSION);
  if (version != VERSION || !json_is_array(entries))
    return "it is not a baseline: `version` or the `baseline` list is missing";
  for (size_t i = 0; i < json_array_size(entries); i++) {
    Fingerprint entry;
    const char *error = read_entry(json_array_get(entries, i), &entry, arena);
    if (error)
      return arena_format(arena, "entry %zu is damaged: %s", i + 1, error);
    add_entry(baseline, &entry, arena);
  }
  return NULL;
}

const char *baseline_parse(Baseline *baseline, Str text, const char *folder, Arena *arena) {
  *baseline = (Baseline){.folder = folder, .by_hash = {.arena = arena}};
  if (str_starts_with(text, UTF8_BOM))
    text = str_slice(text, 3, text.length);
  json_error_t syntax;
  json_t *document = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, &syntax);
  if (!document)
    return arena_format(arena, "it is damaged at line %d: %s", syntax.line, syntax.text);
  const char *error = read_document(baseline, document, arena);
  json_decref(document);
  return error;
}

const char *baseline_load(Baseline *baseline, const char *path, Arena *arena) {
  Buffer text = {0};
  const char *error = file_read(path, LARGEST_BASELINE, &text);
  if (!error)
    error = baseline_parse(baseline, buffer_str(&text), path_parent(arena, path), arena);
  buffer_free(&text);
  return error;
}

// With each path as JSON can hold it, so that a name that is not UTF-8 still matches its entry.
static Fingerprint *storable_fingerprints(const Report *report, const char *folder, Arena *arena) {
  Fingerprint *fingerprints = fingerprints_of(report, folder, arena);
  for (uint32_t i = 0; i < report->findings.count; i++) {
    json_t *path = json_of_text(fingerprints[i].path);
    fingerprints[i].path = arena_text(arena, json_string_value(path), json_string_length(path));
    json_decref(path);
  }
  return fingerprints;
}

uint32_t baseline_filter(const Baseline *baseline, Report *report) {
  Arena scratch = {0};
  Fingerprint *fingerprints = storable_fingerprints(report, baseline->folder, &scratch);
  uint32_t before = report->findings.count;
  report->findings.count = 0;
  for (uint32_t i = 0; i < before; i++)
    if (!map_get(&baseline->by_hash, fingerprint_hash(&fingerprints[i])))
      report->findings.items[report->findings.count++] = report->findings.items[i];
  arena_free(&scratch);
  return before - report->findings.count;
}

static int compare_entries(const void *left, const void *right) {
  const Fingerprint *a = left, *b = right;
  const char *pairs[][2] = {{a->path, b->path},         {a->scope, b->scope},         {a->code, b->code},
                            {a->function, b->function}, {a->parameter, b->parameter}, {a->text, b->text}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    int order = strcmp(pairs[i][0], pairs[i][1]);
    if (order)
      return order;
  }
  return (a->occurrence > b->occurrence) - (a->occurrence < b->occurrence);
}

static void render(Buffer *out, Baseline *baseline) {
  array_sort(&baseline->entries, compare_entries);
  buffer_format(out, "{\n  \"version\": %d,\n  \"baseline\": [", VERSION);
  array_each(entry, &baseline->entries) {
    buffer_add(out, entry == baseline->entries.items ? "\n    " : ",\n    ");
    json_add(out,
             json_pack("{so so so so so so si}", "path", json_of_text(entry->path), "scope",
                       json_of_text(entry->scope), "code", json_of_text(entry->code), "function",
                       json_of_text(entry->function), "parameter", json_of_text(entry->parameter), "text",
                       json_of_text(entry->text), "occurrence", (int)entry->occurrence),
             false);
    out->length--; // its newline
  }
  buffer_add(out, baseline->entries.count ? "\n  ]\n}\n" : "]\n}\n");
}

static void keep_unchecked(Baseline *updated, const Baseline *old, const TextList *checked, Arena *arena) {
  Map is_checked = {.arena = arena};
  array_each(path, checked)
    map_put(&is_checked, name_of(*path), *path);
  array_each(entry, &old->entries) {
    const char *path = path_absolute(arena, old->folder, entry->path);
    if (!map_get(&is_checked, name_of(path)) && access(path, F_OK) == 0)
      add_entry(updated, entry, arena);
  }
}

const char *baseline_write(const char *path, const Report *report, const TextList *checked, Arena *arena) {
  Baseline old = {0}, updated = {.folder = path_parent(arena, path), .by_hash = {.arena = arena}};
  const char *error = access(path, F_OK) == 0 ? baseline_load(&old, path, arena) : NULL;
  if (error)
    return error;
  keep_unchecked(&updated, &old, checked, arena);
  Fingerprint *fingerprints = storable_fingerprints(report, updated.folder, arena);
  for (uint32_t i = 0; i < report->findings.count; i++)
    add_entry(&updated, &fingerprints[i], arena);
  Buffer text = {0};
  render(&text, &updated);
  error = file_write_atomically(path, buffer_str(&text));
  buffer_free(&text);
  return error;
}
