#include "report/suppression.h"

#include "report/comments.h"

#include <ctype.h>
#include <strings.h>

const RuleInfo unused_suppression_rule = {
    .code = "RT001", .name = "unused-suppression", .summary = "A suppression comment that silences nothing."};

// One rule that a comment names, or a whole comment that names none and so silences all.
typedef struct {
  Span span;
  RuleSet rules;
  bool is_blanket, is_bracketed, is_used;
} Suppression;
typedef Array(Suppression) SuppressionList;

typedef struct {
  SuppressionList of_lines, of_file; // in the order of the text
} FileSuppressions;

// Reads one comment.
typedef struct {
  const Source *source;
  size_t at, end;
  Arena *arena;
} Reader;

static void skip(Reader *reader, const char *bytes) {
  const char *text = reader->source->text.data;
  while (reader->at < reader->end && text[reader->at] && strchr(bytes, text[reader->at]))
    reader->at++;
}

static bool take(Reader *reader, const char *literal) {
  skip(reader, " \t");
  size_t length = strlen(literal);
  if (reader->end - reader->at < length ||
      strncasecmp(reader->source->text.data + reader->at, literal, length))
    return false;
  reader->at += length;
  return true;
}

static Str take_word(Reader *reader) {
  const char *text = reader->source->text.data;
  size_t start = reader->at;
  while (reader->at < reader->end &&
         (isalnum((unsigned char)text[reader->at]) || text[reader->at] == '-' || text[reader->at] == '_'))
    reader->at++;
  return (Str){text + start, reader->at - start};
}

static bool is_word(Str word, const char *literal) {
  return word.length == strlen(literal) && strncasecmp(word.data, literal, word.length) == 0;
}

// Any linter's: letters, then digits.
static bool is_code(Str word) {
  return word.length && isalpha((unsigned char)word.data[0]) &&
         isdigit((unsigned char)word.data[word.length - 1]);
}

static bool is_our_code(Str word) {
  return word.length > 2 && strncasecmp(word.data, "RT", 2) == 0 && isdigit((unsigned char)word.data[2]);
}

// Without brackets the list ends at the first word that is no code, where a reason may start.
static void read_selectors(Reader *reader, SuppressionList *list, bool is_bracketed) {
  for (;;) {
    skip(reader, is_bracketed ? " \t,\"'" : " \t,");
    Str word = take_word(reader);
    if (is_bracketed ? !word.length : !is_code(word))
      return;
    Span span = {reader->source, (uint32_t)(reader->at - word.length), (uint32_t)reader->at};
    if (is_bracketed || is_our_code(word))
      array_push_in(reader->arena, list,
                    (Suppression){span, rules_selected_by(arena_text(reader->arena, word.data, word.length)),
                                  .is_bracketed = is_bracketed});
  }
}

static void read_directive(Reader *reader, FileSuppressions *file) {
  size_t start = reader->at - 1;
  if (take(reader, "noqa")) { // a bare `noqa` was written for another tool
    if (take(reader, ":"))
      read_selectors(reader, &file->of_lines, false);
    return;
  }
  if (!take(reader, "retracelint") || !take(reader, ":"))
    return;
  skip(reader, " \t");
  Str verb = take_word(reader);
  SuppressionList *list = is_word(verb, "ignore") ? &file->of_lines : &file->of_file;
  if (!is_word(verb, "ignore") && !is_word(verb, "ignore-file"))
    return;
  Span span = {reader->source, (uint32_t)start, (uint32_t)reader->at};
  uint32_t before = list->count;
  bool is_bracketed = take(reader, "[");
  if (!is_bracketed)
    skip(reader, ":=("); // `ignore: RT101` must not silence every rule
  read_selectors(reader, list, is_bracketed);
  if (!is_bracketed && list->count == before)
    array_push_in(reader->arena, list, (Suppression){span, ~(RuleSet)0, .is_blanket = true});
}

// A directive may follow any `#` of a comment, as in `# type: ignore  # noqa: RT101`.
static void read_comments(Reader *reader, size_t start, size_t end, FileSuppressions *file) {
  Str text = str_slice(reader->source->text, 0, end);
  for (reader->at = start; (reader->at = comment_find(text, reader->at)) < end;)
    for (reader->end = line_end_from(text, reader->at); reader->at < reader->end;)
      if (text.data[reader->at++] == '#')
        read_directive(reader, file);
}

static FileSuppressions read_file(const Source *source, Arena *arena) {
  FileSuppressions file = {0};
  Reader reader = {.source = source, .arena = arena};
  if (!source->is_notebook)
    read_comments(&reader, 0, source->text.length, &file);
  array_each(cell, &source->cells)
    read_comments(&reader, cell->start, cell->end, &file);
  return file;
}

static FileSuppressions *suppressions_of(Suppressions *suppressions, const Source *source) {
  suppressions->by_source.arena = suppressions->arena;
  FileSuppressions *file = map_get(&suppressions->by_source, (uintptr_t)source);
  if (!file) {
    file = arena_new(suppressions->arena, FileSuppressions);
    *file = read_file(source, suppressions->arena);
    map_put(&suppressions->by_source, (uintptr_t)source, file);
  }
  return file;
}

// The end of the last line on which `span` has code.
static size_t last_line_end(Span span) {
  while (span.end > span.start && isspace((unsigned char)span.source->text.data[span.end - 1]))
    span.end--;
  return line_end_from(span.source->text, span.end);
}

static Suppression *first_from(const SuppressionList *list, size_t offset) {
  uint32_t low = 0, high = list->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (list->items[middle].span.start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low < list->count ? &list->items[low] : NULL;
}

static bool use_between(const SuppressionList *list, size_t start, size_t end, RuleSet rule) {
  bool covers = false;
  for (Suppression *item = first_from(list, start);
       item && item < list->items + list->count && item->span.start < end; item++)
    if (item->rules & rule)
      covers = item->is_used = true;
  return covers;
}

static bool use_on_lines(Suppressions *suppressions, Span span, RuleSet rule) {
  return span.source && use_between(&suppressions_of(suppressions, span.source)->of_lines, span.start,
                                    last_line_end(span), rule);
}

static Span statement_of(const Finding *finding) {
  return finding->statement.source ? finding->statement : finding->span;
}

bool suppressions_cover(Suppressions *suppressions, const Finding *finding) {
  RuleSet rule = rules_selected_by(finding->code);
  bool by_file =
      use_between(&suppressions_of(suppressions, finding->span.source)->of_file, 0, SIZE_MAX, rule);
  bool by_statement = use_on_lines(suppressions, statement_of(finding), rule);
  bool by_definition = use_on_lines(suppressions, finding->definition, rule);
  return by_file || by_statement || by_definition;
}

static Finding unused_finding(const Suppression *item, Arena *arena) {
  Str written = str_slice(item->span.source->text, item->span.start, item->span.end);
  const char *selector = arena_text(arena, written.data, written.length);
  const char *message = item->is_blanket ? "this suppression silences nothing"
                        : item->rules
                            ? arena_format(arena, "the suppression of %s silences nothing", selector)
                            : selector_error(selector, arena);
  return (Finding){.code = unused_suppression_rule.code,
                   .name = unused_suppression_rule.name,
                   .severity = SEVERITY_WARNING,
                   .span = item->span,
                   .statement = item->span,
                   .scope = "",
                   .message = message,
                   .advice = "remove it, or move it onto the statement that it is meant for"};
}

void suppressions_report_unused(Suppressions *suppressions, const Source *source, RuleSet enabled,
                                Report *report) {
  const FileSuppressions *file = suppressions_of(suppressions, source);
  const SuppressionList *lists[] = {&file->of_file, &file->of_lines};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    array_each(item, lists[i])
      if (!item->is_used && (!item->rules || item->rules & enabled))
        array_push_in(&report->arena, &report->findings, unused_finding(item, &report->arena));
}

// Whether a `#` at the end of this line of the statement would be in a comment, and harm nothing.
static bool has_room(Span statement, size_t line_end) {
  Buffer trial = {0};
  buffer_append(&trial, str_slice(statement.source->text, statement.start, line_end));
  buffer_add(&trial, " #");
  Str text = buffer_str(&trial);
  size_t comment = comment_find(text, 0);
  while (line_end_from(text, comment) < text.length)
    comment = comment_find(text, line_end_from(text, comment));
  bool is_continued = comment == text.length - 1 && str_ends_with(text, "\\ #");
  buffer_free(&trial);
  return comment < text.length && !is_continued;
}

// The last bracketed selector on the statement, or NULL.
static const Suppression *list_to_extend(const SuppressionList *list, Span statement) {
  const Suppression *found = NULL;
  size_t end = last_line_end(statement);
  array_each(item, list)
    if (item->is_bracketed && item->span.start >= statement.start && item->span.start < end)
      found = item;
  return found;
}

bool suppression_edit(const Finding *finding, Arena *arena, Edit *edit) {
  if (!rules_selected_by(finding->code))
    return false;
  Span statement = statement_of(finding);
  FileSuppressions file = read_file(statement.source, arena);
  const Suppression *listed = list_to_extend(&file.of_lines, statement);
  if (listed) {
    *edit = (Edit){listed->span.end, listed->span.end, arena_format(arena, ", %s", finding->code)};
    return true;
  }
  size_t at = line_end_from(statement.source->text, finding->span.start);
  if (at < statement.start || at > last_line_end(statement) || !has_room(statement, at))
    at = last_line_end(statement);
  *edit =
      (Edit){(uint32_t)at, (uint32_t)at, arena_format(arena, "  # retracelint: ignore[%s]", finding->code)};
  return has_room(statement, at);
}
