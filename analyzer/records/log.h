// Reads a run's log, in constant memory, into events.
#pragma once
#include "records/events.h"

typedef struct LogScanner LogScanner;

// Adds to `events`. With `is_notebook` false, the content can still show that it is one.
LogScanner *log_scanner_new(RecordSet *records, Events *events, bool is_notebook);
// The bytes may be cut anywhere.
void log_scanner_feed(LogScanner *scanner, Str bytes);
// Completes the events, and deletes the scanner.
void log_scanner_finish(LogScanner *scanner);
