// The note is one file in git's folder: a list of hashes, of which the first names the series of runs and the
// others the paths and findings so far. A series is one parent process with one set of options, and names
// each path once. Any other run starts the note again, so it never needs cleaning up.
#include "cli/batches.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "source/git.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

// In Linux's /proc/PID/stat, counted from the end of the program's name.
enum { FIELDS_BEFORE_START_TIME = 20 };

typedef struct {
  Arena arena;
  Array(uint64_t) hashes;
  Map is_earlier;
} Note;

// Containers hand out the same few process ids every time, and the time of the start tells those apart.
static uint64_t parent_identity(Arena *arena) {
  pid_t parent = getppid();
  char status[1024] = "";
  FILE *file = fopen(arena_format(arena, "/proc/%ld/stat", (long)parent), "r");
  const char *field = file && fgets(status, sizeof status, file) ? strrchr(status, ')') : NULL;
  for (int i = 0; field && i < FIELDS_BEFORE_START_TIME; i++)
    field = strchr(field + 1, ' ');
  if (file)
    fclose(file);
  return hash_mix((uint64_t)parent, field ? strtoull(field, NULL, 10) : 0);
}

static uint64_t series_of(const Batch *batch, Arena *arena) {
  uint64_t series = parent_identity(arena);
  uint32_t paths = 0;
  for (int i = 0; i < batch->argument_count; i++) {
    if (paths < batch->paths->count && batch->paths->items[paths] == batch->arguments[i])
      paths++;
    else
      series = hash_mix(series, name_of(batch->arguments[i]));
  }
  return series;
}

static void note_read(Note *note, FILE *file) {
  for (uint64_t hash; fread(&hash, sizeof hash, 1, file) == 1;) {
    array_push_in(&note->arena, &note->hashes, hash);
    map_put(&note->is_earlier, hash, note);
  }
}

static bool note_continues(const Note *note, uint64_t series, const TextList *paths) {
  array_each(path, paths)
    if (map_get(&note->is_earlier, name_of(*path)))
      return false;
  return map_get(&note->is_earlier, series);
}

// Returns false when an earlier batch has added it.
static bool note_add(Note *note, uint64_t hash) {
  if (map_get(&note->is_earlier, hash))
    return false;
  array_push_in(&note->arena, &note->hashes, hash);
  return true;
}

static uint64_t hash_of_place(const char *path, uint32_t cell, uint32_t line, const char *what) {
  return hash_mix(hash_mix(name_of(path), (uint64_t)cell << 32 | line), name_of(what));
}

// Without the column, which `--fix` in an earlier batch may have moved.
static uint64_t hash_of_finding(const Finding *finding) {
  const Source *source = finding->span.source;
  Position position = source_position(source, finding->span.start);
  uint64_t subject = hash_mix(name_of(finding->function ? finding->function : ""),
                              name_of(finding->parameter ? finding->parameter : ""));
  return hash_mix(hash_of_place(source->path, position.cell, position.line, finding->code), subject);
}

static void keep_what_is_new(Note *note, Report *report) {
  uint32_t findings = 0, problems = 0;
  array_each(finding, &report->findings)
    if (note_add(note, hash_of_finding(finding)))
      report->findings.items[findings++] = *finding;
  array_each(problem, &report->problems)
    if (note_add(note, hash_of_place(problem->path, problem->cell, problem->line, problem->message)))
      report->problems.items[problems++] = *problem;
  report->findings.count = findings;
  report->problems.count = problems;
}

// Locked until it is closed, since batches may run side by side. NULL when that fails.
static FILE *open_note(Arena *arena, const char *repository) {
  const char *path = path_join(arena, git_folder(arena, repository), "retracelint-batches");
  int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW, 0666);
  FILE *file = descriptor >= 0 && flock(descriptor, LOCK_EX) == 0 ? fdopen(descriptor, "r+b") : NULL;
  if (!file && descriptor >= 0)
    close(descriptor);
  return file;
}

static void update_note(Note *note, FILE *file, const Batch *batch, Report *report) {
  uint64_t series = series_of(batch, &note->arena);
  note_read(note, file);
  if (!note_continues(note, series, batch->paths)) {
    note->hashes.count = 0;
    note->is_earlier = (Map){.arena = &note->arena};
  }
  note_add(note, series);
  array_each(path, batch->paths)
    note_add(note, name_of(*path));
  keep_what_is_new(note, report);
  if (fseek(file, 0, SEEK_SET) == 0 && ftruncate(fileno(file), 0) == 0)
    fwrite(note->hashes.items, sizeof *note->hashes.items, note->hashes.count, file);
}

uint32_t batch_drop_repeats(const Batch *batch, Report *report) {
  uint32_t before = report->findings.count;
  if (!batch->repository || (!before && !report->problems.count))
    return 0;
  Note note = {.is_earlier = {.arena = &note.arena}};
  FILE *file = open_note(&note.arena, batch->repository);
  if (file) {
    update_note(&note, file, batch, report);
    fclose(file);
  }
  arena_free(&note.arena);
  return before - report->findings.count;
}
