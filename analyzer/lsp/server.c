// The message loop: which messages are valid in which phase, and who handles them.
#include "lsp/server.h"

#include "lsp/session.h"

#include <errno.h>
#include <signal.h>

enum { CLIENT_WATCH_MILLISECONDS = 1000 };

typedef struct {
  const char *name;
  Handler *handle;
} Method;

static const Method requests[] = {
    {"initialize", on_initialize},
    {"textDocument/codeAction", on_code_actions},
    {"textDocument/diagnostic", on_diagnostics_pulled},
    {"textDocument/hover", on_hover},
    {0},
};

// `$/cancelRequest` has no row: it works from the queue, and by its turn the request has been answered.
static const Method notifications[] = {
    {"exit", on_exit_notification},
    {"initialized", on_initialized},
    {"notebookDocument/didChange", on_notebook_changed},
    {"notebookDocument/didClose", on_notebook_closed},
    {"notebookDocument/didOpen", on_notebook_opened},
    {"notebookDocument/didSave", on_saved},
    {"textDocument/didChange", on_text_changed},
    {"textDocument/didClose", on_text_closed},
    {"textDocument/didOpen", on_text_opened},
    {"textDocument/didSave", on_saved},
    {"workspace/didChangeConfiguration", on_configuration_changed},
    {"workspace/didChangeWatchedFiles", on_files_changed},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed},
    {0},
};

static Handler *handler_for(const Method *methods, const char *name) {
  while (methods->name && strcmp(methods->name, name) != 0)
    methods++;
  return methods->handle;
}

static void run_request(Session *session, Handler *handle, json_t *id, const json_t *params) {
  Connection *connection = &session->connection;
  if (connection_holds_cancellation(connection, id) || !analysis_update(session, id)) {
    connection_refuse(connection, id, RPC_CANCELLED, "the request was cancelled");
    return;
  }
  json_t *result = NULL;
  const char *error = handle(session, params, &result);
  // So an answer never overtakes the diagnostics of the edits before it.
  diagnostics_publish(session);
  if (error)
    connection_refuse(connection, id, RPC_INVALID_PARAMS, error);
  else
    connection_reply(connection, id, result);
}

static void shut_down(Session *session, json_t *id) {
  session->phase = PHASE_SHUT_DOWN;
  if (analysis_update(session, NULL))
    diagnostics_publish(session);
  connection_reply(&session->connection, id, NULL);
}

static void handle_request(Session *session, const char *method, json_t *id, const json_t *params) {
  Connection *connection = &session->connection;
  Handler *handle = handler_for(requests, method);
  if (session->phase == PHASE_NEW && handle != on_initialize)
    connection_refuse(connection, id, RPC_NOT_INITIALIZED, "the first request must be `initialize`");
  else if (session->phase == PHASE_SHUT_DOWN)
    connection_refuse(connection, id, RPC_INVALID_REQUEST, "the server has been shut down");
  else if (session->phase == PHASE_RUNNING && handle == on_initialize)
    connection_refuse(connection, id, RPC_INVALID_REQUEST, "the server is already initialized");
  else if (strcmp(method, "shutdown") == 0)
    shut_down(session, id);
  else if (!handle)
    connection_refuse(connection, id, RPC_METHOD_NOT_FOUND, "the server has no such method");
  else
    run_request(session, handle, id, params);
}

static void handle_notification(Session *session, const char *method, const json_t *params) {
  Handler *handle = handler_for(notifications, method);
  if (!handle || (session->phase != PHASE_RUNNING && handle != on_exit_notification))
    return;
  const char *error = handle(session, params, NULL);
  if (error) {
    Buffer message = {0};
    buffer_format(&message, "%s: %s", method, error);
    session_tell(session, TELL_WARNING, message.data);
    buffer_free(&message);
  }
}

static void handle_message(Session *session, const json_t *message) {
  json_t *id = json_object_get(message, "id");
  json_t *usable_id = json_is_integer(id) || json_is_string(id) ? id : NULL;
  const char *version = json_text_at(message, "jsonrpc");
  const char *method = json_text_at(message, "method");
  const json_t *params = json_object_get(message, "params");
  const json_t *result = json_object_get(message, "result");

  if (!method && (result || json_object_get(message, "error"))) {
    if (session->settings_request && json_integer_value(id) == session->settings_request)
      settings_update(session, json_array_get(result, 0));
  } else if (!method || !version || strcmp(version, "2.0") != 0 || id != usable_id) {
    connection_refuse(&session->connection, usable_id, RPC_INVALID_REQUEST,
                      "a message is an object with `\"jsonrpc\": \"2.0\"`, a `method` and, for a request, an "
                      "integer or a string as `id`");
  } else if (id) {
    handle_request(session, method, id, params);
  } else {
    handle_notification(session, method, params);
  }
}

static void handle_frame(Session *session, const Frame *frame) {
  if (frame->kind == FRAME_MESSAGE)
    handle_message(session, frame->message);
  else
    connection_refuse(&session->connection, NULL,
                      frame->kind == FRAME_OVERSIZED ? RPC_INVALID_REQUEST : RPC_PARSE_ERROR, frame->error);
  json_decref(frame->message);
}

static bool process_is_gone(json_int_t process) {
  return kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

static void serve(Session *session) {
  Connection *connection = &session->connection;
  // A process that was never visible is in another container, and says nothing about our client.
  bool has_seen_client = false;
  while (!session->has_exited && !connection->output_has_failed) {
    bool has_work = session->phase == PHASE_RUNNING && (session->needs_check || session->needs_publishing);
    connection_receive(connection, has_work ? 0 : CLIENT_WATCH_MILLISECONDS);
    Frame frame = connection_take(connection);
    if (frame.kind != FRAME_INCOMPLETE)
      handle_frame(session, &frame);
    else if (has_work && analysis_update(session, NULL))
      diagnostics_publish(session);
    else if (connection->input_has_ended && connection->queue.count == 0)
      return;

    if (session->client.process && !process_is_gone(session->client.process))
      has_seen_client = true;
    else if (has_seen_client)
      return;
  }
}

static void session_free(Session *session) {
  analysis_reset(session);
  array_each(document, &session->documents)
    document_delete(*document);
  array_free(&session->documents);
  array_each(folder, &session->folders)
    free(*folder);
  array_free(&session->folders);
  json_decref(session->initial_settings);
  json_decref(session->settings);
  connection_free(&session->connection);
}

int lsp_serve(int input, int output) {
  Session session = {.connection = {input, output}};
  serve(&session);
  session_free(&session);
  return session.phase == PHASE_SHUT_DOWN ? 0 : 1;
}
