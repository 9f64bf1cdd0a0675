// Hover: the explanation of each finding under the cursor, or what is known of the traced call around it.
#include "base/path.h"
#include "lsp/session.h"
#include "records/records.h"
#include "report/json.h"
#include "report/text.h"
#include "rules/catalog.h"

#include <ctype.h>

// Text for a hover, in Markdown or plain. Only the add_ functions' own markup is markup.
typedef struct {
  Buffer text;
  bool is_markdown;
  const char *base; // paths are shown from this folder
} Card;

// The length of the `code span` that `text` starts with, or 0. A backtick after it would change its meaning.
static size_t code_span_length(const char *text) {
  size_t inside = text[0] == '`' ? strcspn(text + 1, "`\r\n") : 0;
  return inside > 0 && text[inside + 1] == '`' && text[inside + 2] != '`' ? inside + 2 : 0;
}

// Messages quote code in backticks, which is kept. Nothing else in them may turn into a link, an image or
// HTML.
static void add_text(Card *card, const char *text) {
  for (const char *start = text; *text;) {
    size_t span = text > start && text[-1] == '`' ? 0 : code_span_length(text);
    if (span) {
      buffer_append(&card->text, (Str){text, span});
      text += span;
      continue;
    }
    if (card->is_markdown && strchr("\\`*_[]<>&~|#$", *text))
      buffer_add_byte(&card->text, '\\');
    buffer_add_byte(&card->text, iscntrl((unsigned char)*text) ? ' ' : *text);
    text++;
  }
}

static void add_code(Card *card, const char *code) {
  Buffer quoted = {0};
  buffer_format(&quoted, "`%s`", code);
  add_text(card, quoted.data);
  buffer_free(&quoted);
}

static void add_label(Card *card, const char *label) {
  buffer_format(&card->text, card->is_markdown ? "%s**%s** " : "%s%s ", card->text.length ? "\n\n" : "",
                label);
}

static void add_paragraph(Card *card, const char *label, const char *text) {
  if (!text)
    return;
  add_label(card, label);
  add_text(card, text);
}

static void add_link(Card *card, const char *title, const char *url) {
  bool is_web = url && (str_starts_with(str_of(url), "https://") || str_starts_with(str_of(url), "http://"));
  bool is_link = is_web && card->is_markdown && !url[strcspn(url, "<>\\\r\n")];
  buffer_add(&card->text, is_link ? "[" : "");
  add_text(card, title);
  if (is_link) {
    buffer_format(&card->text, "](<%s>)", url);
  } else if (url) {
    buffer_add(&card->text, " ");
    add_text(card, url);
  }
}

static void add_arguments(Card *card, const ArgumentNotes *arguments) {
  if (arguments->count)
    add_label(card, "Arguments:");
  array_each(argument, arguments) {
    buffer_add(&card->text, "\n- ");
    add_code(card, argument->name);
    buffer_add(&card->text, ": ");
    add_text(card, argument->value);
  }
}

static void add_reason(Card *card, const Reason *reason) {
  buffer_add(&card->text, "\n- ");
  if (reason->span.source) {
    Buffer place = {0};
    text_add_place(&place, reason->span, card->base);
    add_text(card, place.data);
    buffer_add(&card->text, " ");
    buffer_free(&place);
  }
  add_text(card, reason->message);
}

static void add_record(Card *card, const Record *record, Cause cause) {
  add_label(card, "Record:");
  add_link(card, record->id, record->url);
  const char *advice = record_advice(record, cause);
  if (advice) {
    buffer_add(&card->text, ": ");
    add_text(card, advice);
  }
}

static void add_finding(Card *card, const Finding *finding) {
  if (card->text.length)
    buffer_add(&card->text, "\n\n---");
  add_paragraph(card, finding->code, finding->message);
  if (finding->why.count)
    add_label(card, "Why:");
  array_each(reason, &finding->why)
    add_reason(card, reason);
  add_arguments(card, &finding->arguments);
  add_paragraph(card, "Fix:", finding->advice);
  add_paragraph(card, finding->fix ? "The automatic fix is unsafe:" : "No automatic fix:", finding->no_fix);
  add_paragraph(card, "At run time:", finding->predicted);
  array_each(record, &finding->records)
    add_record(card, *record, finding->cause);
  const RuleInfo *rule = rule_find(finding->code);
  if (rule) {
    add_paragraph(card, "Rule:", rule->summary);
    buffer_format(&card->text, " More: `retracelint explain %s`", rule->name);
  }
}

static void add_call(Card *card, const CallNote *call) {
  add_label(card, "Traced call:");
  add_code(card, call->function ? call->function : "function");
  buffer_format(&card->text, " (%s)", call->framework);
  add_arguments(card, &call->arguments);
  add_paragraph(card, "Cache key:", call->cache_key);
}

static bool is_under_cursor(const Session *session, Span span, const Page *page, Point cursor, Range *range) {
  return session_finds_in(session, span, page, range) && ranges_meet(*range, (Range){cursor, cursor});
}

// Returns the range that the card speaks of.
static Range fill_card(Card *card, const Session *session, const Page *page, Point cursor) {
  Range range, subject = {0};
  array_each(finding, &session->shown.findings) {
    if (is_under_cursor(session, finding->span, page, cursor, &range)) {
      add_finding(card, finding);
      subject = range;
    }
  }
  if (card->text.length)
    return subject;
  const CallNote *innermost = NULL;
  array_each(call, &session->shown.results->report.calls) {
    if (is_under_cursor(session, call->span, page, cursor, &range) &&
        (!innermost || call->span.end - call->span.start < innermost->span.end - innermost->span.start)) {
      innermost = call;
      subject = range;
    }
  }
  if (innermost)
    add_call(card, innermost);
  return subject;
}

static const char *folder_of(const Session *session, const Document *document, Arena *arena) {
  array_each(folder, &session->folders)
    if (path_within(*folder, document->path))
      return *folder;
  const char *parent = path_parent(arena, document->path);
  return parent ? parent : "/";
}

const char *on_hover(Session *session, const json_t *params, json_t **result) {
  const char *uri = json_text_at(params, "textDocument.uri");
  Point cursor;
  if (!uri || !point_from_json(json_object_get(params, "position"), &cursor))
    return "a hover needs `textDocument.uri` and a `position`";
  Document *document;
  const Page *page = documents_page(&session->documents, uri, &document);
  if (!page)
    return NULL;
  Arena arena = {0};
  Card card = {.is_markdown = session->client.shows_markdown, .base = folder_of(session, document, &arena)};
  Range range = fill_card(&card, session, page, cursor);
  if (card.text.length)
    *result = json_pack("{s{ssso}so}", "contents", "kind", card.is_markdown ? "markdown" : "plaintext",
                        "value", json_of_text(card.text.data), "range", range_to_json(range));
  buffer_free(&card.text);
  arena_free(&arena);
  return NULL;
}
