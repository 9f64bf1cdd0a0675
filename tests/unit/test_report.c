// The parts of reporting that real findings cannot reach on demand, on findings made by hand.
#include "base/path.h"
#include "report/diff.h"
#include "report/edits.h"
#include "report/fingerprint.h"
#include "report/suppression.h"
#include "report/text.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Source *source_of(const char *text) {
  return source_from_text("/project/a.py", str_of(text));
}

// On the first `marked` of the source, all of which is its statement.
static Finding finding_on(const Source *source, const char *marked) {
  uint32_t start = (uint32_t)(str_find(source->text, marked) - source->text.data);
  return (Finding){"RT101",
                   "python-value-argument",
                   SEVERITY_WARNING,
                   .span = {source, start, start + (uint32_t)strlen(marked)},
                   .statement = {source, 0, (uint32_t)source->text.length},
                   .scope = "",
                   .message = "m"};
}

static void assert_snippet(const char *text, const char *marked, const char *expected) {
  Source *source = source_of(text);
  Finding finding = finding_on(source, marked);
  Buffer out = {0};
  text_add_full(&out, &finding, "/project", false);
  assert_string_equal(strstr(out.data, "1 | "), expected);
  buffer_free(&out);
  source_delete(source);
}

static void carets_stand_under_the_finding(void **state) {
  (void)state;
  assert_snippet("f(\t'数', x)", "x", "1 | f(    '数', x)\n  |             ^\n");
  assert_snippet("f('\033', 数)", "数", "1 | f('\\x1b', 数)\n  |           ^^\n");
  assert_snippet("f([1,\n 2])", "[1,\n 2]", "1 | f([1,\n  |   ^^^\n");
}

static void a_long_line_is_cut_around_the_finding(void **state) {
  (void)state;
  Arena arena = {0};
  assert_snippet(arena_format(&arena, "%5000s%5000s", "x", ")"), "x",
                 arena_format(&arena, "1 | …%101s%100s…\n  |  %101s\n", "x", "", "^"));
  arena_free(&arena);
}

static void assert_fingerprint_text(const char *code, const char *expected) {
  Arena arena = {0};
  Source *source = source_of(code);
  Finding finding = finding_on(source, code);
  assert_string_equal(fingerprints_of(&(Report){.findings = {&finding, 1}}, "/project", &arena)->text,
                      expected);
  source_delete(source);
  arena_free(&arena);
}

static void fingerprints_ignore_layout(void **state) {
  (void)state;
  assert_fingerprint_text("f(a['#'], b)", "f(a['#'],b)");
  assert_fingerprint_text("f(\n  a[\"#\"],  # it's\n  b,\n)", "f(a['#'],b)");
  assert_fingerprint_text("a + \\\n b", "a+b");
}

// Users' open alerts are tied to this value.
static void fingerprints_never_change(void **state) {
  (void)state;
  assert_int_equal(fingerprint_hash(&(Fingerprint){"a.py", "RT101", "main", "step", "n", "epoch", 1}),
                   0xcf4c4dfd7b9dcc22U);
}

static void assert_suppressed_as(const char *text, const char *expected) {
  Arena arena = {0};
  Source *source = source_of(text);
  Finding finding = finding_on(source, "x");
  Edit edit;
  assert_true(suppression_edit(&finding, &arena, &edit));
  const char *edited =
      arena_format(&arena, "%.*s%s%s", (int)edit.start, text, edit.replacement, text + edit.end);
  assert_string_equal(edited, expected);
  Source *after = source_of(edited);
  finding = finding_on(after, "x");
  assert_true(suppressions_cover(&(Suppressions){.arena = &arena}, &finding));
  source_delete(source);
  source_delete(after);
  arena_free(&arena);
}

static void a_suppression_goes_where_a_comment_can(void **state) {
  (void)state;
  assert_suppressed_as("f(x,\n y)", "f(x,  # retracelint: ignore[RT101]\n y)");
  assert_suppressed_as("f(x)  # note", "f(x)  # note  # retracelint: ignore[RT101]");
  assert_suppressed_as("f(x) + \\\n 1", "f(x) + \\\n 1  # retracelint: ignore[RT101]");
  assert_suppressed_as("f(x, '''\n''')", "f(x, '''\n''')  # retracelint: ignore[RT101]");
  assert_suppressed_as("f(x)  # retracelint: ignore[RT102] why",
                       "f(x)  # retracelint: ignore[RT102, RT101] why");
}

static void equal_edits_merge_and_overlapping_fixes_wait(void **state) {
  (void)state;
  Source source = {0}, other = {0};
  Edit first[] = {{0, 0, "import"}, {10, 14, "a"}}, shares[] = {{0, 0, "import"}, {5, 6, "b"}};
  Edit overlaps[] = {{2, 3, "c"}, {12, 20, "c"}}, same_place[] = {{0, 0, "d"}}, last[] = {{30, 31, "e"}};
  Fix fixes[] = {{"", true, &source, {first, 2}},    {"", true, &source, {shares, 2}},
                 {"", true, &source, {overlaps, 2}}, {"", true, &source, {same_place, 1}},
                 {"", true, &other, {last, 1}},      {"", false, &source, {last, 1}}};
  Finding findings[COUNT_OF(fixes) + 1] = {0};
  for (size_t i = 0; i < COUNT_OF(fixes); i++)
    findings[i].fix = &fixes[i];
  Arena arena = {0};
  EditSet safe = edits_collect(&arena, findings, COUNT_OF(findings), &source, false);
  assert_int_equal(safe.fixes, 2);
  assert_int_equal(safe.edits.count, 3);
  assert_string_equal(safe.edits.items[1].replacement, "b");
  assert_int_equal(edits_collect(&arena, findings, COUNT_OF(findings), &source, true).edits.count, 4);
  arena_free(&arena);
}

static void a_diff_has_one_hunk_for_changes_that_are_near(void **state) {
  (void)state;
  Buffer out = {0};
  diff_add(&out, "a.py", str_of("a\nb\nc\n1\n2\n3\n4\n5\n6\n7\nz"), str_of("c\na\nb\n1\n2\n3\n4\n5\n6\n7\nZ"),
           false, false);
  assert_string_equal(out.data, "--- a/a.py\n+++ b/a.py\n@@ -1,6 +1,6 @@\n+c\n a\n b\n-c\n 1\n 2\n 3\n"
                                "@@ -8,4 +8,4 @@\n 5\n 6\n 7\n-z\n\\ No newline at end of file\n"
                                "+Z\n\\ No newline at end of file\n");
  buffer_free(&out);
}

static void paths_are_resolved_as_text(void **state) {
  (void)state;
  Arena arena = {0};
  assert_string_equal(path_absolute(&arena, "/a/b", "../c/./d//"), "/a/c/d");
  assert_string_equal(path_absolute(&arena, "/a", "../../.."), "/");
  assert_string_equal(path_relative(&arena, "/a/b", "/a/bc/d"), "../bc/d");
  assert_string_equal(path_relative(&arena, "/a/b", "/"), "../..");
  assert_string_equal(path_relative(&arena, "/", "/a"), "a");
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(carets_stand_under_the_finding),
      cmocka_unit_test(a_long_line_is_cut_around_the_finding),
      cmocka_unit_test(fingerprints_ignore_layout),
      cmocka_unit_test(fingerprints_never_change),
      cmocka_unit_test(a_suppression_goes_where_a_comment_can),
      cmocka_unit_test(equal_edits_merge_and_overlapping_fixes_wait),
      cmocka_unit_test(a_diff_has_one_hunk_for_changes_that_are_near),
      cmocka_unit_test(paths_are_resolved_as_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
