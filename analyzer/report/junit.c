// A JUnit report: a warning or an error is a failure, a note is skipped, and a problem is an error.
#include "base/path.h"
#include "base/utf8.h"
#include "report/format.h"
#include "report/text.h"

// XML has no way at all to write these.
static bool is_forbidden(uint32_t character) {
  return (character < ' ' && character != '\t' && character != '\n' && character != '\r') ||
         character == 0xfffe || character == 0xffff;
}

// For text and attributes alike. Line ends are references too, so that no text starts a line of a CI log.
static void add_escaped(Buffer *out, const char *text) {
  Str whole = str_of(text);
  for (size_t at = 0; at < whole.length;) {
    bool starts_command = str_starts_with(str_slice(whole, at, whole.length), "##[");
    uint32_t character = utf8_next(whole, &at);
    if (is_forbidden(character))
      utf8_append(out, UTF8_REPLACEMENT);
    else if (starts_command || character < ' ' || (character >= 0x7f && character <= 0x9f) ||
             (character < 0x7f && strchr("<>&\"", (int)character)))
      buffer_format(out, "&#%u;", character);
    else
      utf8_append(out, character);
  }
}

static void add_attribute(Buffer *out, const char *name, const char *value) {
  buffer_format(out, " %s=\"", name);
  add_escaped(out, value);
  buffer_add_byte(out, '"');
}

typedef struct {
  const char *name, *path, *element, *message, *text;
  uint32_t line;
} TestCase;

static void add_case(Buffer *out, TestCase test) {
  buffer_add(out, "    <testcase");
  add_attribute(out, "name", test.name);
  add_attribute(out, "classname", test.path);
  add_attribute(out, "file", test.path);
  if (test.line)
    buffer_format(out, " line=\"%u\"", test.line);
  buffer_format(out, ">\n      <%s", test.element);
  add_attribute(out, "message", test.message);
  buffer_add_byte(out, '>');
  add_escaped(out, test.text);
  buffer_format(out, "</%s>\n    </testcase>\n", test.element);
}

// GitLab drops all but the first of equal names, so `repeats` tells apart findings of one rule at one place.
static void add_finding(Buffer *out, const Finding *finding, unsigned repeats, const char *base,
                        Arena *arena) {
  Span span = finding->span;
  Buffer name = {0}, text = {0};
  buffer_format(&name, "%s ", finding->code);
  text_add_place(&name, span, base);
  if (repeats)
    buffer_format(&name, " (%u)", repeats + 1);
  text_add_description(&text, finding, base);
  add_case(out, (TestCase){name.data, path_relative(arena, base, span.source->path),
                           finding->severity == SEVERITY_NOTE ? "skipped" : "failure", finding->message,
                           text.data, source_position(span.source, span.start).file_line});
  buffer_free(&name);
  buffer_free(&text);
}

static void add_problem(Buffer *out, const Problem *problem, size_t number, const char *base, Arena *arena) {
  const char *path = path_relative(arena, base, problem->path);
  add_case(out, (TestCase){arena_format(arena, "problem %zu in %s", number, path), path, "error",
                           problem->message, problem->message, problem->cell ? 0 : problem->line});
}

static bool shares_place_and_rule(const Finding *a, const Finding *b) {
  return a->span.source == b->span.source && a->span.start == b->span.start && strcmp(a->code, b->code) == 0;
}

void format_junit(Buffer *out, const Output *output) {
  const Report *report = output->report;
  Arena arena = {0};
  Tally tally = tally_findings(report);
  uint32_t cases = report->findings.count + report->problems.count;
  const char *counts = arena_format(&arena, "name=\"retracelint\" tests=\"%u\" failures=\"%d\" errors=\"%u\"",
                                    MAX_OF(cases, 1), tally.errors + tally.warnings, report->problems.count);
  buffer_format(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n", counts);
  buffer_format(out, "  <testsuite %s skipped=\"%d\">\n", counts, tally.notes);
  unsigned repeats = 0;
  array_each(finding, &report->findings) {
    repeats =
        finding > report->findings.items && shares_place_and_rule(finding, finding - 1) ? repeats + 1 : 0;
    add_finding(out, finding, repeats, output->repository, &arena);
  }
  for (size_t i = 0; i < report->problems.count; i++)
    add_problem(out, &report->problems.items[i], i + 1, output->repository, &arena);
  if (!cases) // some readers take a report without tests for a failed run
    buffer_add(out, "    <testcase name=\"No findings\" classname=\"retracelint\"/>\n");
  buffer_add(out, "  </testsuite>\n</testsuites>\n");
  arena_free(&arena);
}
