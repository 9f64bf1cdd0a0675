// After how many compiles a tracer stops. A project sets that anywhere, often in code that we do not run, so
// it is read from the text of the entry point's file and the tracer's.
#include "rules/rule.h"

#include <ctype.h>

enum { NOT_SET = -1, LIMIT_UNKNOWN = 0, MOST_DIGITS = 6 };

// Of `name = 64` or `"name", 64`, given what follows the name.
static int number_given(Str rest) {
  size_t at = 0, digits = 0;
  int number = 0;
  while (at < rest.length && rest.data[at] && strchr("\"' \t=,", rest.data[at]))
    at++;
  for (; at < rest.length && isdigit((unsigned char)rest.data[at]) && digits++ < MOST_DIGITS; at++)
    number = number * 10 + rest.data[at] - '0';
  while (at < rest.length && (rest.data[at] == ' ' || rest.data[at] == '\t'))
    at++;
  return at == rest.length || strchr("\r,);", rest.data[at]) ? number : LIMIT_UNKNOWN;
}

static Str next_line_of_code(Str *text) {
  const char *end = memchr(text->data, '\n', text->length);
  Str line = str_slice(*text, 0, end ? (size_t)(end - text->data) : text->length);
  *text = str_slice(*text, line.length + (end != NULL), text->length);
  const char *comment = memchr(line.data, '#', line.length);
  return comment ? str_slice(line, 0, (size_t)(comment - line.data)) : line;
}

// `limit` is what was read so far. Two different numbers leave it unknown.
static int read_limit(Str text, const char *name, int limit) {
  if (!name || !str_find(text, name))
    return limit;
  while (text.length) {
    Str line = next_line_of_code(&text);
    const char *found = str_find(line, name);
    if (!found || (found > line.data && found[-1] == '_'))
      continue;
    int number = number_given(str_slice(line, (size_t)(found - line.data) + strlen(name), line.length));
    limit = limit == NOT_SET || limit == number ? number : LIMIT_UNKNOWN;
  }
  return limit;
}

int recompile_limit_of(const RuleContext *context, const Traced *traced) {
  const Tracer *tracer = traced->tracer;
  int limit = NOT_SET;
  for (size_t i = 0; tracer->recompile_limit && i < COUNT_OF(tracer->limit_settings); i++) {
    limit = read_limit(context->entry.module->source->text, tracer->limit_settings[i], limit);
    limit = read_limit(traced->site.module->source->text, tracer->limit_settings[i], limit);
  }
  return limit == NOT_SET ? tracer->recompile_limit : limit > tracer->highest_limit ? LIMIT_UNKNOWN : limit;
}
