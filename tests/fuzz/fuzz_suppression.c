// The input is a Python file. Each of its unused suppressions becomes a finding, which every format then
// prints.
#include "report/diff.h"
#include "report/format.h"
#include "report/suppression.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static void (*const formats[])(Buffer *, const Output *) = {format_full, format_json, format_github,
                                                              format_gitlab, format_junit};
  Str text = {(const char *)data, size};
  Source *source = source_from_text("/project/a.py", text);
  Report report = {0};
  suppressions_report_unused(&(Suppressions){.arena = &report.arena}, source, ~(RuleSet)0, &report);
  Span whole = {source, 0, (uint32_t)source->text.length};
  Finding finding = {"RT101", "name", SEVERITY_NOTE, .span = whole, .message = source->text.data};
  array_push_in(&report.arena, &report.findings, finding);
  Edit edit;
  if (suppression_edit(&finding, &report.arena, &edit) && edit.end > source->text.length)
    abort();
  Buffer out = {0};
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    formats[i](&out, &(Output){&report, &(TextList){0}, "/project", "/project"});
  diff_add(&out, "a.py", str_slice(text, 0, size / 2), str_slice(text, size / 2, size), false, true);
  if (memchr(out.data, '\033', out.length) || str_find(buffer_str(&out), "##["))
    abort();
  buffer_free(&out);
  arena_free(&report.arena);
  source_delete(source);
  return 0;
}
