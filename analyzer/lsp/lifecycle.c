// The handshake, in which each side says what it can do, and `exit`.
#include "lsp/session.h"

enum { SYNC_INCREMENTAL = 2, WATCH_CREATE = 1, WATCH_CHANGE = 2, WATCH_DELETE = 4 };

static const char *const unit_names[] = {
    [UNITS_UTF16] = "utf-16", [UNITS_UTF8] = "utf-8", [UNITS_UTF32] = "utf-32"};

// The client lists them in the order that it prefers.
static Units choose_units(const json_t *offered) {
  for (size_t i = 0; i < json_array_size(offered); i++) {
    const char *name = json_string_value(json_array_get(offered, i));
    for (size_t units = 0; name && units < COUNT_OF(unit_names); units++)
      if (strcmp(name, unit_names[units]) == 0)
        return (Units)units;
  }
  return UNITS_UTF16;
}

static bool has(const json_t *capabilities, const char *path) {
  return json_is_true(json_at(capabilities, path));
}

static Client read_client(const json_t *params) {
  const json_t *capabilities = json_object_get(params, "capabilities");
  const json_t *push = json_at(capabilities, "textDocument.publishDiagnostics");
  const json_t *pull = json_at(capabilities, "textDocument.diagnostic");
  json_int_t process = json_integer_value(json_object_get(params, "processId"));
  return (Client){
      .units = choose_units(json_at(capabilities, "general.positionEncodings")),
      .pulls_diagnostics = json_is_object(pull),
      .refreshes_diagnostics = has(capabilities, "workspace.diagnostics.refreshSupport"),
      .shows_related_information = has(push, "relatedInformation") || has(pull, "relatedInformation"),
      .shows_code_description = has(push, "codeDescriptionSupport") || has(pull, "codeDescriptionSupport"),
      .shows_markdown = json_lists(json_at(capabilities, "textDocument.hover.contentFormat"), "markdown"),
      .takes_versioned_edits = has(capabilities, "workspace.workspaceEdit.documentChanges"),
      .watches_files = has(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration"),
      .registers_configuration = has(capabilities, "workspace.didChangeConfiguration.dynamicRegistration"),
      .gives_configuration = has(capabilities, "workspace.configuration"),
      .process = process > 0 && process <= INT32_MAX ? process : 0,
  };
}

static json_t *server_capabilities(const Client *client, bool takes_action_literals) {
  json_t *all = json_pack("{sssb}", "positionEncoding", unit_names[client->units], "hoverProvider", true);
  json_object_set_new(all, "textDocumentSync",
                      json_pack("{sbsisb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
  // No filter on cells: with Markdown cells hidden, our cell numbers would not be those of `check`.
  json_object_set_new(
      all, "notebookDocumentSync",
      json_pack("{s[{ss}]sb}", "notebookSelector", "notebook", "jupyter-notebook", "save", true));
  json_object_set_new(
      all, "workspace",
      json_pack("{s{sbsb}}", "workspaceFolders", "supported", true, "changeNotifications", true));
  if (takes_action_literals)
    json_object_set_new(all, "codeActionProvider",
                        json_pack("{s[ss]}", "codeActionKinds", "quickfix", FIX_ALL_KIND));
  if (client->pulls_diagnostics)
    json_object_set_new(all, "diagnosticProvider",
                        json_pack("{sssbsb}", "identifier", "retracelint", "interFileDependencies", true,
                                  "workspaceDiagnostics", false));
  return all;
}

const char *on_initialize(Session *session, const json_t *params, json_t **result) {
  if (!json_is_object(params))
    return "`params` must be an object";
  session->client = read_client(params);
  session->phase = PHASE_RUNNING;
  settings_start(session, params);
  bool takes_literals = json_at(params, "capabilities.textDocument.codeAction.codeActionLiteralSupport");
  *result = json_pack("{sos{ssss}}", "capabilities", server_capabilities(&session->client, takes_literals),
                      "serverInfo", "name", "retracelint", "version", RETRACELINT_VERSION);
  return NULL;
}

static void register_for(Session *session, const char *method, json_t *options) {
  connection_request(&session->connection, "client/registerCapability",
                     json_pack("{s[{ssssso}]}", "registrations", "id", method, "method", method,
                               "registerOptions", options));
}

static json_t *file_watchers(void) {
  // A folder that is moved or deleted is one event, whatever it holds.
  return json_pack("{s[{sssi}{sssi}]}", "watchers", "globPattern", "**/*", "kind",
                   WATCH_CREATE | WATCH_DELETE, "globPattern", "**/*.{py,ipynb,toml,json,gitignore,ignore}",
                   "kind", WATCH_CHANGE);
}

const char *on_initialized(Session *session, const json_t *params, json_t **result) {
  (void)params, (void)result;
  if (session->client.watches_files)
    register_for(session, "workspace/didChangeWatchedFiles", file_watchers());
  if (session->client.registers_configuration)
    register_for(session, "workspace/didChangeConfiguration", json_pack("{ss}", "section", "retracelint"));
  settings_ask(session);
  return NULL;
}

const char *on_exit_notification(Session *session, const json_t *params, json_t **result) {
  (void)params, (void)result;
  session->has_exited = true;
  return NULL;
}
