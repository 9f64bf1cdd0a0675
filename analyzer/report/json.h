// Findings as JSON. Each json_of_ function returns a new reference; paths are relative to the folder `base`.
#pragma once
#include "engine/finding.h"

#include <jansson.h>

// Null for NULL. Invalid UTF-8, which a path may hold, becomes U+FFFD.
json_t *json_of_text(const char *text);
json_t *json_of_finding(const Finding *finding, const char *base);
// Appends `value` and a newline, and releases it. Without `indented` it takes one line.
void json_add(Buffer *out, json_t *value, bool indented);
