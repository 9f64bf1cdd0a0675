// Findings as diagnostics. Each page is either published to or pulled from, never both, or the editor would
// show everything twice.
#include "base/hash.h"
#include "lsp/session.h"
#include "records/records.h"
#include "report/json.h"

#include <inttypes.h>
#include <stdio.h>

enum { LEVEL_ERROR = 1, LEVEL_WARNING, LEVEL_INFORMATION, LEVEL_HINT };

static json_t *new_diagnostic(Range range, int level, const char *message) {
  return json_pack("{sosissso}", "range", range_to_json(range), "severity", level, "source", "retracelint",
                   "message", json_of_text(message));
}

static json_t *related_information(const Session *session, const Finding *finding) {
  json_t *related = json_array();
  array_each(reason, &finding->why) {
    Span span = reason->span.source ? reason->span : finding->span;
    json_t *location = place_to_location(session_locate(session, span), span.source);
    json_array_append_new(
        related, json_pack("{soso}", "location", location, "message", json_of_text(reason->message)));
  }
  return related;
}

static const char *record_link(const Finding *finding) {
  array_each(record, &finding->records)
    if ((*record)->url)
      return (*record)->url;
  return NULL;
}

json_t *diagnostic_of_finding(const Session *session, const Finding *finding) {
  int level = finding->severity == SEVERITY_ERROR     ? LEVEL_ERROR
              : finding->severity == SEVERITY_WARNING ? LEVEL_WARNING
                                                      : LEVEL_INFORMATION;
  json_t *diagnostic = new_diagnostic(session_locate(session, finding->span).range, level, finding->message);
  json_object_set_new(diagnostic, "code", json_string(finding->code));
  const char *link = record_link(finding);
  if (link && session->client.shows_code_description)
    json_object_set_new(diagnostic, "codeDescription", json_pack("{so}", "href", json_of_text(link)));
  if (finding->why.count && session->client.shows_related_information)
    json_object_set_new(diagnostic, "relatedInformation", related_information(session, finding));
  return diagnostic;
}

// Only a hint: syntax errors are another tool's to underline, but silence must not pass for a clean result.
static json_t *diagnostic_of_problem(const Problem *problem) {
  Point start = {MAX_OF(problem->line, 1) - 1, 0};
  Buffer message = {0};
  buffer_format(&message, "not analysed: %s", problem->message);
  json_t *diagnostic = new_diagnostic((Range){start, start}, LEVEL_HINT, message.data);
  buffer_free(&message);
  return diagnostic;
}

// One list for each page of `document`.
static json_t *diagnostics_by_page(const Session *session, const Document *document) {
  json_t *lists = json_array();
  for (uint32_t i = 0; i < document->pages.count; i++)
    json_array_append_new(lists, json_array());
  array_each(finding, &session->shown.findings) {
    if (strcmp(finding->span.source->path, document->path) != 0)
      continue;
    uint32_t cell = source_position(finding->span.source, finding->span.start).cell;
    json_array_append_new(json_array_get(lists, MAX_OF(cell, 1) - 1),
                          diagnostic_of_finding(session, finding));
  }
  array_each(problem, &session->shown.results->report.problems) {
    if (strcmp(problem->path, document->path) == 0)
      json_array_append_new(json_array_get(lists, MAX_OF(problem->cell, 1) - 1),
                            diagnostic_of_problem(problem));
  }
  return lists;
}

static int hash_piece(const char *piece, size_t size, void *hash) {
  *(uint64_t *)hash = hash_mix(*(uint64_t *)hash, hash_text((Str){piece, size}));
  return 0;
}

// Never 0.
static uint64_t hash_json(const json_t *json) {
  uint64_t hash = 0;
  json_dump_callback(json, hash_piece, &hash, JSON_COMPACT);
  return hash | 1;
}

static void publish(Session *session, const Page *page, json_t *diagnostics, json_t *version) {
  connection_notify(&session->connection, "textDocument/publishDiagnostics",
                    json_pack("{sssoso*}", "uri", page->uri, "diagnostics", diagnostics, "version", version));
}

// Returns whether the client holds pulled diagnostics that it has no reason to think outdated.
static bool deliver(Session *session, Page *page, json_t *diagnostics) {
  uint64_t hash = hash_json(diagnostics);
  if (page->is_pulled)
    return page->delivered && page->delivered != hash && !page->is_edited;
  if (page->is_edited || page->delivered != hash)
    publish(session, page, json_incref(diagnostics), json_integer(page->version));
  page->delivered = hash;
  page->is_edited = false;
  return false;
}

void diagnostics_publish(Session *session) {
  if (!session->needs_publishing)
    return;
  session->needs_publishing = false;
  bool needs_refresh = false;
  array_each(document, &session->documents) {
    json_t *lists = diagnostics_by_page(session, *document);
    for (uint32_t i = 0; i < (*document)->pages.count; i++)
      needs_refresh |= deliver(session, &(*document)->pages.items[i], json_array_get(lists, i));
    json_decref(lists);
  }
  if (needs_refresh && session->client.refreshes_diagnostics && session->phase == PHASE_RUNNING)
    connection_request(&session->connection, "workspace/diagnostic/refresh", NULL);
}

void diagnostics_clear(Session *session, Page *page) {
  if (page->delivered && !page->is_pulled)
    publish(session, page, json_array(), NULL);
}

static json_t *pull(Session *session, const Document *document, Page *page, const char *previous_id) {
  json_t *lists = diagnostics_by_page(session, document);
  json_t *diagnostics = json_array_get(lists, (size_t)(page - document->pages.items));
  uint64_t hash = hash_json(diagnostics);
  // Many clients that pull never do so for cells, so a cell is published to until its first pull.
  if (session->client.pulls_diagnostics) {
    diagnostics_clear(session, page);
    page->is_pulled = true;
    page->is_edited = false;
    page->delivered = hash;
  }
  char id[17];
  snprintf(id, sizeof id, "%016" PRIx64, hash);
  json_t *report = previous_id && strcmp(previous_id, id) == 0
                       ? json_pack("{ssss}", "kind", "unchanged", "resultId", id)
                       : json_pack("{sssssO}", "kind", "full", "resultId", id, "items", diagnostics);
  json_decref(lists);
  return report;
}

const char *on_diagnostics_pulled(Session *session, const json_t *params, json_t **result) {
  const char *uri = json_text_at(params, "textDocument.uri");
  if (!uri)
    return "`textDocument` needs a `uri`";
  Document *document;
  Page *page = documents_page(&session->documents, uri, &document);
  *result = page ? pull(session, document, page, json_text_at(params, "previousResultId"))
                 : json_pack("{sss[]}", "kind", "full", "items");
  return NULL;
}
