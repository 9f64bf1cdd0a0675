#include "report/json.h"

#include "base/path.h"
#include "base/utf8.h"
#include "records/records.h"
#include "report/format.h"
#include "report/text.h"

json_t *json_of_text(const char *text) {
  if (!text)
    return json_null();
  json_t *string = json_string(text);
  if (string)
    return string;
  Buffer valid = {0};
  Str whole = str_of(text);
  for (size_t at = 0; at < whole.length;)
    utf8_append(&valid, utf8_next(whole, &at));
  string = json_string(valid.data);
  buffer_free(&valid);
  return string;
}

static json_t *json_of_path(const char *path, const char *base) {
  Arena scratch = {0};
  json_t *relative = json_of_text(path_relative(&scratch, base, path));
  arena_free(&scratch);
  return relative;
}

static json_t *number_or_null(int64_t number) {
  return number ? json_integer(number) : json_null();
}

static void set_position(json_t *object, Position position) {
  json_object_set_new(object, "cell", number_or_null(position.cell));
  json_object_set_new(object, "line", number_or_null(position.line));
  json_object_set_new(object, "column", number_or_null(position.column));
}

static void set_range(json_t *object, Span span) {
  Position start = source_position(span.source, span.start), end = source_position(span.source, span.end);
  if (end.cell != start.cell) // the end of one cell is also the start of the next
    end = (Position){.line = source_position(span.source, span.end - 1).line + 1, .column = 1};
  set_position(object, start);
  json_object_set_new(object, "end_line", json_integer(end.line));
  json_object_set_new(object, "end_column", json_integer(end.column));
}

static json_t *json_of_reason(const Reason *reason, const char *base) {
  const Source *source = reason->span.source;
  json_t *object = json_pack("{so}", "path", source ? json_of_path(source->path, base) : json_null());
  set_position(object, source ? source_position(source, reason->span.start) : (Position){0});
  json_object_set_new(object, "message", json_of_text(reason->message));
  return object;
}

static json_t *json_of_fix(const Finding *finding, const char *base) {
  const Fix *fix = finding->fix;
  if (!fix)
    return json_null();
  json_t *edits = json_array();
  array_each(edit, &fix->edits) {
    json_t *object = json_object();
    set_range(object, (Span){fix->source, edit->start, edit->end});
    json_object_set_new(object, "content", json_of_text(edit->replacement));
    json_array_append_new(edits, object);
  }
  return json_pack("{so ss so so so*}", "message", json_of_text(fix->title), "applicability",
                   fix->is_safe ? "safe" : "unsafe", "path", json_of_path(fix->source->path, base), "edits",
                   edits, "unsafe_because", finding->no_fix ? json_of_text(finding->no_fix) : NULL);
}

json_t *json_of_finding(const Finding *finding, const char *base) {
  json_t *arguments = json_array(), *why = json_array(), *records = json_array();
  array_each(argument, &finding->arguments)
    json_array_append_new(arguments, json_pack("{so so}", "name", json_of_text(argument->name), "value",
                                               json_of_text(argument->value)));
  array_each(reason, &finding->why)
    json_array_append_new(why, json_of_reason(reason, base));
  array_each(record, &finding->records)
    json_array_append_new(records, record_to_json(*record, finding->cause));

  json_t *object =
      json_pack("{ss ss ss so}", "code", finding->code, "name", finding->name, "severity",
                severity_name(finding->severity), "path", json_of_path(finding->span.source->path, base));
  set_range(object, finding->span);
  json_object_set_new(object, "message", json_of_text(finding->message));
  json_object_set_new(object, "framework", json_of_text(finding->framework));
  json_object_set_new(object, "function", json_of_text(finding->function));
  json_object_set_new(object, "parameter", json_of_text(finding->parameter));
  json_object_set_new(object, "traces", number_or_null(finding->traces));
  json_object_set_new(object, "arguments", arguments);
  json_object_set_new(object, "why", why);
  json_object_set_new(object, "records", records);
  json_object_set_new(object, "fix", json_of_fix(finding, base));
  if (finding->no_fix && !finding->fix)
    json_object_set_new(object, "no_fix", json_of_text(finding->no_fix));
  return object;
}

static json_t *json_of_problem(const Problem *problem, const char *base) {
  return json_pack("{so so* so so}", "path", json_of_path(problem->path, base), "cell",
                   problem->cell ? json_integer(problem->cell) : NULL, "line", number_or_null(problem->line),
                   "message", json_of_text(problem->message));
}

// Also escapes what JSON allows but a terminal or a CI log would obey: C1 controls and `##[`. Both can occur
// only inside a string, and jansson never splits a string's plain text between two calls.
static int append_dumped(const char *data, size_t size, void *out) {
  size_t copied = 0;
  for (size_t at = 0; at + 1 < size; at++) {
    unsigned char byte = (unsigned char)data[at], next = (unsigned char)data[at + 1];
    bool is_control = byte == 0xc2 && next <= 0x9f;
    if (!is_control && !(byte == '#' && str_starts_with((Str){data + at, size - at}, "##[")))
      continue;
    buffer_append(out, (Str){data + copied, at - copied});
    buffer_format(out, "\\u%04x", is_control ? next : byte);
    at += is_control;
    copied = at + 1;
  }
  buffer_append(out, (Str){data + copied, size - copied});
  return 0;
}

void json_add(Buffer *out, json_t *value, bool indented) {
  json_dump_callback(value, append_dumped, out, JSON_ENCODE_ANY | (indented ? JSON_INDENT(2) : 0));
  buffer_add_byte(out, '\n');
  json_decref(value);
}

void format_json(Buffer *out, const Output *output) {
  json_t *findings = json_array(), *problems = json_array();
  array_each(finding, &output->report->findings)
    json_array_append_new(findings, json_of_finding(finding, output->folder));
  array_each(problem, &output->report->problems)
    json_array_append_new(problems, json_of_problem(problem, output->folder));
  Tally tally = tally_findings(output->report);
  json_t *summary = json_pack("{si si si si}", "files", (int)output->files->count, "errors", tally.errors,
                              "warnings", tally.warnings, "notes", tally.notes);
  json_add(out,
           json_pack("{si so so so}", "version", 1, "findings", findings, "problems", problems, "summary",
                     summary),
           true);
}

void format_json_lines(Buffer *out, const Output *output) {
  array_each(finding, &output->report->findings)
    json_add(out, json_of_finding(finding, output->folder), false);
}
