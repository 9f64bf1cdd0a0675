// Code actions: a finding's fix, a comment that suppresses it, and every safe fix of a document at once.
#include "lsp/session.h"
#include "lsp/uri.h"
#include "report/edits.h"
#include "report/json.h"
#include "report/suppression.h"

static json_t *text_edit(Place place, const char *replacement) {
  const char *line_end = place.page ? text_line_end(&place.page->text) : "\n";
  Buffer text = {0};
  for (; *replacement; replacement++)
    buffer_append(&text, *replacement == '\n' ? str_of(line_end) : (Str){replacement, 1});
  json_t *edit = json_pack("{soso}", "range", range_to_json(place.range), "newText",
                           json_of_text(buffer_str(&text).data));
  buffer_free(&text);
  return edit;
}

// The list in the WorkspaceEdit's `changes` for one page, or for a file that is not open. With a version, the
// editor refuses edits that the user has typed past.
static json_t *edits_for(json_t *changes, json_t *versioned, const char *uri, const Page *page) {
  json_t *edits = json_object_get(changes, uri);
  if (!edits) {
    edits = json_array();
    json_object_set_new(changes, uri, edits);
    json_t *version = page ? json_integer(page->version) : json_null();
    json_array_append_new(
        versioned, json_pack("{s{ssso}sO}", "textDocument", "uri", uri, "version", version, "edits", edits));
  }
  return edits;
}

// NULL when an edit has no address: its notebook is not open, or it runs from one cell into another.
static json_t *workspace_edit(const Session *session, Arena *arena, const Source *source, const Edit *edits,
                              size_t count) {
  json_t *changes = json_object(), *versioned = json_array();
  bool is_possible = count > 0;
  for (const Edit *edit = edits; is_possible && edit < edits + count; edit++) {
    Place place = session_locate(session, (Span){source, edit->start, edit->end});
    uint32_t last = edit->end > edit->start ? edit->end - 1 : edit->start;
    is_possible = !source->is_notebook || (place.page && source_position(source, edit->start).cell ==
                                                             source_position(source, last).cell);
    const char *uri = place.page ? place.page->uri : uri_from_path(arena, source->path);
    json_array_append_new(edits_for(changes, versioned, uri, place.page),
                          text_edit(place, edit->replacement));
  }
  json_t *result = !is_possible                            ? NULL
                   : session->client.takes_versioned_edits ? json_pack("{sO}", "documentChanges", versioned)
                                                           : json_pack("{sO}", "changes", changes);
  json_decref(changes);
  json_decref(versioned);
  return result;
}

typedef struct {
  const Session *session;
  json_t *actions;
  Arena arena;
} Offer;

// Takes `edit`. Returns the action, or NULL when `edit` is.
static json_t *add_action(Offer *offer, const char *kind, const char *title, json_t *edit) {
  if (!edit)
    return NULL;
  json_t *action = json_pack("{sossso}", "title", json_of_text(title), "kind", kind, "edit", edit);
  json_array_append_new(offer->actions, action);
  return action;
}

static void add_quick_fix(Offer *offer, const Finding *finding, const char *title, bool is_preferred,
                          json_t *edit) {
  json_t *action = add_action(offer, "quickfix", title, edit);
  if (!action)
    return;
  json_object_set_new(action, "diagnostics",
                      json_pack("[o]", diagnostic_of_finding(offer->session, finding)));
  json_object_set_new(action, "isPreferred", json_boolean(is_preferred));
}

static void add_quick_fixes(Offer *offer, const Finding *finding) {
  Arena *arena = &offer->arena;
  const Fix *fix = finding->fix;
  if (fix) {
    const char *title = arena_format(arena, "%s: %s%s", finding->code, fix->title,
                                     fix->is_safe ? "" : " (unsafe: may change results)");
    add_quick_fix(offer, finding, title, fix->is_safe,
                  workspace_edit(offer->session, arena, fix->source, fix->edits.items, fix->edits.count));
  }
  Edit comment;
  if (finding->statement.source && suppression_edit(finding, arena, &comment))
    add_quick_fix(offer, finding, arena_format(arena, "%s: suppress with a comment", finding->code), false,
                  workspace_edit(offer->session, arena, finding->span.source, &comment, 1));
}

// Where projects nest, each has its own copy of the document, so the fixes are first pointed at one.
static void add_fix_all(Offer *offer, const Document *document) {
  const Source *source = NULL;
  Array(Finding) fixable = {0};
  array_each(finding, &offer->session->shown.findings) {
    if (!finding->fix || strcmp(finding->fix->source->path, document->path) != 0)
      continue;
    Fix *fix = arena_copy(&offer->arena, finding->fix, sizeof *fix);
    fix->source = source = source ? source : fix->source;
    array_push_in(&offer->arena, &fixable, *finding);
    array_last(&fixable).fix = fix;
  }
  if (!source)
    return;
  EditSet set = edits_collect(&offer->arena, fixable.items, fixable.count, source, false);
  add_action(offer, FIX_ALL_KIND, "retracelint: apply all safe fixes",
             workspace_edit(offer->session, &offer->arena, source, set.edits.items, set.edits.count));
}

// Kinds are a hierarchy: "source" asks for "source.fixAll.retracelint" too.
static bool is_asked_for(const json_t *only, const char *kind) {
  for (size_t i = 0; i < json_array_size(only); i++) {
    const char *asked = json_string_value(json_array_get(only, i));
    size_t length = asked ? strlen(asked) : 0;
    if (asked && strncmp(kind, asked, length) == 0 && (!length || !kind[length] || kind[length] == '.'))
      return true;
  }
  return false;
}

static void add_actions(Offer *offer, const Document *document, const Page *page, Range selection,
                        const json_t *only) {
  // Anywhere on a finding's line will do: in most editors a cursor is not worth moving to the very column.
  Range lines = {{selection.start.line, 0}, {selection.end.line, UINT32_MAX}}, range;
  bool wants_all = json_array_size(only) == 0, has_finding = false;
  array_each(finding, &offer->session->shown.findings) {
    if (!session_finds_in(offer->session, finding->span, page, &range) || !ranges_meet(range, lines))
      continue;
    has_finding = true;
    if (wants_all || is_asked_for(only, "quickfix"))
      add_quick_fixes(offer, finding);
  }
  // Unasked and away from any finding, it would put a light bulb on every line.
  if (wants_all ? has_finding : is_asked_for(only, FIX_ALL_KIND))
    add_fix_all(offer, document);
}

const char *on_code_actions(Session *session, const json_t *params, json_t **result) {
  const char *uri = json_text_at(params, "textDocument.uri");
  Range selection;
  if (!uri || !range_from_json(json_object_get(params, "range"), &selection))
    return "a code action request needs `textDocument.uri` and a `range`";
  Offer offer = {session, json_array()};
  Document *document;
  const Page *page = documents_page(&session->documents, uri, &document);
  if (page)
    add_actions(&offer, document, page, selection, json_at(params, "context.only"));
  arena_free(&offer.arena);
  *result = offer.actions;
  return NULL;
}
