// The state of one server, and the handlers that server.c calls.
//
// One thread handles the messages in order. A notification only records what changed; the check runs once the
// input is idle, or when a request needs it, so a burst of keystrokes costs one check.
#pragma once
#include "base/map.h"
#include "lsp/connection.h"
#include "lsp/shown.h"
#include "workspace/locate.h"

#include <stdatomic.h>

// What the client said that it can do.
typedef struct {
  Units units;
  bool pulls_diagnostics, refreshes_diagnostics;
  bool shows_related_information, shows_code_description, shows_markdown;
  bool takes_versioned_edits;
  bool watches_files, registers_configuration, gives_configuration;
  json_int_t process; // 0 when unknown
} Client;

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef struct {
  Connection connection;
  Client client;
  Phase phase;
  bool has_exited;
  DocumentList documents;
  uint32_t unnamed_count; // buffers without a file so far

  Array(char *) folders;
  json_t *initial_settings, *settings; // the latter includes the former
  json_int_t settings_request;         // the id of the last `workspace/configuration`

  Workspace *workspace; // made by the first check that needs it
  Arena workspace_arena;
  // These three live in that arena.
  Locator locator;
  TextList inputs; // the files and folders that the settings name
  Map messages_told;
  Shown shown;
  bool needs_check, needs_publishing;

  // The engine's threads look for new input while a check runs.
  const json_t *waiting_request; // the id of the one that the check is for, or NULL
  double leaving_since;          // when a check first saw that the client is leaving, or 0
  atomic_bool is_receiving, is_interrupted;
} Session;

// A handler returns NULL, or a text that says what is wrong with `params`. It may leave `*result` NULL.
typedef const char *Handler(Session *session, const json_t *params, json_t **result);

// lifecycle.c
Handler on_initialize, on_initialized, on_exit_notification;

// settings.c
Handler on_configuration_changed, on_folders_changed;
void settings_start(Session *session, const json_t *initialize_params);
void settings_ask(Session *session);
// `section` is the client's "retracelint" section; anything but an object changes nothing.
void settings_update(Session *session, const json_t *section);
// Its texts are in `workspace_arena`.
WorkspaceOptions settings_to_options(Session *session);

// sync.c
Handler on_text_opened, on_text_changed, on_text_closed, on_saved, on_files_changed;
Handler on_notebook_opened, on_notebook_changed, on_notebook_closed;

// analysis.c
typedef enum { TELL_ERROR = 1, TELL_WARNING = 2 } TellLevel;
// An error is shown and a warning is logged, each once for the life of the workspace.
void session_tell(Session *session, TellLevel level, const char *message);
// Brings `shown` up to date, for the request `id` or for none. Returns false when that request was cancelled
// meanwhile or, without one, when a newer edit arrived or the client left.
bool analysis_update(Session *session, const json_t *id);
// The file is to be read from the disk again.
void analysis_reload(Session *session, const char *path);
// Everything is: settings, ignore files, records and sources.
void analysis_reset(Session *session);

// diagnostics.c
Handler on_diagnostics_pulled;
json_t *diagnostic_of_finding(const Session *session, const Finding *finding);
// Sends what has changed, or asks the client to pull it. `shown` must be up to date.
void diagnostics_publish(Session *session);
// For a page that is going away.
void diagnostics_clear(Session *session, Page *page);

// hover.c and actions.c
Handler on_hover, on_code_actions;
#define FIX_ALL_KIND "source.fixAll.retracelint"

static inline Place session_locate(const Session *session, Span span) {
  return documents_locate(&session->documents, span, session->client.units);
}

// Whether `span` starts in `page`; `range` is then set.
static inline bool session_finds_in(const Session *session, Span span, const Page *page, Range *range) {
  Place place = span.source ? session_locate(session, span) : (Place){0};
  *range = place.range;
  return place.page == page;
}
