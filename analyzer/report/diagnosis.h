// What `triage` prints. Paths are shown relative to the absolute folder `base`.
#pragma once
#include "records/triage.h"

// Each event with its records and findings, then a summary line.
void diagnoses_add_text(Buffer *out, Diagnoses diagnoses, const char *log_name, const char *base, bool color);
void diagnoses_add_json(Buffer *out, Diagnoses diagnoses, const char *base);
