#include "records/load.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "records/utf16.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

enum { FILE_LIMIT = 64 << 20 };

static void add_error(Loader *loader, const char *path, uint32_t line, const char *message) {
  array_push_in(loader->arena, loader->errors, (RecordError){path, line, message});
}

// `index` counts from 1 within an array, and is 0 outside one.
static void load_one(Loader *loader, const char *path, uint32_t line, size_t index, const json_t *value) {
  LoadedRecord loaded = {.record.file = path, .line = line};
  const char *error = load_record(loader->arena, value, &loaded);
  if (!error)
    array_push(&loader->loaded, loaded);
  else if (loaded.record.id)
    add_error(loader, path, line, arena_format(loader->arena, "record `%s`: %s", loaded.record.id, error));
  else if (index)
    add_error(loader, path, line, arena_format(loader->arena, "record %zu: %s", index, error));
  else
    add_error(loader, path, line, error);
}

static void load_value(Loader *loader, const char *path, uint32_t line, const json_t *value) {
  const json_t *list = json_is_array(value) ? value : json_object_get(value, "records");
  if (!json_is_array(list))
    load_one(loader, path, line, 0, value);
  for (size_t i = 0; i < json_array_size(list); i++)
    load_one(loader, path, 0, i + 1, json_array_get(list, i));
}

// Returns the bytes that the value at the start of `text` takes. After a broken object, reading goes on at
// the next line that opens one, so one bad line of JSON Lines costs no other.
static size_t load_next(Loader *loader, const char *path, uint32_t line, Str text) {
  json_error_t error;
  json_t *value = json_loadb(text.data, text.length, JSON_DISABLE_EOF_CHECK, &error);
  if (value) {
    load_value(loader, path, line, value);
    json_decref(value);
    return (size_t)error.position;
  }
  const char *next = text.data[0] == '[' ? NULL : str_find(text, "\n{");
  size_t length = next ? (size_t)(next - text.data) : text.length;
  uint32_t error_line = (size_t)error.position > length ? line : line + (uint32_t)MAX_OF(error.line, 1) - 1;
  add_error(loader, path, error_line, arena_format(loader->arena, "invalid JSON: %s", error.text));
  return length;
}

static void load_utf8(Loader *loader, const char *path, Str text) {
  uint32_t line = 1;
  bool is_empty = true;
  while (text.length) {
    size_t length = str_starts_with(text, "\xef\xbb\xbf") ? 3 : isspace((unsigned char)text.data[0]) != 0;
    if (!length) {
      length = load_next(loader, path, line, text);
      is_empty = false;
    }
    for (size_t i = 0; i < length; i++)
      line += text.data[i] == '\n';
    text = str_slice(text, length, text.length);
  }
  if (is_empty)
    add_error(loader, path, 0, "the file is empty");
}

void load_text(Loader *loader, const char *path, Str text) {
  Utf16Decoder decoder;
  Buffer decoded = {0};
  if (utf16_detect(&decoder, text)) {
    utf16_decode(&decoder, text, &decoded);
    text = buffer_str(&decoded);
  }
  load_utf8(loader, path, text);
  buffer_free(&decoded);
}

static void load_file(Loader *loader, const char *path) {
  Buffer contents = {0};
  const char *error = file_read(path, FILE_LIMIT, &contents);
  if (error)
    add_error(loader, path, 0, error);
  else
    load_text(loader, path, buffer_str(&contents));
  buffer_free(&contents);
}

static bool is_record_file(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot && (!strcasecmp(dot, ".json") || !strcasecmp(dot, ".jsonl") || !strcasecmp(dot, ".ndjson"));
}

static int is_visible(const struct dirent *entry) {
  return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

// `visited` holds the folders seen, so that a symbolic link cannot lead in a circle.
static void load_entry(Loader *loader, const char *path, bool is_named, Map *visited) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
    if (is_named || is_record_file(path))
      load_file(loader, path);
    return;
  }
  uint64_t identity = hash_mix((uint64_t)status.st_dev, (uint64_t)status.st_ino);
  if (map_get(visited, identity))
    return;
  map_put(visited, identity, path);
  struct dirent **entries;
  int count = scandir(path, &entries, is_visible, compare_names);
  if (count < 0) {
    add_error(loader, path, 0, arena_format(loader->arena, "%s", strerror(errno)));
    return;
  }
  for (int i = 0; i < count; i++) {
    load_entry(loader, path_join(loader->arena, path, entries[i]->d_name), false, visited);
    free(entries[i]);
  }
  free((void *)entries);
}

void load_path(Loader *loader, const char *path) {
  Map visited = {0};
  load_entry(loader, path, true, &visited);
  map_free(&visited);
}
