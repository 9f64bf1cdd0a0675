// What the rules made of one entry point, and how the outcomes of all become one report.
#pragma once
#include "engine/engine.h"
#include "rules/rule.h"

typedef struct {
  Entry entry;
  Arena arena;
  Findings findings;
  Array(CallNote) calls;
  Array(Trouble) troubles;
  UnitRefs followed; // empty when it may not speak for them
  bool is_dropped;   // another entry point called this one, and knows its arguments
} Outcome;
typedef Array(Outcome) Outcomes;

// Keeps one finding per rule and place, and takes over the outcomes' memory.
void report_collect(Report *report, const Program *program, Outcomes *outcomes, const CheckOptions *options);
