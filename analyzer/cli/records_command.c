// `retracelint records`: one line for each record.
#include "cli/records_command.h"

#include "base/path.h"
#include "cli/command.h"
#include "cli/console.h"
#include "report/json.h"
#include "report/style.h"
#include "workspace/profile.h"

#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_FULL, FORMAT_JSON };
enum { ID_COLUMN_LIMIT = 60 };

void records_warn(const RecordSet *set, uint32_t first) {
  const RecordErrors *errors = records_errors(set);
  for (uint32_t i = first; i < errors->count; i++) {
    const RecordError *error = &errors->items[i];
    if (error->line)
      console_warning("%s:%u: %s", error->path, error->line, error->message);
    else
      console_warning("%s: %s", error->path, error->message);
  }
}

static Profile *profile_of(const WorkspaceOptions *options, const char *path, Arena *arena) {
  char *current = getcwd(NULL, 0);
  const char *folder = path_absolute(arena, "/", current ? current : "/");
  free(current);
  if (options->config) {
    SettingsFile *file = arena_new(arena, SettingsFile);
    file->path = path_absolute(arena, folder, options->config);
    file->status = settings_load(&file->settings, file->path, arena);
    return profile_new(file, options, folder, arena);
  }
  struct stat status;
  Locator locator = {.arena = arena, .folders.arena = arena};
  bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
  const SettingsFile *file =
      options->isolated ? NULL : locate(&locator, path_absolute(arena, folder, path), is_folder).settings;
  return profile_new(file, options, folder, arena);
}

RecordSet *records_for_command(WorkspaceOptions options, const char *path) {
  Arena arena = {0};
  options.without_baseline = true;
  Profile *profile = profile_of(&options, path, &arena);
  RecordSet *set = NULL;
  if (profile->error) {
    console_error("%s", profile->error);
  } else {
    set = profile->records;
    profile->records = NULL;
    records_validate(set);
    records_warn(set, 0);
  }
  profile_close(profile);
  arena_free(&arena);
  return set;
}

static void add_table(Buffer *out, RecordList records, bool color) {
  size_t width = 0;
  array_each(record, &records)
    width = MAX_OF(width, style_width(str_of((*record)->id)));
  width = MIN_OF(width, (size_t)ID_COLUMN_LIMIT);
  array_each(record, &records) {
    style_add(out, color, STYLE_BOLD, (*record)->id);
    buffer_format(out, "%*s", (int)(width + 2 - MIN_OF(width, style_width(str_of((*record)->id)))), "");
    style_add_safe(out, str_of((*record)->signature.english));
    buffer_add_byte(out, '\n');
  }
}

static void add_json(Buffer *out, RecordList records) {
  json_t *list = json_array();
  array_each(record, &records) {
    json_t *item = record_to_json(*record, CAUSE_OTHER);
    if ((*record)->pattern)
      json_object_set_new(item, "pattern", json_of_text((*record)->pattern));
    if ((*record)->file)
      json_object_set_new(item, "file", json_of_text((*record)->file));
    json_array_append_new(list, item);
  }
  json_add(out, json_pack("{s:i, s:o}", "version", 1, "records", list), true);
}

static int list_records(const WorkspaceOptions *options, int format, int color) {
  RecordSet *set = records_for_command(*options, ".");
  if (!set)
    return EXIT_ERROR;
  Buffer out = {0};
  if (format == FORMAT_JSON)
    add_json(&out, *records_all(set));
  else
    add_table(&out, *records_all(set), console_has_color(stdout, color));
  int exit_code = console_print(buffer_str(&out), EXIT_CLEAN);
  buffer_free(&out);
  records_delete(set);
  return exit_code;
}

int records_command(int count, char **arguments) {
  WorkspaceOptions workspace = {0};
  int format = FORMAT_FULL, color = COLOR_AUTO, exit_code;
  const Option options[] = {
      {"output-format", OPTION_CHOICE, &format, "full|json", "How to print the list"},
      RECORD_OPTIONS(workspace),
      {"color", OPTION_CHOICE, &color, COLOR_CHOICES, "When to use colour"},
  };
  Usage usage = {"records", NULL, "List the error records", options, COUNT_OF(options)};
  Arena arena = {0};
  if (options_parse(&usage, count, arguments, &arena, NULL, &exit_code))
    exit_code = list_records(&workspace, format, color);
  arena_free(&arena);
  return exit_code;
}
