// The editor's settings and folders. A setting does what the option of `check` with its name does.
#include "base/path.h"
#include "lsp/session.h"
#include "lsp/uri.h"

static const char section_name[] = "retracelint";

static void change_folder(Session *session, const char *uri, bool is_added) {
  Arena arena = {0};
  const char *path = uri_to_path(&arena, uri);
  uint32_t kept = 0;
  array_each(folder, &session->folders) {
    if (path && strcmp(*folder, path) == 0)
      free(*folder);
    else
      session->folders.items[kept++] = *folder;
  }
  session->folders.count = kept;
  if (path && is_added)
    array_push(&session->folders, memory_copy_text(path));
  arena_free(&arena);
}

static void change_folders(Session *session, const json_t *folders, bool are_added) {
  for (size_t i = 0; i < json_array_size(folders); i++)
    change_folder(session, json_text_at(json_array_get(folders, i), "uri"), are_added);
}

const char *on_folders_changed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  change_folders(session, json_at(params, "event.removed"), false);
  change_folders(session, json_at(params, "event.added"), true);
  analysis_reset(session);
  return NULL;
}

// Editors differ on whether the section's name is part of what they send.
static json_t *section_in(json_t *settings) {
  json_t *section = json_object_get(settings, section_name);
  return section ? section : settings;
}

void settings_start(Session *session, const json_t *initialize_params) {
  change_folders(session, json_object_get(initialize_params, "workspaceFolders"), true);
  if (session->folders.count == 0)
    change_folder(session, json_text_at(initialize_params, "rootUri"), true);
  json_t *options = section_in(json_object_get(initialize_params, "initializationOptions"));
  session->initial_settings = json_is_object(options) ? json_incref(options) : json_object();
  session->settings = json_incref(session->initial_settings);
}

void settings_ask(Session *session) {
  if (session->client.gives_configuration)
    session->settings_request = connection_request(&session->connection, "workspace/configuration",
                                                   json_pack("{s[{ss}]}", "items", "section", section_name));
}

void settings_update(Session *session, const json_t *section) {
  if (!json_is_object(section))
    return;
  json_t *settings = json_copy(session->initial_settings);
  json_object_update(settings, (json_t *)section);
  if (!json_equal(settings, session->settings))
    analysis_reset(session);
  json_decref(session->settings);
  session->settings = settings;
}

const char *on_configuration_changed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  json_t *section = section_in(json_object_get(params, "settings"));
  if (json_object_size(section) == 0 && session->client.gives_configuration)
    settings_ask(session);
  else
    settings_update(session, section);
  return NULL;
}

// Null is how an editor says "not set". A value of the wrong type is reported and left out.
static const json_t *setting(Session *session, const char *key, bool (*fits)(const json_t *),
                             const char *type) {
  const json_t *value = json_object_get(session->settings, key);
  if (!value || json_is_null(value))
    return NULL;
  if (fits(value))
    return value;
  session_tell(session, TELL_ERROR,
               arena_format(&session->workspace_arena, "the editor setting `%s` must be %s", key, type));
  return NULL;
}

static bool is_flag(const json_t *value) {
  return json_is_boolean(value);
}

static bool is_text(const json_t *value) {
  return json_is_string(value);
}

static bool is_list(const json_t *value) {
  for (size_t i = 0; i < json_array_size(value); i++)
    if (!json_is_string(json_array_get(value, i)))
      return false;
  // Lua cannot tell an empty list from an empty table.
  return json_is_array(value) || (json_is_object(value) && json_object_size(value) == 0);
}

static const char *keep_text(Session *session, const json_t *text, bool is_path) {
  Arena *arena = &session->workspace_arena;
  if (is_path && session->folders.count > 0)
    return path_absolute(arena, session->folders.items[0], json_string_value(text));
  return arena_format(arena, "%s", json_string_value(text));
}

static bool flag_setting(Session *session, const char *key) {
  const json_t *value = setting(session, key, is_flag, "true or false");
  return json_is_true(value);
}

static const char *path_setting(Session *session, const char *key) {
  const json_t *value = setting(session, key, is_text, "a path");
  return json_string_length(value) ? keep_text(session, value, true) : NULL;
}

static TextList list_setting(Session *session, const char *key, bool of_paths) {
  const json_t *value = setting(session, key, is_list, "a list of strings");
  TextList list = {0};
  for (size_t i = 0; i < json_array_size(value); i++)
    array_push_in(&session->workspace_arena, &list, keep_text(session, json_array_get(value, i), of_paths));
  return list;
}

WorkspaceOptions settings_to_options(Session *session) {
  WorkspaceOptions options = {0};
  options.config = path_setting(session, "config");
  options.isolated = flag_setting(session, "isolated");
  options.select = list_setting(session, "select", false);
  options.extend_select = list_setting(session, "extendSelect", false);
  options.ignore = list_setting(session, "ignore", false);
  options.strict = flag_setting(session, "strict");
  options.baseline = path_setting(session, "baseline");
  options.record_folders = list_setting(session, "records", true);
  return options;
}
