// What the editor has open. A document is one file to the analysis, and is made of pages, which are what the
// protocol calls text documents: a Python file has one page, and a notebook has one for each cell.
#pragma once
#include "engine/finding.h"
#include "lsp/text.h"

typedef struct {
  char *uri; // as the client spelled it
  json_int_t version;
  EditorText text;
  bool is_code, is_python; // a notebook also has Markdown cells, and code in other languages
  bool is_pulled;          // the client asks for its diagnostics, so they are not published
  bool is_edited;          // since its diagnostics were last sent
  uint64_t delivered;      // the hash of those, or 0
} Page;

typedef Array(Page) PageList;

typedef struct {
  char *uri;
  char *path; // absolute; made up for a buffer that is no file
  bool is_notebook;
  bool is_stale;    // the workspace does not have this text yet
  bool has_project; // the workspace has met its path
  PageList pages;
} Document;

typedef Array(Document *) DocumentList;

// A span as the editor sees it.
typedef struct {
  Document *document; // NULL when the file is not open
  Page *page;         // likewise
  Range range;
} Place;

Document *document_new(const char *uri, const char *path, bool is_notebook);
void document_delete(Document *document);
void page_free(Page *page);
// The current text, for the workspace.
Source *document_to_source(const Document *document);

// Each returns NULL when there is none. Two spellings of one `file:` URI are the same.
Document *documents_at_path(const DocumentList *documents, const char *path);
Document *documents_at_uri(const DocumentList *documents, const char *uri);
Page *document_page(const Document *document, const char *uri);
Page *documents_page(const DocumentList *documents, const char *uri, Document **document);

// `span` must have a place, in a source that is up to date. In a notebook that is not open, the range is the
// start of the line of the saved file. A span that leaves its cell is cut off there.
Place documents_locate(const DocumentList *documents, Span span, Units units);
// A new protocol Location.
json_t *place_to_location(Place place, const Source *source);
