// Runs the checks. The workspace lives on between them, and is handed only the documents that were edited.
#include "lsp/session.h"

#include "base/hash.h"
#include "base/path.h"
#include "report/json.h"

#include <time.h>

void session_tell(Session *session, TellLevel level, const char *message) {
  session->messages_told.arena = &session->workspace_arena;
  if (map_get(&session->messages_told, name_of(message)))
    return;
  map_put(&session->messages_told, name_of(message), session);
  Buffer text = {0};
  buffer_format(&text, "retracelint: %s", message);
  connection_notify(&session->connection, level == TELL_ERROR ? "window/showMessage" : "window/logMessage",
                    json_pack("{siso}", "type", level, "message", json_of_text(text.data)));
  buffer_free(&text);
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// A long check must not keep an editor from closing, but a script that pipes in a whole session still wants
// its diagnostics. So a check gets one more second.
static bool is_client_gone(Session *session) {
  const Connection *connection = &session->connection;
  if (session->leaving_since == 0 &&
      (session->phase == PHASE_SHUT_DOWN || connection->input_has_ended ||
       connection_holds_method(connection, "shutdown") || connection_holds_method(connection, "exit")))
    session->leaving_since = seconds_now();
  return session->leaving_since != 0 && seconds_now() - session->leaving_since > 1;
}

static bool is_check_unwanted(Session *session) {
  const Connection *connection = &session->connection;
  if (session->waiting_request)
    return connection_holds_cancellation(connection, session->waiting_request);
  return is_client_gone(session) || connection_holds_method(connection, "textDocument/didChange") ||
         connection_holds_method(connection, "notebookDocument/didChange");
}

// Called from the engine's threads, of which one at a time looks at the input.
static bool keep_checking(void *context, size_t done, size_t total) {
  (void)done, (void)total;
  Session *session = context;
  if (!atomic_exchange(&session->is_receiving, true)) {
    connection_receive(&session->connection, 0);
    if (is_check_unwanted(session))
      session->is_interrupted = true;
    session->is_receiving = false;
  }
  return !session->is_interrupted;
}

static void tell_failure(Session *session) {
  session_tell(session, workspace_is_misconfigured(session->workspace) ? TELL_ERROR : TELL_WARNING,
               workspace_error(session->workspace));
}

static void note_input(Session *session, const char *path) {
  Arena *arena = &session->workspace_arena;
  if (path)
    array_push_in(arena, &session->inputs, path_absolute(arena, workspace_folder(session->workspace), path));
}

static void note_inputs(Session *session, const char *baseline, const TextList *record_folders) {
  note_input(session, baseline);
  array_each(folder, record_folders)
    note_input(session, *folder);
}

static void start_workspace(Session *session) {
  Arena *arena = &session->workspace_arena;
  WorkspaceOptions options = settings_to_options(session);
  // What `check` leaves out of a folder gets no diagnostics just because it was opened.
  options.force_exclude = true;
  options.describe_calls = true;
  options.on_progress = keep_checking;
  options.context = session;
  session->workspace = workspace_new(&options);
  session->locator = (Locator){.arena = arena};
  if (options.config) {
    Settings settings = {0};
    note_input(session, options.config);
    settings_load(&settings, array_last(&session->inputs), arena);
    note_inputs(session, settings.baseline, &settings.record_folders);
  }
  note_inputs(session, options.baseline, &options.record_folders);
}

// With no settings file or `.git` above a document, its project is the editor's folder, as for `check .`.
// The home folder, where an editor so often starts, is nobody's project.
static void enter_project(Session *session, const char *path) {
  Location location = locate(&session->locator, path, false);
  if (location.settings)
    note_inputs(session, location.settings->settings.baseline, &location.settings->settings.record_folders);
  const char *home = getenv("HOME");
  array_each(folder, &session->folders) {
    bool is_project =
        !location.is_marked && path_within(*folder, path) && !(home && path_within(*folder, home));
    if (is_project && !workspace_add(session->workspace, *folder))
      tell_failure(session);
  }
}

static void put_document(Session *session, Document *document) {
  if (!document->has_project)
    enter_project(session, document->path);
  Source *source = document_to_source(document);
  const Source *old = workspace_source(session->workspace, document->path);
  if (old)
    shown_follow(&session->shown, old, source);
  if (!workspace_put(session->workspace, source))
    tell_failure(session);
  document->has_project = true;
  document->is_stale = false;
}

static Results *check_documents(Session *session) {
  TextList paths = {0};
  array_each(document, &session->documents) {
    if ((*document)->is_stale)
      put_document(session, *document);
    array_push(&paths, (*document)->path);
  }
  Results *results = workspace_check(session->workspace, &paths);
  array_free(&paths);
  return results;
}

bool analysis_update(Session *session, const json_t *id) {
  if (session->documents.count == 0)
    session->needs_check = false;
  if (!session->needs_check)
    return true;
  if (!session->workspace)
    start_workspace(session);
  session->waiting_request = id;
  session->is_interrupted = false;
  Results *results = check_documents(session);
  if (session->is_interrupted) {
    results_delete(results);
    return false;
  }
  array_each(warning, &results->warnings)
    session_tell(session, TELL_WARNING, *warning);
  shown_replace(&session->shown, results, session->workspace, &session->documents);
  session->needs_check = false;
  session->needs_publishing = true;
  return true;
}

void analysis_reload(Session *session, const char *path) {
  if (!session->workspace)
    return;
  shown_forget(&session->shown, path);
  workspace_reload(session->workspace, path);
  session->needs_check = true;
}

void analysis_reset(Session *session) {
  shown_free(&session->shown);
  workspace_delete(session->workspace);
  session->workspace = NULL;
  arena_free(&session->workspace_arena);
  session->messages_told = (Map){0};
  session->inputs = (TextList){0};
  array_each(document, &session->documents) {
    (*document)->is_stale = true;
    (*document)->has_project = false;
  }
  session->needs_check = true;
}
