// Keeps our copies of the editor's files and notebooks equal to its own, and hears of changes on the disk.
#include "base/path.h"
#include "lsp/session.h"
#include "lsp/uri.h"

#include <strings.h>
#include <sys/stat.h>

enum { CELL_CODE = 2, FILE_CHANGED = 2 };

static const char not_open[] = "the document is not open";

static Str string_of(const json_t *text) {
  return (Str){json_string_value(text), json_string_length(text)};
}

static bool has_suffix(const char *path, const char *suffix) {
  size_t length = strlen(path);
  return length >= strlen(suffix) && strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

// Also "python3", "ipython" and the like. An editor that names no language was set up for Python.
static bool names_python(const char *language) {
  return !language || !*language || strstr(language, "ython");
}

// A buffer without a file gets a name that nothing can import. A new one belongs to the first folder, whose
// settings and modules it will use once saved; any other, such as an old revision, stands alone.
static const char *path_for(Session *session, Arena *arena, const char *uri, bool is_notebook) {
  const char *path = uri_to_path(arena, uri);
  if (!path) {
    const char *name = arena_format(arena, "unsaved-%u", ++session->unnamed_count);
    bool is_new = str_starts_with(str_of(uri), "untitled:") && session->folders.count > 0;
    const char *folder = is_new ? session->folders.items[0] : arena_format(arena, "/retracelint-%s", name);
    return arena_format(arena, "%s.%s", path_join(arena, folder, name), is_notebook ? "ipynb" : "py");
  }
  // Jupytext shows a notebook as a script, and keeps a notebook in a .py file.
  if (has_suffix(path, ".ipynb") != is_notebook)
    return arena_format(arena, "%s.%s", path, is_notebook ? "ipynb" : "py");
  return path;
}

static void mark_edited(Session *session, Document *document) {
  document->is_stale = true;
  session->needs_check = true;
}

static void close_document(Session *session, Document *closed) {
  uint32_t kept = 0;
  array_each(document, &session->documents)
    if (*document != closed)
      session->documents.items[kept++] = *document;
  session->documents.count = kept;
  array_each(page, &closed->pages)
    diagnostics_clear(session, page);
  analysis_reload(session, closed->path);
  document_delete(closed);
}

static Document *open_document(Session *session, const char *uri, bool is_notebook) {
  Arena arena = {0};
  const char *path = path_for(session, &arena, uri, is_notebook);
  for (Document *earlier; (earlier = documents_at_uri(&session->documents, uri)) ||
                          (earlier = documents_at_path(&session->documents, path));)
    close_document(session, earlier);
  Document *document = document_new(uri, path, is_notebook);
  arena_free(&arena);
  array_push(&session->documents, document);
  mark_edited(session, document);
  return document;
}

// `item` is a TextDocumentItem.
static void fill_page(Page *page, const json_t *item) {
  page->version = json_integer_value(json_object_get(item, "version"));
  page->is_python = names_python(json_text_at(item, "languageId"));
  page->is_edited = true;
  text_set(&page->text, string_of(json_object_get(item, "text")));
}

static const char *edit_page(Session *session, Page *page, const json_t *identifier, const json_t *changes) {
  if (!json_is_array(changes))
    return "the changes must be a list";
  page->version = json_integer_value(json_object_get(identifier, "version"));
  page->is_edited = true;
  for (size_t i = 0; i < json_array_size(changes); i++) {
    const json_t *text = json_object_get(json_array_get(changes, i), "text");
    const json_t *where = json_object_get(json_array_get(changes, i), "range");
    Range range;
    if (!json_is_string(text))
      return "a change has no `text`";
    if (!where || json_is_null(where))
      text_set(&page->text, string_of(text));
    else if (range_from_json(where, &range))
      text_replace(&page->text, range, session->client.units, string_of(text));
    else
      return "a change has a bad `range`";
  }
  return NULL;
}

const char *on_text_opened(Session *session, const json_t *params, json_t **result) {
  (void)result;
  const json_t *item = json_object_get(params, "textDocument");
  const char *uri = json_text_at(item, "uri");
  if (!uri || !json_text_at(item, "text"))
    return "`textDocument` needs a `uri` and a `text`";
  if (!names_python(json_text_at(item, "languageId")) && !has_suffix(uri, ".py"))
    return NULL;
  Page page = {memory_copy_text(uri), .is_code = true, .is_pulled = session->client.pulls_diagnostics};
  fill_page(&page, item);
  Document *document = open_document(session, uri, false);
  array_push(&document->pages, page);
  return NULL;
}

const char *on_text_changed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  const json_t *identifier = json_object_get(params, "textDocument");
  Document *document;
  Page *page = documents_page(&session->documents, json_text_at(identifier, "uri"), &document);
  if (!page)
    return not_open;
  mark_edited(session, document);
  return edit_page(session, page, identifier, json_object_get(params, "contentChanges"));
}

static const char *close_uri(Session *session, const char *uri) {
  Document *document = documents_at_uri(&session->documents, uri);
  if (document)
    close_document(session, document);
  return document ? NULL : not_open;
}

const char *on_text_closed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  return close_uri(session, json_text_at(params, "textDocument.uri"));
}

static bool is_code_cell(const json_t *cell) {
  return json_integer_value(json_object_get(cell, "kind")) == CELL_CODE;
}

// A cell that is moved is deleted and inserted by one splice, and its text is not sent again.
static Page page_for_cell(PageList *deleted, const json_t *cell) {
  const char *uri = json_text_at(cell, "document");
  Page page = {0};
  array_each(old, deleted) {
    if (uri && old->uri && strcmp(old->uri, uri) == 0) {
      page = *old;
      *old = (Page){0};
      break;
    }
  }
  if (!page.uri)
    page.uri = memory_copy_text(uri ? uri : "");
  page.is_code = is_code_cell(cell);
  return page;
}

static void splice_cells(Session *session, Document *notebook, uint32_t start, uint32_t count,
                         const json_t *cells) {
  PageList old = notebook->pages, pages = {0};
  PageList deleted = {count ? old.items + start : NULL, count};
  for (uint32_t i = 0; i < start; i++)
    array_push(&pages, old.items[i]);
  for (size_t i = 0; i < json_array_size(cells); i++)
    array_push(&pages, page_for_cell(&deleted, json_array_get(cells, i)));
  for (uint32_t i = start + count; i < old.count; i++)
    array_push(&pages, old.items[i]);
  array_each(page, &deleted) {
    diagnostics_clear(session, page);
    page_free(page);
  }
  array_free(&old);
  notebook->pages = pages;
}

static void fill_cells(Document *notebook, const json_t *items) {
  for (size_t i = 0; i < json_array_size(items); i++) {
    Page *page = document_page(notebook, json_text_at(json_array_get(items, i), "uri"));
    if (page)
      fill_page(page, json_array_get(items, i));
  }
}

const char *on_notebook_opened(Session *session, const json_t *params, json_t **result) {
  (void)result;
  const char *uri = json_text_at(params, "notebookDocument.uri");
  if (!uri)
    return "`notebookDocument` needs a `uri`";
  Document *notebook = open_document(session, uri, true);
  splice_cells(session, notebook, 0, 0, json_at(params, "notebookDocument.cells"));
  fill_cells(notebook, json_object_get(params, "cellTextDocuments"));
  return NULL;
}

static const char *change_structure(Session *session, Document *notebook, const json_t *structure) {
  json_int_t start = json_integer_value(json_at(structure, "array.start"));
  json_int_t count = json_integer_value(json_at(structure, "array.deleteCount"));
  if (start < 0 || count < 0 || count > notebook->pages.count - start)
    return "the notebook has no such cells";
  splice_cells(session, notebook, (uint32_t)start, (uint32_t)count, json_at(structure, "array.cells"));
  fill_cells(notebook, json_object_get(structure, "didOpen"));
  return NULL;
}

const char *on_notebook_changed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  Document *notebook = documents_at_uri(&session->documents, json_text_at(params, "notebookDocument.uri"));
  if (!notebook || !notebook->is_notebook)
    return not_open;
  mark_edited(session, notebook);
  const char *error = change_structure(session, notebook, json_at(params, "change.cells.structure"));

  const json_t *cells = json_at(params, "change.cells.data");
  for (size_t i = 0; i < json_array_size(cells); i++) {
    Page *page = document_page(notebook, json_text_at(json_array_get(cells, i), "document"));
    if (page)
      page->is_code = is_code_cell(json_array_get(cells, i));
  }
  const json_t *edits = json_at(params, "change.cells.textContent");
  for (size_t i = 0; i < json_array_size(edits) && !error; i++) {
    const json_t *edit = json_array_get(edits, i);
    Page *page = document_page(notebook, json_text_at(edit, "document.uri"));
    error = page ? edit_page(session, page, json_at(edit, "document"), json_at(edit, "changes")) : not_open;
  }
  return error;
}

const char *on_notebook_closed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  return close_uri(session, json_text_at(params, "notebookDocument.uri"));
}

const char *on_saved(Session *session, const json_t *params, json_t **result) {
  (void)params, (void)result;
  // With nobody watching the disk, this is our cue to catch up with it.
  if (!session->client.watches_files)
    analysis_reset(session);
  return NULL;
}

static bool is_configuration(const Session *session, const char *path) {
  static const char *const names[] = {"/pyproject.toml", "retracelint.toml", "/.gitignore", "/.ignore",
                                      "/.git"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (has_suffix(path, names[i]))
      return true;
  array_each(input, &session->inputs)
    if (path_within(*input, path))
      return true;
  return false;
}

// A running job writes logs and checkpoints all the time, and those must cost nothing.
static bool may_hold_code(const char *path, bool is_created_or_deleted) {
  if (has_suffix(path, ".py") || has_suffix(path, ".ipynb"))
    return true;
  struct stat status;
  return is_created_or_deleted && !strstr(path, "/.git/") && !strstr(path, "/__pycache__") &&
         (stat(path, &status) != 0 || S_ISDIR(status.st_mode));
}

static void file_changed(Session *session, const char *path, bool is_created_or_deleted) {
  if (is_configuration(session, path))
    analysis_reset(session);
  else if (!documents_at_path(&session->documents, path) && may_hold_code(path, is_created_or_deleted))
    analysis_reload(session, path);
}

const char *on_files_changed(Session *session, const json_t *params, json_t **result) {
  (void)result;
  const json_t *changes = json_object_get(params, "changes");
  Arena arena = {0};
  for (size_t i = 0; i < json_array_size(changes); i++) {
    const json_t *change = json_array_get(changes, i);
    const char *path = uri_to_path(&arena, json_text_at(change, "uri"));
    if (path)
      file_changed(session, path, json_integer_value(json_object_get(change, "type")) != FILE_CHANGED);
  }
  arena_free(&arena);
  return NULL;
}
