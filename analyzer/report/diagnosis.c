#include "report/diagnosis.h"

#include "base/path.h"
#include "records/logged_names.h"
#include "report/json.h"
#include "report/style.h"
#include "report/text.h"

#include <inttypes.h>

// What is past these is counted, and is in the JSON.
enum { SHOWN_MESSAGE = 200, SHOWN_IN_FULL = 3, SHOWN_AT_ALL = 10 };

typedef struct {
  Buffer *out;
  const char *base;
  bool color;
} Page;

static Cause cause_of(const Diagnosis *diagnosis) {
  return diagnosis->findings.count ? diagnosis->findings.items[0]->cause : CAUSE_OTHER;
}

static void add_label(const Page *page, const char *label) {
  buffer_format(page->out, "  %s%s:%s ", style_code(page->color, STYLE_BOLD), label,
                style_code(page->color, STYLE_PLAIN));
}

static void add_line(const Page *page, const char *text) {
  style_add_safe(page->out, str_of(text));
  buffer_add_byte(page->out, '\n');
}

// A long message is cut after its first sentence, or else at a character.
static void add_message(const Page *page, Str message) {
  size_t length = message.length;
  if (length > SHOWN_MESSAGE) {
    const char *stop = str_find(str_slice(message, 0, SHOWN_MESSAGE), ". ");
    length = stop ? (size_t)(stop - message.data) + 1 : SHOWN_MESSAGE;
    while (length && (message.data[length] & 0xc0) == 0x80)
      length--;
  }
  style_add_safe(page->out, str_slice(message, 0, length));
  buffer_add(page->out, length < message.length ? " …\n" : "\n");
}

static void add_headline(const Page *page, const LogEvent *event, const char *log_name) {
  buffer_add(page->out, style_code(page->color, STYLE_BOLD));
  style_add_safe(page->out, str_of(log_name));
  if (event->log_cell)
    buffer_format(page->out, ":cell %u", event->log_cell);
  else
    buffer_format(page->out, ":%" PRIu64, event->log_line);
  buffer_format(page->out, "%s: ", style_code(page->color, STYLE_PLAIN));
  if (event->count > 1)
    buffer_format(page->out, "%s(%" PRIu64 " times)%s ", style_code(page->color, STYLE_WARNING), event->count,
                  style_code(page->color, STYLE_PLAIN));
  add_message(page, str_of(event->message));
}

static void add_arguments(const Page *page, ArgumentNotes arguments) {
  array_each(argument, &arguments) {
    buffer_add(page->out, "    • ");
    if (argument->name) {
      style_add_safe(page->out, str_of(argument->name));
      buffer_add_byte(page->out, '=');
    }
    add_line(page, argument->value);
  }
}

static void add_logged_details(const Page *page, const LogEvent *event) {
  if (event->function) {
    const char *meaning = logged_name_meaning(event->function);
    add_label(page, "function");
    style_add_safe(page->out, str_of(event->function));
    buffer_format(page->out, "%s%s\n", meaning ? ", " : "", meaning ? meaning : "");
  }
  const LogFrame *frame = event_innermost_frame(event);
  if (frame) {
    add_label(page, "logged at");
    style_add_safe(page->out, str_of(frame->path));
    buffer_format(page->out, ":%u\n", frame->line);
  }
  if (event->reason) {
    add_label(page, "reason");
    add_line(page, event->reason);
  }
  if (event->arguments.count)
    buffer_add(page->out, "  Arguments in the log:\n");
  add_arguments(page, event->arguments);
}

static void add_records(const Page *page, const Diagnosis *diagnosis) {
  RecordList records = diagnosis->event->records;
  const char *advice = NULL;
  array_each(item, &records) {
    const Record *record = *item;
    const char *verification = record_verification(record);
    add_label(page, "record");
    style_add_safe(page->out, str_of(record->id));
    if (record->file && verification && !strcmp(verification, "unverified"))
      buffer_add(page->out, " (unverified)");
    if (record->url) {
      buffer_add_byte(page->out, ' ');
      style_add(page->out, page->color, STYLE_DIM, record->url);
    }
    buffer_add_byte(page->out, '\n');
    // A finding has advice of its own; without one the cause is unknown, so only general advice is safe.
    if (!advice && !diagnosis->findings.count && record->workarounds.count &&
        (!record->workarounds.items[0].causes || !record->rules.count))
      advice = record_advice(record, CAUSE_OTHER);
  }
  if (advice) {
    add_label(page, "advice");
    add_line(page, advice);
  }
}

static void add_rest(const Page *page, uint32_t count) {
  if (count > SHOWN_AT_ALL)
    buffer_format(page->out, "  and %u more, which --output-format json lists\n", count - SHOWN_AT_ALL);
}

static void add_findings(const Page *page, const Diagnosis *diagnosis) {
  for (uint32_t i = 0; i < diagnosis->findings.count && i < SHOWN_AT_ALL; i++) {
    buffer_add(page->out, i <= SHOWN_IN_FULL ? "\n" : "");
    (i < SHOWN_IN_FULL ? text_add_full : text_add_concise)(page->out, diagnosis->findings.items[i],
                                                           page->base, page->color);
  }
  add_rest(page, diagnosis->findings.count);
}

static bool is_same_place(Span a, Span b) {
  return a.source == b.source && a.start == b.start;
}

static void add_calls(const Page *page, const Diagnosis *diagnosis) {
  buffer_add(page->out, "  No finding explains this.");
  if (diagnosis->event->records.count) {
    buffer_add(page->out, " For the usual causes: retracelint explain ");
    style_add_safe(page->out, str_of(diagnosis->event->records.items[0]->id));
  }
  buffer_add_byte(page->out, '\n');
  for (uint32_t i = 0; i < diagnosis->calls.count && i < SHOWN_AT_ALL; i++) {
    const CallNote *call = diagnosis->calls.items[i];
    if (call->definition.source &&
        (!i || !is_same_place(call->definition, diagnosis->calls.items[i - 1]->definition))) {
      add_label(page, "defined");
      text_add_place(page->out, call->definition, page->base);
      buffer_add_byte(page->out, ' ');
      add_line(page, call->function ? call->function : "");
    }
    add_label(page, "called");
    text_add_place(page->out, call->span, page->base);
    buffer_add(page->out, call->cache_key ? " " : "");
    add_line(page, call->cache_key ? call->cache_key : "");
    add_arguments(page, call->arguments);
  }
  add_rest(page, diagnosis->calls.count);
}

void diagnoses_add_text(Buffer *out, Diagnoses diagnoses, const char *log_name, const char *base,
                        bool color) {
  Page page = {out, base, color};
  uint32_t explained = 0;
  array_each(diagnosis, &diagnoses) {
    add_headline(&page, diagnosis->event, log_name);
    add_logged_details(&page, diagnosis->event);
    add_records(&page, diagnosis);
    (diagnosis->findings.count ? add_findings : add_calls)(&page, diagnosis);
    buffer_add_byte(out, '\n');
    explained += diagnosis->findings.count != 0;
  }
  if (!diagnoses.count) {
    buffer_add(out, "Nothing in the log matches a record.\n");
    return;
  }
  text_add_count(out, diagnoses.count, "event");
  buffer_format(out, ", %u explained by a finding.\n", explained);
}

static json_t *json_of_cell(uint32_t cell) {
  return cell ? json_integer(cell) : json_null();
}

static json_t *json_of_place(Span span, const char *base) {
  if (!span.source)
    return json_null();
  Arena scratch = {0};
  Position position = source_position(span.source, span.start);
  json_t *place = json_pack(
      "{s:o, s:o, s:i, s:i}", "path", json_of_text(path_relative(&scratch, base, span.source->path)), "cell",
      json_of_cell(position.cell), "line", (int)position.line, "column", (int)position.column);
  arena_free(&scratch);
  return place;
}

static json_t *json_of_arguments(ArgumentNotes arguments) {
  json_t *list = json_array();
  array_each(argument, &arguments) {
    json_array_append_new(list, json_pack("{s:o, s:o}", "name", json_of_text(argument->name), "value",
                                          json_of_text(argument->value)));
  }
  return list;
}

static json_t *json_of_call(const CallNote *call, const char *base) {
  json_t *object = json_of_place(call->span, base);
  json_object_set_new(object, "function", json_of_text(call->function));
  json_object_set_new(object, "definition", json_of_place(call->definition, base));
  json_object_set_new(object, "arguments", json_of_arguments(call->arguments));
  json_object_set_new(object, "cache_key", json_of_text(call->cache_key));
  return object;
}

static json_t *json_of_diagnosis(Diagnosis diagnosis, const char *base) {
  LogEvent event = *diagnosis.event;
  json_t *records = json_array(), *findings = json_array(), *calls = json_array();
  array_each(record, &event.records)
    json_array_append_new(records, record_to_json(*record, cause_of(&diagnosis)));
  array_each(finding, &diagnosis.findings)
    json_array_append_new(findings, json_of_finding(*finding, base));
  array_each(call, &diagnosis.calls)
    json_array_append_new(calls, json_of_call(*call, base));
  json_t *object =
      json_pack("{s:I, s:I, s:o, s:o, s:o, s:o}", "log_line", (json_int_t)event.log_line, "count",
                (json_int_t)event.count, "message", json_of_text(event.message), "function",
                json_of_text(event.function), "records", records, "findings", findings);
  json_object_set_new(object, "log_cell", json_of_cell(event.log_cell));
  json_object_set_new(object, "reason", json_of_text(event.reason));
  json_object_set_new(object, "arguments", json_of_arguments(event.arguments));
  json_object_set_new(object, "calls", calls);
  return object;
}

void diagnoses_add_json(Buffer *out, Diagnoses diagnoses, const char *base) {
  json_t *events = json_array();
  array_each(diagnosis, &diagnoses)
    json_array_append_new(events, json_of_diagnosis(*diagnosis, base));
  json_add(out, json_pack("{s:i, s:o}", "version", 1, "events", events), true);
}
