// Any bytes are a log, and how they are cut into reads changes nothing.
#include "records/log.h"

static Events scan(RecordSet *records, Str bytes, size_t step) {
  Events events = {0};
  LogScanner *scanner = log_scanner_new(records, &events, false);
  for (size_t at = 0; at < bytes.length; at += step)
    log_scanner_feed(scanner, str_slice(bytes, at, MIN_OF(at + step, bytes.length)));
  log_scanner_finish(scanner);
  return events;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static RecordSet *records;
  if (!records)
    records = records_new();
  Str bytes = {(const char *)data, size};
  Events whole = scan(records, bytes, size), pieces = scan(records, bytes, 7);
  if (whole.list.count != pieces.list.count)
    abort();
  for (uint32_t i = 0; i < whole.list.count; i++) {
    const LogEvent *a = whole.list.items[i], *b = pieces.list.items[i];
    if (a->log_line != b->log_line || a->count != b->count || strcmp(a->message, b->message) != 0)
      abort();
  }
  events_free(&whole);
  events_free(&pieces);
  return 0;
}
