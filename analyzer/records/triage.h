// From the events of a log to the findings that explain them.
#pragma once
#include "records/events.h"

typedef struct {
  const LogEvent *event;
  Array(const Finding *) findings; // best first
  Array(const CallNote *) calls;   // of the traced function, when no finding explains the event
} Diagnosis;
typedef Array(Diagnosis) Diagnoses;

// In the order of the log, without the events that mean nothing unless a finding explains them.
Diagnoses triage_events(Arena *arena, RecordSet *records, const Events *events, const Report *report);
