// GitHub workflow commands: one annotation a line.
#include "base/path.h"
#include "report/format.h"
#include "report/style.h"
#include "report/text.h"

// The runner decodes `%XX` only for the `reserved` bytes, so anything else that is unsafe gets a visible
// escape.
static void add_escaped(Buffer *out, const char *text, const char *reserved) {
  while (*text) {
    size_t plain = strcspn(text, reserved);
    style_add_safe(out, (Str){text, plain});
    text += plain;
    if (*text)
      buffer_format(out, "%%%02X", (unsigned char)*text++);
  }
}

static void add_file(Buffer *out, const char *path, const Output *output) {
  Arena scratch = {0};
  buffer_add(out, "file=");
  add_escaped(out, path_relative(&scratch, output->repository, path), "%\r\n:,");
  arena_free(&scratch);
}

// Frees `message`.
static void add_message(Buffer *out, Buffer *message) {
  buffer_add(out, "::");
  add_escaped(out, message->data, "%\r\n");
  buffer_add_byte(out, '\n');
  buffer_free(message);
}

static void add_finding(Buffer *out, const Finding *finding, const Output *output) {
  const Source *source = finding->span.source;
  Position start = source_position(source, finding->span.start);
  Position end = source_position(source, finding->span.end);
  buffer_format(out, "::%s title=retracelint (%s),",
                finding->severity == SEVERITY_NOTE ? "notice" : severity_name(finding->severity),
                finding->code);
  add_file(out, source->path, output);
  buffer_format(out, ",line=%u,endLine=%u", start.file_line, end.file_line);
  if (start.line == end.line && !source->is_notebook)
    buffer_format(out, ",col=%u,endColumn=%u", start.column, end.column);
  // Only the first few annotations are shown on the code, so the log needs the place too.
  Buffer message = {0};
  text_add_place(&message, finding->span, output->repository);
  buffer_format(&message, ": %s ", finding->code);
  text_add_description(&message, finding, output->repository);
  add_message(out, &message);
}

void format_github(Buffer *out, const Output *output) {
  array_each(finding, &output->report->findings)
    add_finding(out, finding, output);
}
