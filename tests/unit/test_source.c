// What the pytest suite cannot reach through a file: editors' text, stale edits, outputs and special files.
#include "base/file.h"
#include "source/source.h"

#include <setjmp.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static void an_editors_text_ignores_the_coding_line(void **state) {
  (void)state;
  Source *source = source_from_text("/a.py", str_of("# coding: latin-1\r\né = 1"));
  assert_string_equal(source->text.data, "# coding: latin-1\né = 1");
  assert_int_equal(source_position(source, (uint32_t)source->text.length - 1).column, 5);
  source_delete(source);
}

static void a_cell_is_shown_as_written(void **state) {
  (void)state;
  CellText cells[] = {{2, str_of("")}, {5, str_of("x = 1\r\n%time f(x)")}};
  Source *source = source_from_cells("/a.ipynb", cells, COUNT_OF(cells));
  uint32_t call = (uint32_t)(strstr(source->text.data, "f(x)") - source->text.data);
  Position position = source_position(source, call);
  assert_memory_equal(&position, (&(Position){5, 2, 7, 2}), sizeof position);
  assert_true(str_is(source_line_at(source, call, NULL), "%time f(x)"));
  source_delete(source);
}

static void a_changed_file_is_not_edited(void **state) {
  (void)state;
  Source *source = source_from_bytes("/a.py", str_of("x = 1\n"));
  Buffer edited = {0};
  assert_string_equal(source_apply_edits(source, str_of("x = 2\n"), &(Edit){0, 1, "y"}, 1, &edited),
                      "the file has changed since it was read");
  assert_int_equal(edited.length, 0);
  source_delete(source);
}

static void a_fifo_is_refused_without_waiting(void **state) {
  (void)state;
  assert_int_equal(mkfifo("fifo.py", 0600), 0);
  Source *source = source_read("fifo.py");
  assert_string_equal(source->error, "not a regular file");
  assert_string_equal(file_write_atomically("fifo.py", str_of("")), "not a regular file");
  source_delete(source);
  unlink("fifo.py");
}

static void writing_keeps_links_and_permissions(void **state) {
  (void)state;
  assert_int_equal(symlink("target", "link"), 0);
  assert_null(file_write_atomically("link", str_of("old")));
  assert_int_equal(chmod("target", 0751), 0);
  assert_null(file_write_atomically("link", str_of("new")));
  struct stat status;
  assert_int_equal(lstat("target", &status), 0);
  assert_int_equal(status.st_mode, S_IFREG | 0751);
  Buffer contents = {0};
  assert_non_null(file_read("target", 2, &contents));
  assert_null(file_read("target", 3, &contents));
  assert_string_equal(contents.data, "new");
  buffer_free(&contents);
  unlink("link");
  unlink("target");
}

int main(void) {
  char folder[] = "/tmp/retracelint-test-XXXXXX";
  if (!mkdtemp(folder) || chdir(folder) != 0)
    return 1;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_editors_text_ignores_the_coding_line),
      cmocka_unit_test(a_cell_is_shown_as_written),
      cmocka_unit_test(a_changed_file_is_not_edited),
      cmocka_unit_test(a_fifo_is_refused_without_waiting),
      cmocka_unit_test(writing_keeps_links_and_permissions),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  // This also fails if a temporary file was left behind.
  return failures || rmdir(folder) != 0;
}
