#include "workspace/fixer.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/texts.h"
#include "report/edits.h"
#include "syntax/outline.h"

enum { MOST_ROUNDS = 100 };

// The fixes of one round for one file.
typedef struct {
  const Source *source;
  Array(Finding) findings;
  Source *fixed;
} Change;
typedef Array(Change *) Changes;

static FixedFile *add_file(Fixer *fixer, const char *path) {
  FixedFile *file = arena_new(&fixer->arena, FixedFile);
  file->path = arena_text(&fixer->arena, path, strlen(path));
  fixer->by_path.arena = &fixer->arena;
  map_put(&fixer->by_path, name_of(path), file);
  array_push_in(&fixer->arena, &fixer->files, file);
  return file;
}

void fixer_supply(Fixer *fixer, const char *path, Str bytes) {
  FixedFile *file = add_file(fixer, path);
  buffer_append(&file->original, bytes);
  buffer_append(&file->current, bytes);
}

static FixedFile *file_for(Fixer *fixer, const char *path) {
  FixedFile *file = map_get(&fixer->by_path, name_of(path));
  if (!file) {
    file = add_file(fixer, path);
    file->error = file_read(path, LARGEST_INPUT, &file->original);
    buffer_append(&file->current, buffer_str(&file->original));
  }
  return file;
}

bool fix_is_in_reach(const Fix *fix, const Results *results) {
  const TextList *files = &results->files;
  return files->count && bsearch((const void *)&fix->source->path, (const void *)files->items, files->count,
                                 sizeof *files->items, compare_texts);
}

static uint32_t count_broken_units(const Outline *outline, const UnitList *units) {
  uint32_t broken = 0;
  array_each(unit, units)
    broken += (outline_parse(outline, unit)->error != NULL) + count_broken_units(outline, &unit->members);
  return broken;
}

static uint32_t count_syntax_errors(const Source *source) {
  Outline *outline = outline_new(source);
  uint32_t errors = count_broken_units(outline, &outline->units);
  outline_delete(outline);
  return errors;
}

// An error that was there before, say in another cell of a notebook, does not stop a fix.
static bool is_damaged(const Source *fixed, const Source *before) {
  uint32_t errors = count_syntax_errors(fixed);
  return fixed->error || (errors && errors > count_syntax_errors(before));
}

// Returns the fixed source, or NULL when the file stays as it is.
static Source *apply(FixedFile *file, const Source *source, const EditSet *set) {
  Buffer edited = {0};
  Source *fixed = NULL;
  file->error =
      source_apply_edits(source, buffer_str(&file->current), set->edits.items, set->edits.count, &edited);
  if (!file->error && !str_equal(buffer_str(&edited), buffer_str(&file->current)))
    fixed = source_from_bytes(file->path, buffer_str(&edited));
  if (fixed && is_damaged(fixed, source)) {
    file->error = "a fix would have made a syntax error, which is a bug in retracelint";
    source_delete(fixed);
    fixed = NULL;
  }
  if (fixed) {
    buffer_clear(&file->current);
    buffer_append(&file->current, buffer_str(&edited));
    file->fixes += set->fixes;
  }
  buffer_free(&edited);
  return fixed;
}

// Two areas may each hold a source of one file. The first is fixed now, and the other in the next round.
static Changes group_by_file(const Fixer *fixer, const Results *results, Arena *arena) {
  Changes changes = {0};
  Map by_path = {.arena = arena};
  array_each(finding, &results->report.findings) {
    const Fix *fix = finding->fix;
    if (!fix || !(fix->is_safe || fixer->with_unsafe) || !fix_is_in_reach(fix, results))
      continue;
    Change *change = map_get(&by_path, name_of(fix->source->path));
    if (!change) {
      change = arena_new(arena, Change);
      change->source = fix->source;
      map_put(&by_path, name_of(fix->source->path), change);
      array_push_in(arena, &changes, change);
    }
    array_push_in(arena, &change->findings, *finding);
  }
  return changes;
}

// Returns whether anything changed, which ends `results`.
static bool run_round(Fixer *fixer, const Results *results, bool is_last) {
  Arena arena = {0};
  Changes changes = group_by_file(fixer, results, &arena);
  bool has_changed = false;
  array_each(item, &changes) {
    Change *change = *item;
    FixedFile *file = file_for(fixer, change->source->path);
    if (is_last && !file->error)
      file->error = "the fixes never come to an end, which is a bug in retracelint";
    if (file->error)
      continue;
    EditSet set = edits_collect(&arena, change->findings.items, change->findings.count, change->source,
                                fixer->with_unsafe);
    change->fixed = apply(file, change->source, &set);
    has_changed |= change->fixed != NULL;
  }
  array_each(change, &changes)
    if ((*change)->fixed)
      workspace_put(fixer->workspace, (*change)->fixed);
  arena_free(&arena);
  return has_changed;
}

static int compare_files(const void *left, const void *right) {
  return strcmp((*(FixedFile *const *)left)->path, (*(FixedFile *const *)right)->path);
}

Results *fixer_run(Fixer *fixer, Results *results) {
  for (int round = 0; run_round(fixer, results, round == MOST_ROUNDS); round++) {
    results_delete(results);
    results = workspace_check(fixer->workspace, NULL);
  }
  array_sort(&fixer->files, compare_files);
  return results;
}

const char *fixed_file_write(const FixedFile *file) {
  Buffer now = {0};
  const char *error = file_read(file->path, LARGEST_INPUT, &now);
  // It may be fixed already, through a symbolic link.
  if (!error && !str_equal(buffer_str(&now), buffer_str(&file->current)))
    error = str_equal(buffer_str(&now), buffer_str(&file->original))
                ? file_write_atomically(file->path, buffer_str(&file->current))
                : "the file changed while it was being checked";
  buffer_free(&now);
  return error;
}

void fixer_free(Fixer *fixer) {
  array_each(file, &fixer->files) {
    buffer_free(&(*file)->original);
    buffer_free(&(*file)->current);
  }
  arena_free(&fixer->arena);
}
