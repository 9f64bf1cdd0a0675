#include "workspace/settings.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/utf8.h"
#include "workspace/toml.h"

#include <strings.h>

enum { LARGEST_SETTINGS_FILE = 1 << 20 };

// One key and its value on the way into the settings.
typedef struct {
  Settings *settings;
  Arena *arena;
  const char *name;   // of the setting
  const char *member; // the key within a setting that is a table
  const TomlValue *value;
  uint32_t line; // where an error is
} Field;

static const char *kind_name(TomlKind kind) {
  static const char *const names[] = {
      [TOML_OTHER] = "another kind of value", [TOML_STRING] = "a string",
      [TOML_INTEGER] = "an integer",          [TOML_BOOLEAN] = "true or false",
      [TOML_LIST] = "a list of strings",      [TOML_TABLE] = "a table"};
  return names[kind];
}

static const char *path_of(const Field *field, const char *text) {
  return path_absolute(field->arena, field->settings->folder, text);
}

// Each reader is given a value of its setting's kind, and returns NULL or what is wrong with it.

static const char *read_texts(Field *field, TextList *texts) {
  array_each(item, &field->value->items)
    array_push_in(field->arena, texts, item->text);
  return NULL;
}

static const char *read_paths(Field *field, TextList *paths) {
  array_each(item, &field->value->items)
    array_push_in(field->arena, paths, path_of(field, item->text));
  return NULL;
}

static const char *read_selectors(Field *field, TextList *selectors) {
  array_each(item, &field->value->items) {
    const char *error = selector_error(item->text, field->arena);
    field->line = item->line;
    if (error)
      return error;
  }
  return read_texts(field, selectors);
}

// `choices` ends with NULL.
static const char *read_choice(Field *field, const char *const *choices, const char **chosen) {
  Buffer listed = {0};
  for (*chosen = NULL; *choices; choices++) {
    if (strcasecmp(*choices, field->value->text) == 0)
      *chosen = *choices;
    buffer_format(&listed, "%s`%s`", !listed.length ? "" : choices[1] ? ", " : " or ", *choices);
  }
  const char *error = *chosen ? NULL
                              : arena_format(field->arena, "`%s` takes %s, not `%s`", field->name,
                                             listed.data, field->value->text);
  buffer_free(&listed);
  return error;
}

static bool is_true(const Field *field) {
  return strcmp(field->value->text, "true") == 0;
}

static const char *read_select(Field *field) {
  field->settings->selection.has_select = true;
  return read_selectors(field, &field->settings->selection.select);
}

static const char *read_extend_select(Field *field) {
  return read_selectors(field, &field->settings->selection.extend_select);
}

static const char *read_ignore(Field *field) {
  return read_selectors(field, &field->settings->selection.ignore);
}

static const char *read_file_ignore(Field *field) {
  TextList selectors = {0};
  FileIgnore ignore = {0};
  const char *error = read_selectors(field, &selectors);
  array_each(selector, &selectors)
    ignore.rules |= rules_selected_by(*selector);
  ignore.is_negated = field->member[0] == '!';
  patterns_add(&ignore.files, field->arena, field->settings->folder, field->member + ignore.is_negated);
  array_push_in(field->arena, &field->settings->per_file_ignores, ignore);
  return error;
}

static const char *read_exclude(Field *field) {
  field->settings->has_exclude = true;
  return read_texts(field, &field->settings->exclude);
}

static const char *read_extend_exclude(Field *field) {
  return read_texts(field, &field->settings->extend_exclude);
}

static const char *read_respect_gitignore(Field *field) {
  field->settings->without_gitignore = !is_true(field);
  return NULL;
}

static const char *read_strict(Field *field) {
  field->settings->strict = is_true(field);
  return NULL;
}

static const char *read_report_unused(Field *field) {
  field->settings->report_unused_suppressions = is_true(field);
  return NULL;
}

static const char *read_source_roots(Field *field) {
  return read_paths(field, &field->settings->project.source_roots);
}

static const char *read_records(Field *field) {
  return read_paths(field, &field->settings->record_folders);
}

static const char *read_baseline(Field *field) {
  field->settings->baseline = path_of(field, field->value->text);
  return NULL;
}

static const char *read_keras_version(Field *field) {
  const char *version, *error = read_choice(field, (const char *const[]){"2", "3", NULL}, &version);
  field->settings->project.keras_version = version ? *version - '0' : 0;
  return error;
}

static const char *read_keras_backend(Field *field) {
  return read_choice(field, (const char *const[]){"tensorflow", "jax", "torch", NULL},
                     &field->settings->project.keras_backend);
}

static const char *read_tracer(Field *field) {
  CustomTracer custom = {.name = field->member};
  const char *error = read_choice(
      field, (const char *const[]){"tf.function", "jax.jit", "torch.compile", NULL}, &custom.tracer);
  array_push_in(field->arena, &field->settings->project.custom_tracers, custom);
  return error;
}

typedef struct {
  const char *name;
  TomlKind kind; // of its value, or of each value of a table
  const char *(*read)(Field *field);
  bool is_table;
} Key;

static const Key keys[] = {
    {"select", TOML_LIST, read_select},
    {"extend-select", TOML_LIST, read_extend_select},
    {"ignore", TOML_LIST, read_ignore},
    {"per-file-ignores", TOML_LIST, read_file_ignore, .is_table = true},
    {"strict", TOML_BOOLEAN, read_strict},
    {"report-unused-suppressions", TOML_BOOLEAN, read_report_unused},
    {"exclude", TOML_LIST, read_exclude},
    {"extend-exclude", TOML_LIST, read_extend_exclude},
    {"respect-gitignore", TOML_BOOLEAN, read_respect_gitignore},
    {"source-roots", TOML_LIST, read_source_roots},
    {"records", TOML_LIST, read_records},
    {"baseline", TOML_STRING, read_baseline},
    {"keras-version", TOML_INTEGER, read_keras_version},
    {"keras-backend", TOML_STRING, read_keras_backend},
    {"tracers", TOML_STRING, read_tracer, .is_table = true},
};

static const char *check_kind(Field *field, TomlKind expected) {
  const char *name = field->member ? field->member : field->name;
  TomlKind found = field->value->kind;
  if (found != expected)
    return arena_format(field->arena, "`%s` must be %s, not %s", name, kind_name(expected),
                        found == TOML_LIST ? "a list" : kind_name(found));
  array_each(item, &field->value->items)
    if (item->kind != TOML_STRING) {
      field->line = item->line;
      return arena_format(field->arena, "each item of `%s` must be a string", name);
    }
  return NULL;
}

static const char *read_key(Field *field, const Key *key) {
  if (field->member && !key->is_table)
    return arena_format(field->arena, "`%s` must be %s, not a table", key->name, kind_name(key->kind));
  if (key->is_table && !field->member)
    return check_kind(field, TOML_TABLE);
  const char *error = check_kind(field, key->kind);
  return error ? error : key->read(field);
}

static const char *read_field(Field *field) {
  Nearest nearest = {.word = field->name};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    if (strcmp(keys[i].name, field->name) == 0)
      return read_key(field, &keys[i]);
    nearest_offer(&nearest, keys[i].name);
  }
  if (strcmp(field->name, "lint") == 0)
    return "unknown setting `lint`; unlike ruff's, all settings stand in the main table";
  return arena_format(field->arena, "unknown setting `%s`; the nearest valid name is `%s`", field->name,
                      nearest.best);
}

// `mylib.compiled = ...` is as good as `"mylib.compiled" = ...`.
static const char *join_key(const TextList *key, uint32_t from, Arena *arena) {
  const char *joined = NULL;
  for (uint32_t i = from; i < key->count; i++)
    joined = joined ? arena_format(arena, "%s.%s", joined, key->items[i]) : key->items[i];
  return joined;
}

static bool is_in_tool_table(const TextList *key) {
  return key->count >= 2 && strcmp(key->items[0], "tool") == 0 && strcmp(key->items[1], "retracelint") == 0;
}

static const char *read_entry(Field *field, const TextList *key, Map *seen) {
  uint32_t first = is_in_tool_table(key) ? 2 : 0;
  if (key->count == first) {
    field->name = "tool.retracelint";
    return check_kind(field, TOML_TABLE);
  }
  field->name = key->items[first];
  field->member = join_key(key, first + 1, field->arena);
  const char *whole = join_key(key, first, field->arena);
  if (map_get(seen, name_of(whole)))
    return arena_format(field->arena, "`%s` is set twice", whole);
  map_put(seen, name_of(whole), whole);
  return read_field(field);
}

static bool is_pyproject(const char *path) {
  return strcmp(path_name(path), "pyproject.toml") == 0;
}

SettingsStatus settings_parse(Settings *settings, Str text, const char *path, Arena *arena) {
  *settings = (Settings){.folder = path_parent(arena, path)};
  SettingsStatus status = {.is_present = !is_pyproject(path)};
  if (!status.is_present && !str_find(text, "retracelint"))
    return status;
  if (str_starts_with(text, UTF8_BOM))
    text = str_slice(text, 3, text.length);
  if (memchr(text.data, '\0', text.length) || utf8_valid_length(text) < text.length)
    return (SettingsStatus){true, "this is not UTF-8 text, as TOML must be"};
  TomlDocument document = toml_parse(text, arena);
  if (document.error_line && (status.is_present || str_find(text, "tool.retracelint")))
    return (SettingsStatus){true, "this is not valid TOML", document.error_line};
  Map seen = {.arena = arena};
  array_each(entry, &document.entries) {
    if (is_pyproject(path) && !is_in_tool_table(&entry->key))
      continue;
    status.is_present = true;
    Field field = {settings, arena, .value = &entry->value, .line = entry->value.line};
    const char *error = read_entry(&field, &entry->key, &seen);
    if (error)
      return (SettingsStatus){true, error, field.line};
  }
  return status;
}

SettingsStatus settings_load(Settings *settings, const char *path, Arena *arena) {
  Buffer text = {0};
  const char *error = file_read(path, LARGEST_SETTINGS_FILE, &text);
  SettingsStatus status =
      error ? (SettingsStatus){true, arena_format(arena, "cannot read the settings: %s", error)}
            : settings_parse(settings, buffer_str(&text), path, arena);
  buffer_free(&text);
  return status;
}
