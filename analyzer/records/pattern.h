// A regular expression, compiled on first use and run within limits.
#pragma once
#include "base/arena.h"
#include "base/str.h"

#include <pcre2.h>

// The most text that one match sees. PCRE2's own limits restart at each position, so they do not bound time.
enum { PATTERN_TEXT_LIMIT = 4096 };

// `Pattern pattern = {.source = text}` is ready to use.
typedef struct {
  const char *source; // in PCRE2's syntax, or Python's where the two differ
  pcre2_code *code;
  bool is_broken, has_run;
} Pattern;

// The limits, and the last match or failure.
typedef struct {
  pcre2_match_data *data;
  pcre2_match_context *context;
  Str text;
  char error[160];
} Matcher;

typedef enum { MATCH_NONE, MATCH_FOUND, MATCH_FAILED } MatchResult;

void matcher_init(Matcher *matcher);
void matcher_free(Matcher *matcher);
// Of the last match; group 0 is all of it. `data` is NULL when the group took no part.
Str matcher_group(const Matcher *matcher, uint32_t group);

// When it returns false for the first time, `matcher->error` says why.
bool pattern_compile(Pattern *pattern, Matcher *matcher);
// Searches the first PATTERN_TEXT_LIMIT bytes of `text`, which need not be valid UTF-8.
MatchResult pattern_search(Pattern *pattern, Matcher *matcher, Str text);
void pattern_free(Pattern *pattern);
