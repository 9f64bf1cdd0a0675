// SARIF 2.1.0, with the fields that GitHub's code scanning requires beyond the schema.
#include "base/path.h"
#include "base/utf8.h"
#include "records/records.h"
#include "report/fingerprint.h"
#include "report/format.h"
#include "report/json.h"
#include "report/suppression.h"
#include "report/text.h"
#include "rules/catalog.h"

#include <ctype.h>

#define SCHEMA "https://json.schemastore.org/sarif-2.1.0.json"

// Braces are placeholders and `[text](target)` is a link, so literal ones are escaped.
static json_t *message_of(const char *text) {
  bool looks_linked = strstr(text, "](");
  Buffer escaped = {0};
  for (; *text; text++) {
    if (*text == '{' || *text == '}')
      buffer_add_byte(&escaped, *text);
    else if (looks_linked && (*text == '[' || *text == ']'))
      buffer_add_byte(&escaped, '\\');
    buffer_add_byte(&escaped, *text);
  }
  json_t *message = json_pack("{so}", "text", json_of_text(buffer_str(&escaped).data));
  buffer_free(&escaped);
  return message;
}

static json_t *artifact_of(const char *path, const char *base) {
  Arena scratch = {0};
  Buffer uri = {0};
  for (const char *byte = path_relative(&scratch, base, path); *byte; byte++) {
    bool is_plain = isalnum((unsigned char)*byte) || strchr("/-._~", *byte);
    buffer_format(&uri, is_plain ? "%c" : "%%%02X", (unsigned char)*byte);
  }
  json_t *artifact = json_pack("{ss}", "uri", uri.data);
  buffer_free(&uri);
  arena_free(&scratch);
  return artifact;
}

static json_t *region_between(Position start, Position end) {
  return json_pack("{si si si si}", "startLine", (int)start.file_line, "startColumn", (int)start.column,
                   "endLine", (int)end.file_line, "endColumn", (int)end.column);
}

static json_t *region_of(Span span) {
  Position start = source_position(span.source, span.start), end = source_position(span.source, span.end);
  if (span.source->is_notebook) { // a cell's columns are not those of the JSON line that holds it
    start.column = 1;
    end.column = 2;
  }
  return region_between(start, end);
}

static json_t *location_of(Span span, const char *message, const char *base) {
  json_t *place = span.source ? json_pack("{so so}", "artifactLocation", artifact_of(span.source->path, base),
                                          "region", region_of(span))
                              : NULL;
  return json_pack("{so* so*}", "physicalLocation", place, "message", message ? message_of(message) : NULL);
}

// The steps of `why`, ending at the finding.
static json_t *code_flows_of(const Finding *finding, const char *base) {
  if (!finding->why.count)
    return NULL;
  json_t *steps = json_array();
  array_each(reason, &finding->why)
    json_array_append_new(steps,
                          json_pack("{so}", "location", location_of(reason->span, reason->message, base)));
  json_array_append_new(steps,
                        json_pack("{so}", "location", location_of(finding->span, finding->message, base)));
  return json_pack("[{s[{so}]}]", "threadFlows", "locations", steps);
}

static json_t *replacement_of(json_t *region, const char *text) {
  return json_pack("{so s{so}}", "deletedRegion", region, "insertedContent", "text", json_of_text(text));
}

static json_t *script_replacements_of(const Fix *fix) {
  json_t *replacements = json_array();
  array_each(edit, &fix->edits)
    json_array_append_new(replacements, replacement_of(region_of((Span){fix->source, edit->start, edit->end}),
                                                       edit->replacement));
  return replacements;
}

// Moves `position` over the bytes of `text` from `from` to `to`.
static Position advanced(Position position, Str text, size_t from, size_t to) {
  for (size_t at = from; at < to; at++) {
    bool ends_line = text.data[at] == '\n';
    position.file_line += ends_line;
    position.column = ends_line ? 1 : position.column + ((text.data[at] & 0xc0) != 0x80);
  }
  return position;
}

static json_t *saved_replacements_of(Str saved, const SavedEdits *edits) {
  json_t *replacements = json_array();
  Position end = {.file_line = 1, .column = 1};
  size_t at = str_starts_with(saved, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
  array_each(edit, edits) {
    Position start = advanced(end, saved, at, edit->start);
    end = advanced(start, saved, edit->start, edit->end);
    at = edit->end;
    json_array_append_new(replacements, replacement_of(region_between(start, end), edit->replacement.data));
  }
  return replacements;
}

// SARIF knows no cells, so these are edits of the JSON. NULL when the file is no longer what was checked.
static json_t *notebook_replacements_of(const Fix *fix, const Output *output) {
  Arena arena = {0};
  Buffer saved = {0};
  SavedEdits edits = {0};
  bool is_translated = output->read_saved && output->read_saved(output->context, fix->source->path, &saved) &&
                       !source_translate_edits(fix->source, buffer_str(&saved), fix->edits.items,
                                               fix->edits.count, &arena, &edits) &&
                       edits.count == fix->edits.count;
  json_t *replacements = is_translated ? saved_replacements_of(buffer_str(&saved), &edits) : NULL;
  buffer_free(&saved);
  arena_free(&arena);
  return replacements;
}

static json_t *fixes_of(const Fix *fix, const Output *output) {
  if (!fix)
    return NULL;
  json_t *replacements =
      fix->source->is_notebook ? notebook_replacements_of(fix, output) : script_replacements_of(fix);
  if (!replacements)
    return NULL;
  return json_pack("[{so s[{so so}] s{ss}}]", "description", message_of(fix->title), "artifactChanges",
                   "artifactLocation", artifact_of(fix->source->path, output->repository), "replacements",
                   replacements, "properties", "applicability", fix->is_safe ? "safe" : "unsafe");
}

static json_t *result_message_of(const Finding *finding) {
  Buffer text = {0};
  buffer_add(&text, finding->message);
  Position position = source_position(finding->span.source, finding->span.start);
  if (position.cell)
    buffer_format(&text, " (cell %u, line %u)", position.cell, position.line);
  if (finding->advice)
    buffer_format(&text, "\nFix: %s", finding->advice);
  array_each(record, &finding->records)
    if ((*record)->url)
      buffer_format(&text, "\nRecord %s: %s", (*record)->id, (*record)->url);
  json_t *message = message_of(text.data);
  buffer_free(&text);
  return message;
}

// GitHub computes `primaryLocationLineHash` itself and warns about any other value, so ours has its own key.
static json_t *result_of(const Finding *finding, const char *fingerprint, const Output *output) {
  const char *base = output->repository;
  json_t *records = json_array();
  array_each(record, &finding->records)
    json_array_append_new(records, record_to_json(*record, finding->cause));
  return json_pack("{ss ss so s[o] so* so* s{ss} s{so}}", "ruleId", finding->code, "level",
                   severity_name(finding->severity), "message", result_message_of(finding), "locations",
                   location_of(finding->span, NULL, base), "codeFlows", code_flows_of(finding, base), "fixes",
                   fixes_of(finding->fix, output), "partialFingerprints", "retracelint/v1", fingerprint,
                   "properties", "records", records);
}

static json_t *descriptor_of(const RuleInfo *rule, const char *documentation) {
  // The help is a page and not a message: its code examples must keep their braces.
  const char *page = documentation && *documentation ? documentation : rule->summary;
  json_t *help = json_pack("{ss ss}", "text", page, "markdown", page);
  return json_pack("{ss ss so so so}", "id", rule->code, "name", rule->name, "shortDescription",
                   message_of(rule->summary), "fullDescription", message_of(rule->summary), "help", help);
}

static json_t *descriptors(void) {
  json_t *rules = json_array();
  json_array_append_new(rules, descriptor_of(&unused_suppression_rule, NULL));
  for (size_t i = 0; i < rule_count(); i++)
    json_array_append_new(rules, descriptor_of(rule_at(i), rule_documentation(rule_at(i))));
  return rules;
}

static json_t *notification_of(const Problem *problem, const char *base) {
  json_t *region =
      problem->line && !problem->cell ? json_pack("{si}", "startLine", (int)problem->line) : NULL;
  return json_pack("{ss so s[{s{so so*}}]}", "level", "warning", "message", message_of(problem->message),
                   "locations", "physicalLocation", "artifactLocation", artifact_of(problem->path, base),
                   "region", region);
}

void format_sarif(Buffer *out, const Output *output) {
  const Report *report = output->report;
  const char *base = output->repository;
  Arena arena = {0};
  Fingerprint *fingerprints = fingerprints_of(report, base, &arena);
  json_t *results = json_array(), *notifications = json_array();
  for (uint32_t i = 0; i < report->findings.count; i++)
    json_array_append_new(
        results, result_of(&report->findings.items[i], fingerprint_text(&fingerprints[i], &arena), output));
  array_each(problem, &report->problems)
    json_array_append_new(notifications, notification_of(problem, base));
  json_t *driver =
      json_pack("{ss ss so}", "name", "retracelint", "version", RETRACELINT_VERSION, "rules", descriptors());
  json_t *run = json_pack("{s{so} ss s[{sb so}] so}", "tool", "driver", driver, "columnKind",
                          "unicodeCodePoints", "invocations", "executionSuccessful", true,
                          "toolExecutionNotifications", notifications, "results", results);
  json_add(out, json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run), true);
  arena_free(&arena);
}
