// An ordinary line costs one prefilter pass. A line that matches a record, or starts a traceback, opens an
// event, and the lines after it add frames, names and arguments until a few in a row have added nothing.
#include "records/log.h"

#include "base/hash.h"
#include "records/log_lines.h"
#include "records/log_syntax.h"

#include <ctype.h>

enum {
  STRAY_LINE_LIMIT = 12,
  EVENT_LINE_LIMIT = 20000,
  FRAME_LIMIT = 32,
  ARGUMENT_LIMIT = 32,
  MESSAGE_LIMIT = 1024,
  TEXT_LIMIT = 300,
};

typedef enum { STAGE_IDLE, STAGE_TRACEBACK, STAGE_IPYTHON, STAGE_DETAILS } Stage;

typedef struct {
  Stage stage;
  LogEvent event;
  size_t wording_start; // in its message
  size_t margin;        // the width of what a launcher puts before every line
  size_t frame_column;  // of the last "File"
  bool has_margin, after_frame, wants_code, awaits_message, in_arguments;
  LogFrame ipython_frame;
  uint32_t lines, stray_lines;
  Arena arena;
} OpenEvent;

struct LogScanner {
  RecordSet *records;
  Events *events;
  LogSyntax *syntax;
  RecordList matches;
  OpenEvent open;
  uint64_t lines_seen;
  struct {
    uint64_t line, text, prefix;
  } last_match;
  LogLines lines;
};

static Str from(Str text, size_t start) {
  return str_slice(text, MIN_OF(start, text.length), text.length);
}

static Str trim_end(Str text) {
  while (text.length && (text.data[text.length - 1] == ' ' || text.data[text.length - 1] == '\t'))
    text.length--;
  return text;
}

// NULL for an empty text. A cut never splits a character.
static const char *keep(OpenEvent *open, Str text, size_t limit) {
  text = str_trim(text);
  size_t length = MIN_OF(text.length, limit);
  while (length && length < text.length && (text.data[length] & 0xc0) == 0x80)
    length--;
  return length ? arena_text(&open->arena, text.data, length) : NULL;
}

static void close_event(LogScanner *scanner) {
  OpenEvent *open = &scanner->open;
  LogEvent *event = &open->event;
  if (open->stage == STAGE_IDLE)
    return;
  const LogFrame *frame = event_innermost_frame(event);
  // AutoGraph calls a lambda "None".
  if (!event->function && frame && frame->function && strcmp(frame->function, "<module>") != 0)
    event->function = strcmp(frame->function, "None") != 0 ? frame->function : "<lambda>";
  if (event->message)
    events_add(scanner->events, event, from(str_of(event->message), open->wording_start));
  arena_free(&open->arena);
  *open = (OpenEvent){0};
}

static void open_event(LogScanner *scanner, Stage stage) {
  close_event(scanner);
  scanner->open.stage = stage;
}

// A full list loses a library's frame, or else its outermost. Returns whether the frame is now the last.
static bool add_frame(OpenEvent *open, LogFrame frame) {
  if (!frame.path || strstr(frame.path, "__autograph_generated_file"))
    return false;
  LogFrame *frames = open->event.frames.items;
  uint32_t count = open->event.frames.count, dropped = 0;
  while (dropped < count &&
         (frames[dropped].line != frame.line || strcmp(frames[dropped].path, frame.path) != 0))
    dropped++;
  if (dropped < count) {
    frame.code = frame.code ? frame.code : frames[dropped].code;
  } else if (count == FRAME_LIMIT) {
    dropped = 0;
    while (dropped < count && !frame_is_in_library(&frames[dropped]))
      dropped++;
    dropped %= count;
  }
  if (dropped < count)
    memmove(frames + dropped, frames + dropped + 1, (--open->event.frames.count - dropped) * sizeof *frames);
  array_push_in(&open->arena, &open->event.frames, frame);
  return true;
}

static LogFrame frame_of(OpenEvent *open, const LineParts *parts) {
  Str path = from(parts->path, parts->path.length > TEXT_LIMIT ? parts->path.length - TEXT_LIMIT : 0);
  return (LogFrame){keep(open, path, TEXT_LIMIT), parts->line, keep(open, parts->name, TEXT_LIMIT)};
}

// A frame, or the code and carets that are indented below it. That code often holds the very message that it
// raises, so it is never matched against records.
static bool read_frame(LogScanner *scanner, Str text) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  if (log_syntax_read(scanner->syntax, FORM_FRAME, text, &parts)) {
    open->frame_column = (size_t)(parts.text.data - text.data);
    if (!open->has_margin && open->stage == STAGE_TRACEBACK)
      open->margin = open->frame_column - MIN_OF(open->frame_column, (size_t)2);
    open->has_margin = open->after_frame = true;
    open->wants_code = add_frame(open, frame_of(open, &parts));
    return true;
  }
  size_t column = open->frame_column;
  open->after_frame &= column && str_starts_with(from(text, column - 1), "  ");
  if (open->after_frame && open->wants_code)
    array_last(&open->event.frames).code = keep(open, from(text, column), TEXT_LIMIT);
  open->wants_code = false;
  return open->after_frame || str_find(text, "[Previous line repeated ");
}

static size_t match_records(LogScanner *scanner, Str text) {
  scanner->matches.count = 0;
  return records_match(scanner->records, text, &scanner->matches);
}

static void add_matches(LogScanner *scanner) {
  RecordList *records = &scanner->open.event.records;
  array_each(match, &scanner->matches) {
    uint32_t i = 0;
    while (i < records->count && records->items[i] != *match)
      i++;
    if (i == records->count)
      array_push_in(&scanner->open.arena, records, *match);
  }
}

// The function, place or reason that a framework's own line gives.
static bool read_subject(LogScanner *scanner, Str text) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  if ((!open->event.function || open->event.is_exception) &&
      log_syntax_read(scanner->syntax, FORM_SUBJECT, text, &parts)) {
    if (!open->event.function)
      open->event.function = keep(open, parts.name, TEXT_LIMIT);
    if (parts.path.length)
      add_frame(open, frame_of(open, &parts));
  }
  if (open->event.reason || !log_syntax_read(scanner->syntax, FORM_REASON, text, &parts))
    return false;
  open->event.reason = keep(open, parts.text, TEXT_LIMIT);
  return true;
}

static void set_message(LogScanner *scanner, const LogLine *line, Str message) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  open->stage = STAGE_DETAILS;
  open->event.message = keep(open, message, MESSAGE_LIMIT);
  open->event.log_line = line->number;
  open->event.log_cell = line->cell;
  open->awaits_message = log_syntax_read(scanner->syntax, FORM_WRAPPER, message, &parts);
  open->event.was_tracing |= open->awaits_message && open->event.is_exception;
  open->wording_start = 0;
  read_subject(scanner, message);
}

// The records of the real message come before those of its wrapper.
static void set_exception(LogScanner *scanner, const LogLine *line, Str message) {
  LogEvent *event = &scanner->open.event;
  match_records(scanner, message);
  array_each(record, &event->records)
    array_push(&scanner->matches, *record);
  event->records.count = 0;
  add_matches(scanner);
  set_message(scanner, line, message);
}

static bool read_traceback(LogScanner *scanner, const LogLine *line) {
  if (read_frame(scanner, line->text))
    return true;
  LineParts parts;
  Str body = str_trim(from(line->text, scanner->open.margin));
  if (!log_syntax_read(scanner->syntax, FORM_BARE_NAME, body, &parts) &&
      !log_syntax_read(scanner->syntax, FORM_EXCEPTION, line->text, &parts))
    return false;
  scanner->open.event.is_exception = true;
  set_exception(scanner, line, parts.text);
  return true;
}

static bool read_ipython_traceback(LogScanner *scanner, const LogLine *line) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  if (log_syntax_read(scanner->syntax, FORM_IPYTHON_LINE, line->text, &parts)) {
    open->ipython_frame.line = parts.line;
    open->ipython_frame.code = keep(open, parts.text, TEXT_LIMIT);
    add_frame(open, open->ipython_frame);
  } else if (line->text.data[0] != ' ' &&
             log_syntax_read(scanner->syntax, FORM_BARE_NAME, line->text, &parts)) {
    open->event.is_exception = true;
    set_exception(scanner, line, parts.text);
  } else if (log_syntax_read(scanner->syntax, FORM_IPYTHON_FILE, line->text, &parts)) {
    open->ipython_frame = frame_of(open, &parts);
  } else {
    return line->text.data[0] == ' ' || isdigit((unsigned char)line->text.data[0]);
  }
  return true;
}

static Str without_prefix(LogScanner *scanner, Str text, size_t before) {
  LineParts parts;
  bool has_prefix = log_syntax_read(scanner->syntax, FORM_PREFIX, str_slice(text, 0, before), &parts);
  return str_trim(from(text, has_prefix ? (size_t)(parts.text.data - text.data) + parts.text.length : 0));
}

static void read_awaited_message(LogScanner *scanner, const LogLine *line, Str body) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  if (str_is(body, "in user code:"))
    return;
  const char *colon = strchr(open->event.message, ':');
  bool names_class = log_syntax_read(scanner->syntax, FORM_BARE_NAME, body, &parts);
  // Keras puts the class on its own line, and the message below.
  if (open->event.is_exception && !names_class && colon)
    body = str_of(arena_format(&open->arena, "%.*s: %.*s", (int)(colon - open->event.message),
                               open->event.message, STR_ARG(body)));
  set_exception(scanner, line, body);
}

static bool read_arguments(LogScanner *scanner, Str body) {
  OpenEvent *open = &scanner->open;
  LineParts parts;
  if (!open->event.arguments.count && log_syntax_read(scanner->syntax, FORM_RECEIVER, body, &parts)) {
    if (parts.name.length)
      open->event.function = keep(open, parts.name, TEXT_LIMIT);
    return open->in_arguments = true;
  }
  open->in_arguments = open->in_arguments && body.data[0] == ' ' &&
                       log_syntax_read(scanner->syntax, FORM_ARGUMENT, body, &parts);
  if (open->in_arguments && open->event.arguments.count < ARGUMENT_LIMIT) {
    const char *value = keep(open, parts.text, TEXT_LIMIT);
    array_push_in(&open->arena, &open->event.arguments,
                  (ArgumentNote){keep(open, parts.name, TEXT_LIMIT), value ? value : ""});
  }
  return open->in_arguments;
}

static bool read_details(LogScanner *scanner, const LogLine *line) {
  OpenEvent *open = &scanner->open;
  Str body = from(line->text, open->margin);
  bool takes_frames = open->event.is_exception || !open->event.function;
  if (!body.length || (takes_frames && read_frame(scanner, line->text)) || read_arguments(scanner, body))
    return true;
  if (open->awaits_message) {
    read_awaited_message(scanner, line, str_trim(body));
    return true;
  }
  if (match_records(scanner, line->text) == SIZE_MAX)
    return read_subject(scanner, line->text);
  // An exception's message may run over several lines; any other match is an event of its own.
  bool is_same = open->event.records.count && open->event.records.items[0] == scanner->matches.items[0];
  if (!open->event.is_exception || !(is_same || body.data[0] == ' '))
    return false;
  add_matches(scanner);
  return true;
}

// With absl, or any root handler, one warning is printed twice in a row under two prefixes.
static bool is_echo(LogScanner *scanner, Str text, size_t match_start) {
  uint64_t message = hash_text(from(text, match_start));
  uint64_t prefix = hash_wording(str_slice(text, 0, match_start));
  if (scanner->last_match.line + 1 == scanner->lines_seen && scanner->last_match.text == message &&
      scanner->last_match.prefix != prefix)
    return true;
  scanner->last_match.line = scanner->lines_seen;
  scanner->last_match.text = message;
  scanner->last_match.prefix = prefix;
  return false;
}

static bool read_ordinary_line(LogScanner *scanner, const LogLine *line) {
  size_t start = match_records(scanner, line->text);
  if (start == SIZE_MAX || (line->continues && start >= LOG_PIECE - LOG_OVERLAP))
    return false;
  if (is_echo(scanner, line->text, start))
    return true;
  open_event(scanner, STAGE_DETAILS);
  add_matches(scanner);
  const char *match = line->text.data + start;
  Str message = without_prefix(scanner, line->text, start);
  if (match - message.data > TEXT_LIMIT)
    message = from(line->text, start);
  set_message(scanner, line, message);
  scanner->open.wording_start = match > message.data ? (size_t)(match - message.data) : 0;
  scanner->open.margin = scanner->open.awaits_message ? (size_t)(message.data - line->text.data) : 0;
  return true;
}

static bool read_in_event(LogScanner *scanner, const LogLine *line) {
  OpenEvent *open = &scanner->open;
  bool is_used = open->stage == STAGE_TRACEBACK ? read_traceback(scanner, line)
                 : open->stage == STAGE_IPYTHON ? read_ipython_traceback(scanner, line)
                                                : read_details(scanner, line);
  open->stray_lines = is_used ? 0 : open->stray_lines + 1;
  if (open->stray_lines > STRAY_LINE_LIMIT || ++open->lines > EVENT_LINE_LIMIT)
    close_event(scanner);
  return is_used;
}

// What is left of a traceback whose start was cut off, or was never logged.
static bool starts_traceback_midway(Str text) {
  return (text.data[0] == ' ' && str_starts_with(str_trim(text), "File \"")) ||
         str_ends_with(text, ": in user code:");
}

static bool on_line(void *context, const LogLine *piece) {
  LogScanner *scanner = context;
  LogLine line = *piece;
  line.text = trim_end(line.text);
  if (!line.text.length)
    return true;
  scanner->lines_seen++;
  if (str_ends_with(line.text, "(most recent call last):"))
    open_event(scanner, STAGE_TRACEBACK);
  else if (str_ends_with(line.text, "Traceback (most recent call last)"))
    open_event(scanner, STAGE_IPYTHON);
  else if (scanner->open.stage != STAGE_IDLE && read_in_event(scanner, &line))
    return true;
  else if (!starts_traceback_midway(line.text))
    return read_ordinary_line(scanner, &line);
  else {
    open_event(scanner, STAGE_TRACEBACK);
    read_in_event(scanner, &line);
  }
  return true;
}

LogScanner *log_scanner_new(RecordSet *records, Events *events, bool is_notebook) {
  LogScanner *scanner = memory_zeroed(sizeof *scanner);
  *scanner = (LogScanner){records, events, log_syntax_new(), .lines = {on_line, scanner, is_notebook}};
  return scanner;
}

void log_scanner_feed(LogScanner *scanner, Str bytes) {
  log_lines_feed(&scanner->lines, bytes);
}

void log_scanner_finish(LogScanner *scanner) {
  log_lines_finish(&scanner->lines);
  close_event(scanner);
  log_syntax_delete(scanner->syntax);
  array_free(&scanner->matches);
  free(scanner);
}
