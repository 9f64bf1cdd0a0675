// The whole engine on one file: outline, lowering, the interpreter, the rules and their fixes.
#include "engine/engine.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
  if (!holds)
    abort();
}

static void check_finding(const Finding *finding) {
  require(finding->message && finding->span.start <= finding->span.end);
  require(finding->span.end <= finding->span.source->text.length);
  uint32_t reached = 0;
  for (uint32_t i = 0; finding->fix && i < finding->fix->edits.count; i++) {
    const Edit *edit = &finding->fix->edits.items[i];
    require(reached <= edit->start && edit->start <= edit->end &&
            edit->end <= finding->fix->source->text.length);
    reached = edit->end;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Project *project = project_new(&(ProjectOptions){.root = "/project"});
  project_put(project, source_from_bytes("/project/main.py", (Str){(const char *)data, size}));
  Report *report = engine_check(project, &(CheckOptions){.report_all = true,
                                                         .strict = true,
                                                         .describe_calls = true,
                                                         .without_skipping = true,
                                                         .threads = 1});
  array_each(finding, &report->findings)
    check_finding(finding);
  report_delete(report);
  project_delete(project);
  return 0;
}
