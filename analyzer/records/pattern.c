#include "records/pattern.h"

#include <ctype.h>
#include <stdio.h>

enum { GROUP_LIMIT = 8, STEP_LIMIT = 200000, DEPTH_LIMIT = 10000, HEAP_LIMIT_KIB = 8192 };

void matcher_init(Matcher *matcher) {
  *matcher = (Matcher){pcre2_match_data_create(GROUP_LIMIT, NULL), pcre2_match_context_create(NULL)};
  pcre2_set_match_limit(matcher->context, STEP_LIMIT);
  pcre2_set_depth_limit(matcher->context, DEPTH_LIMIT);
  pcre2_set_heap_limit(matcher->context, HEAP_LIMIT_KIB);
}

void matcher_free(Matcher *matcher) {
  pcre2_match_data_free(matcher->data);
  pcre2_match_context_free(matcher->context);
}

Str matcher_group(const Matcher *matcher, uint32_t group) {
  const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(matcher->data) + (size_t)2 * group;
  if (ends[0] == PCRE2_UNSET || ends[0] > ends[1])
    return (Str){0};
  return str_slice(matcher->text, ends[0], ends[1]);
}

static bool starts_with_hex(const char *text, int digits) {
  for (int i = 0; i < digits; i++)
    if (!isxdigit((unsigned char)text[i]))
      return false;
  return true;
}

// Appends the escape at `at` in PCRE2's spelling, and returns its length.
static size_t translate_escape(Buffer *out, const char *at) {
  int digits = at[1] == 'u' ? 4 : at[1] == 'U' ? 8 : 0;
  if (digits && starts_with_hex(at + 2, digits)) {
    buffer_format(out, "\\x{%.*s}", digits, at + 2);
    return 2 + (size_t)digits;
  }
  buffer_append(out, (Str){at, 2});
  return 2;
}

// Records are mostly written for Python's `re`, whose `\u00e9`, `{,3}` and `(?u)` PCRE2 rejects or misreads.
static void translate(Buffer *out, const char *source) {
  const char *at = source + (str_starts_with(str_of(source), "(?u)") ? 4 : 0);
  while (*at) {
    if (at[0] == '\\' && at[1]) {
      at += translate_escape(out, at);
    } else if (at[0] == '{' && at[1] == ',' && at[2 + strspn(at + 2, "0123456789")] == '}') {
      buffer_add(out, "{0");
      at++;
    } else {
      buffer_add_byte(out, *at++);
    }
  }
}

bool pattern_compile(Pattern *pattern, Matcher *matcher) {
  if (pattern->code || pattern->is_broken)
    return !pattern->is_broken;
  Buffer source = {0};
  translate(&source, pattern->source);
  int error;
  PCRE2_SIZE offset;
  uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
  pattern->code =
      pcre2_compile((PCRE2_SPTR)buffer_str(&source).data, source.length, options, &error, &offset, NULL);
  buffer_free(&source);
  if (pattern->code)
    return true;
  PCRE2_UCHAR reason[120];
  pcre2_get_error_message(error, reason, sizeof reason);
  snprintf(matcher->error, sizeof matcher->error, "%s at offset %zu", (const char *)reason, offset);
  pattern->is_broken = true;
  return false;
}

MatchResult pattern_search(Pattern *pattern, Matcher *matcher, Str text) {
  if (!pattern_compile(pattern, matcher))
    return MATCH_FAILED;
  // Where the system forbids JIT this fails, and the interpreter runs instead.
  if (!pattern->has_run)
    pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
  pattern->has_run = true;
  matcher->text = (Str){text.data ? text.data : "", MIN_OF(text.length, (size_t)PATTERN_TEXT_LIMIT)};
  int result = pcre2_match(pattern->code, (PCRE2_SPTR)matcher->text.data, matcher->text.length, 0, 0,
                           matcher->data, matcher->context);
  if (result >= 0)
    return MATCH_FOUND;
  if (result == PCRE2_ERROR_NOMATCH)
    return MATCH_NONE;
  pcre2_get_error_message(result, (PCRE2_UCHAR *)matcher->error, sizeof matcher->error);
  return MATCH_FAILED;
}

void pattern_free(Pattern *pattern) {
  pcre2_code_free(pattern->code);
  pattern->code = NULL;
}
