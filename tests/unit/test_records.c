// The built-in records, linking, and the literals that the prefilter relies on.
#include "records/literals.h"
#include "records/pattern.h"
#include "records/records.h"
#include "rules/catalog.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define WARNING "5 out of the last 5 calls to <function step> triggered tf.function retracing"

// The ids that `finding` links, joined by spaces.
static void assert_links(Finding finding, const char *expected) {
  RecordSet *set = records_new();
  Report report = {0};
  array_push_in(&report.arena, &report.findings, finding);
  records_link(set, &report);
  Buffer ids = {0};
  array_each(record, &report.findings.items->records)
    buffer_format(&ids, "%s%s", ids.length ? " " : "", (*record)->id);
  assert_string_equal(buffer_str(&ids).data, expected);
  buffer_free(&ids);
  arena_free(&report.arena);
  records_delete(set);
}

static void a_prediction_links_its_record_and_then_the_related(void **state) {
  (void)state;
  assert_links((Finding){"RT101", .framework = "tensorflow", .predicted = WARNING},
               "tensorflow/graph-mode-retracing-warning 6495f50019eb1901");
  assert_links((Finding){"RT102", .framework = "tensorflow", .predicted = WARNING},
               "tensorflow/graph-mode-retracing-warning");
  assert_links(
      (Finding){"RT101", .framework = "jax", .predicted = "Compiling jit(f) with global shapes and types"},
      "jax/recompilation");
}

static void a_guard_in_other_words_links_the_steps_guard(void **state) {
  (void)state;
  assert_links((Finding){"RT105", .framework = "tensorflow", .predicted = "TypeError: want a tensor"},
               "6495f50019eb1901");
}

static void a_silent_finding_links_a_record_that_says_so(void **state) {
  (void)state;
  assert_links((Finding){"RT102", .framework = "tensorflow"},
               "tensorflow/silent-retracing tensorflow/graph-mode-retracing-warning");
  assert_links((Finding){"RT303", .framework = "tensorflow"}, "tracing/trace-time-side-effect");
  assert_links((Finding){"RT302", .framework = "jax"}, "tracing/stale-capture");
  assert_links((Finding){"RT302", .framework = "torch"}, "torch/silent-recompilation torch/recompilation");
}

static void every_rule_has_a_record_under_every_framework(void **state) {
  (void)state;
  static const char *const frameworks[] = {"tensorflow", "jax", "torch"};
  RecordSet *set = records_new();
  Report report = {0};
  for (size_t i = 0; i < rule_count() * COUNT_OF(frameworks); i++)
    array_push_in(&report.arena, &report.findings,
                  (Finding){rule_at(i / COUNT_OF(frameworks))->code,
                            .framework = frameworks[i % COUNT_OF(frameworks)]});
  records_link(set, &report);
  assert_true(report.findings.count > 0);
  array_each(finding, &report.findings)
    assert_true(finding->records.count > 0);
  arena_free(&report.arena);
  records_delete(set);
}

static void each_built_in_signature_finds_its_own_record_first(void **state) {
  (void)state;
  RecordSet *set = records_new();
  RecordList all = *records_all(set);
  assert_int_equal(records_errors(set)->count, 0);
  array_each(record, &all) {
    RecordList matches = {0};
    records_match(set, str_of((*record)->signature.english), &matches);
    assert_int_equal(matches.count, (*record)->pattern != NULL);
    if (matches.count)
      assert_string_equal(matches.items[0]->id, (*record)->id);
    for (uint32_t i = 0; i < (*record)->related.count; i++)
      assert_non_null(records_find(set, (*record)->related.items[i].id));
    array_free(&matches);
  }
  records_delete(set);
}

static void advice_fits_the_cause(void **state) {
  (void)state;
  RecordSet *set = records_new();
  const Record *record = records_find(set, "tensorflow/graph-mode-retracing-warning");
  assert_non_null(strstr(record_advice(record, CAUSE_SHAPE), "Pad"));
  assert_non_null(strstr(record_advice(record, CAUSE_VALUE), "as a tensor"));
  assert_non_null(strstr(record_advice(record, CAUSE_RECREATED), "once"));
  records_delete(set);
}

static void required_literals(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"ab.*c\\.def", "c.def"},
      {"(one|two.*three)", "one three"},
      {"colou?r", "colo"},
      {"ab+c", "ab"},
      {"(?:long text)?end", "end"},
      {"(?!not this)yes", "yes"},
      {"[)|]word{2}", "wor"},
      {"(?P<name>inner)x", "inner"},
      {"text|.*", ""},
      {"(?x) a b c d", ""},
      {"\\Qa|b\\E", ""},
      {"abc\\x41", ""},
      {"(unclosed", ""},
      {"abcdé?", "abcd"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Arena arena = {0};
    Literals literals = literals_of_pattern(&arena, cases[i][0]);
    const char *joined = "";
    array_each(literal, &literals.required)
      joined = arena_format(&arena, "%s%s%s", joined, *joined ? " " : "", *literal);
    assert_string_equal(joined, cases[i][1]);
    arena_free(&arena);
  }
}

static void a_match_sees_only_the_start_of_a_long_text(void **state) {
  (void)state;
  char text[PATTERN_TEXT_LIMIT + 1];
  memset(text, 'a', sizeof text);
  text[PATTERN_TEXT_LIMIT] = 'b';
  Matcher matcher;
  matcher_init(&matcher);
  Pattern pattern = {.source = "b"};
  assert_int_equal(pattern_search(&pattern, &matcher, (Str){text, sizeof text}), MATCH_NONE);
  assert_int_equal(pattern_search(&pattern, &matcher, (Str){text + 1, sizeof text - 1}), MATCH_FOUND);
  pattern_free(&pattern);
  matcher_free(&matcher);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_prediction_links_its_record_and_then_the_related),
      cmocka_unit_test(a_guard_in_other_words_links_the_steps_guard),
      cmocka_unit_test(a_silent_finding_links_a_record_that_says_so),
      cmocka_unit_test(every_rule_has_a_record_under_every_framework),
      cmocka_unit_test(each_built_in_signature_finds_its_own_record_first),
      cmocka_unit_test(advice_fits_the_cause),
      cmocka_unit_test(required_literals),
      cmocka_unit_test(a_match_sees_only_the_start_of_a_long_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
