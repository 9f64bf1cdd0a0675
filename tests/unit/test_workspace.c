// A workspace that stays alive while its files change, as under the server and under `--fix`.
#include "base/file.h"
#include "base/path.h"
#include "workspace/fixer.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

typedef struct {
  Arena arena;
  const char *root, *file;
  Workspace *workspace;
} Scene;

static const char *write_file(Scene *scene, const char *name, const char *text) {
  const char *path = path_join(&scene->arena, scene->root, name);
  assert_null(file_write_atomically(path, str_of(text)));
  return path;
}

static int set_up(void **state) {
  Scene *scene = *state = memory_zeroed(sizeof *scene);
  scene->root = mkdtemp(arena_format(&scene->arena, "/tmp/retracelint-XXXXXX"));
  scene->file = write_file(scene, "a.py", "x = 1\n");
  scene->workspace = workspace_new(&(WorkspaceOptions){.isolated = true});
  return !workspace_add(scene->workspace, scene->root);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

static int tear_down(void **state) {
  Scene *scene = *state;
  int failed = nftw(scene->root, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  workspace_delete(scene->workspace);
  arena_free(&scene->arena);
  free(scene);
  return failed;
}

static uint32_t count_checked(Scene *scene, const TextList *only) {
  Results *results = workspace_check(scene->workspace, only);
  uint32_t count = results->files.count;
  results_delete(results);
  return count;
}

static void a_buffer_hides_the_disk_until_it_is_closed(void **state) {
  Scene *scene = *state;
  assert_true(workspace_put(scene->workspace, source_from_text(scene->file, str_of("unsaved\n"))));
  assert_int_equal(count_checked(scene, NULL), 1);
  assert_string_equal(workspace_source(scene->workspace, scene->file)->text.data, "unsaved\n");
  workspace_reload(scene->workspace, scene->file);
  assert_string_equal(workspace_source(scene->workspace, scene->file)->text.data, "x = 1\n");
}

static void files_come_and_go(void **state) {
  Scene *scene = *state;
  assert_int_equal(count_checked(scene, NULL), 1);
  const char *created = write_file(scene, "b.py", "");
  workspace_reload(scene->workspace, created);
  assert_int_equal(count_checked(scene, NULL), 2);
  assert_int_equal(count_checked(scene, &(TextList){&created, 1}), 1);
  remove(created);
  workspace_reload(scene->workspace, created);
  assert_int_equal(count_checked(scene, &(TextList){&created, 1}), 0);
  assert_int_equal(count_checked(scene, NULL), 1);
  assert_true(workspace_put(scene->workspace, source_from_text(created, str_of(""))));
  assert_int_equal(count_checked(scene, NULL), 2);
  workspace_reload(scene->workspace, created);
  assert_int_equal(count_checked(scene, NULL), 1);
}

// Runs the fixer on a finding whose fix replaces the `1` of a.py.
static Fixer fix_with(Scene *scene, const char *replacement, const char *meanwhile) {
  Results *results = workspace_check(scene->workspace, NULL);
  if (meanwhile)
    write_file(scene, "a.py", meanwhile);
  Fix fix = {"", true, workspace_source(scene->workspace, scene->file), {&(Edit){4, 5, replacement}, 1}};
  array_push_in(&results->report.arena, &results->report.findings, (Finding){.fix = &fix});
  Fixer fixer = {scene->workspace};
  results_delete(fixer_run(&fixer, results));
  return fixer;
}

static void assert_file_holds(const Scene *scene, const char *expected) {
  Buffer text = {0};
  assert_null(file_read(scene->file, 100, &text));
  assert_string_equal(text.data, expected);
  buffer_free(&text);
}

static void a_fix_that_breaks_the_syntax_is_dropped(void **state) {
  Fixer fixer = fix_with(*state, "(", NULL);
  assert_non_null(strstr(fixer.files.items[0]->error, "syntax error"));
  assert_string_equal(fixer.files.items[0]->current.data, "x = 1\n");
  fixer_free(&fixer);
}

static void a_file_that_changed_during_the_check_gets_no_fix(void **state) {
  Fixer fixer = fix_with(*state, "2", "y = 1\n");
  assert_non_null(fixer.files.items[0]->error);
  assert_int_equal(fixer.files.items[0]->fixes, 0);
  fixer_free(&fixer);
}

static void a_file_that_changed_before_the_write_is_left_alone(void **state) {
  Scene *scene = *state;
  Fixer fixer = fix_with(scene, "2", NULL);
  write_file(scene, "a.py", "newer\n");
  assert_non_null(fixed_file_write(fixer.files.items[0]));
  assert_file_holds(scene, "newer\n");
  write_file(scene, "a.py", "x = 1\n");
  assert_null(fixed_file_write(fixer.files.items[0]));
  assert_file_holds(scene, "x = 2\n");
  fixer_free(&fixer);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(a_buffer_hides_the_disk_until_it_is_closed, set_up, tear_down),
      cmocka_unit_test_setup_teardown(files_come_and_go, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_fix_that_breaks_the_syntax_is_dropped, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_file_that_changed_during_the_check_gets_no_fix, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_file_that_changed_before_the_write_is_left_alone, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
