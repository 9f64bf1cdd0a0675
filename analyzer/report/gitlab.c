// A GitLab code quality report.
#include "report/fingerprint.h"
#include "report/format.h"
#include "report/json.h"

static json_t *issue_of(const Finding *finding, const Fingerprint *fingerprint, Arena *arena) {
  static const char *const severities[] = {
      [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "major", [SEVERITY_ERROR] = "critical"};
  Span span = finding->span;
  json_t *lines = json_pack("{si si}", "begin", (int)source_position(span.source, span.start).file_line,
                            "end", (int)source_position(span.source, span.end).file_line);
  return json_pack("{so ss ss ss s{so so}}", "description",
                   json_of_text(arena_format(arena, "%s %s", finding->code, finding->message)), "check_name",
                   finding->code, "fingerprint", fingerprint_text(fingerprint, arena), "severity",
                   severities[finding->severity], "location", "path", json_of_text(fingerprint->path),
                   "lines", lines);
}

void format_gitlab(Buffer *out, const Output *output) {
  const Report *report = output->report;
  Arena arena = {0};
  Fingerprint *fingerprints = fingerprints_of(report, output->repository, &arena);
  json_t *issues = json_array();
  for (uint32_t i = 0; i < report->findings.count; i++)
    json_array_append_new(issues, issue_of(&report->findings.items[i], &fingerprints[i], &arena));
  json_add(out, issues, true);
  arena_free(&arena);
}
