// A folder is listed first and closed, since its ignore files may come after the entries that they ignore.
// The entry's own type is trusted, so an ordinary file costs no system call.
#include "source/walk.h"

#include "base/file.h"
#include "base/path.h"
#include "source/git.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

enum { LARGEST_IGNORE_FILE = 4 << 20 };

// In rising precedence.
static const char *const ignore_files[] = {".gitignore", ".ignore"};

typedef struct {
  const char *path;
  unsigned char type; // DT_
} Entry;

typedef struct {
  Array(Entry) entries; // on the heap
  bool has_ignore_file, has_git, has_toml, is_environment;
} Listing;

static bool has_extension(const char *name, const char *extension) {
  const char *dot = strrchr(name, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

bool is_python_path(const char *path) {
  return has_extension(path, ".py") || has_extension(path, ".ipynb") || has_extension(path, ".pyw");
}

static bool has_given_up(const Walk *walk) {
  return walk->entry_limit && walk->entries > walk->entry_limit;
}

static void fail(Walk *walk, const char *path, const char *message) {
  array_push_in(walk->arena, &walk->failures, (WalkFailure){path, message});
}

static void add_ignore_file(PatternList *ignored, Arena *arena, const char *folder, const char *path) {
  Buffer text = {0};
  if (!file_read(path, LARGEST_IGNORE_FILE, &text))
    patterns_add_file(ignored, arena, folder, buffer_str(&text));
  buffer_free(&text);
}

static void add_folder_ignores(PatternList *ignored, Arena *arena, const char *folder) {
  for (size_t i = 0; i < COUNT_OF(ignore_files); i++)
    add_ignore_file(ignored, arena, folder, path_join(arena, folder, ignore_files[i]));
}

// What holds in a repository before any of its .gitignore files.
static PatternList repository_ignores(Arena *arena, const char *folder) {
  PatternList ignored = {0};
  const char *personal = git_personal_ignore_file(arena, folder);
  if (personal)
    add_ignore_file(&ignored, arena, folder, personal);
  add_ignore_file(&ignored, arena, folder, git_exclude_file(arena, folder));
  return ignored;
}

// From the folders above. Once a folder on the way is ignored, the user asked for it in spite of them.
static PatternList inherited_ignores(const Walk *walk, const char *folder) {
  const char *above = walk->ignore_top, *rest = above ? path_within(above, folder) : NULL;
  if (!rest || !*rest)
    return (PatternList){0};
  PatternList ignored = repository_ignores(walk->arena, above);
  while (*rest) {
    add_folder_ignores(&ignored, walk->arena, above);
    rest += strcspn(rest, "/");
    above = arena_text(walk->arena, folder, (size_t)(rest - folder));
    rest += *rest == '/';
    if (patterns_match(&ignored, above, true))
      ignored.count = 0;
  }
  return ignored;
}

static void note_entry(Walk *walk, Listing *listing, const char *folder, const struct dirent *entry) {
  const char *name = entry->d_name;
  if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
    return;
  for (size_t i = 0; i < COUNT_OF(ignore_files); i++)
    listing->has_ignore_file |= strcmp(name, ignore_files[i]) == 0;
  listing->has_toml |= has_extension(name, ".toml");
  listing->is_environment |= strcmp(name, "pyvenv.cfg") == 0 || strcmp(name, "conda-meta") == 0;
  if (strcmp(name, ".git") == 0)
    listing->has_git = true;
  else if (entry->d_type != DT_REG || is_python_path(name))
    array_push(&listing->entries, (Entry){path_join(walk->arena, folder, name), entry->d_type});
}

static Listing list_folder(Walk *walk, const char *folder) {
  Listing listing = {0};
  DIR *stream = opendir(folder);
  for (const struct dirent *entry; stream && (errno = 0, entry = readdir(stream));) {
    walk->entries++;
    if (has_given_up(walk))
      break;
    note_entry(walk, &listing, folder, entry);
  }
  if (errno && errno != ENOENT) // a folder that has just gone held nothing
    fail(walk, folder, arena_format(walk->arena, "cannot read the folder: %s", strerror(errno)));
  if (stream)
    closedir(stream);
  return listing;
}

static bool leads_back(const char *link, const char *folder) {
  char *target = realpath(link, NULL), *holder = realpath(folder, NULL);
  bool is_loop = target && holder && path_within(target, holder);
  free(target);
  free(holder);
  return is_loop;
}

// A link to a Python file that is missing counts as the file, so that reading it says what is wrong.
static bool link_is_file(Walk *walk, const char *link, const char *folder) {
  struct stat target;
  bool exists = stat(link, &target) == 0, is_folder = exists && S_ISDIR(target.st_mode);
  bool is_loop = exists ? is_folder && leads_back(link, folder) : errno == ELOOP;
  if (is_loop)
    fail(walk, link, "this symbolic link is a loop, and was not followed");
  return !is_loop && !is_folder;
}

// Some file systems do not give the type with the name.
static unsigned char type_of(const Entry *entry) {
  struct stat status;
  if (entry->type != DT_UNKNOWN || lstat(entry->path, &status) != 0)
    return entry->type;
  return S_ISDIR(status.st_mode) ? DT_DIR : S_ISLNK(status.st_mode) ? DT_LNK : DT_REG;
}

// `ignored` is a copy, so what a folder adds to it ends with the folder.
static void visit(Walk *walk, const char *folder, PatternList ignored, TextList *files, bool is_start) {
  Listing listing = list_folder(walk, folder);
  if (listing.is_environment && !is_start) {
    array_free(&listing.entries);
    return;
  }
  if (walk->ignore_top && listing.has_git)
    ignored = repository_ignores(walk->arena, folder);
  if (walk->ignore_top && listing.has_ignore_file)
    add_folder_ignores(&ignored, walk->arena, folder);
  if (listing.has_toml && !is_start && files == &walk->files && walk->is_project &&
      walk->is_project(walk->context, folder)) {
    array_push_in(walk->arena, &walk->inner_projects, folder);
    files = &walk->inner_files;
  }
  array_each(entry, &listing.entries) {
    unsigned char type = type_of(entry);
    bool is_folder = type == DT_DIR;
    if (patterns_match(walk->exclude, entry->path, is_folder) ||
        patterns_match(&ignored, entry->path, is_folder))
      continue;
    if (is_folder && !has_given_up(walk))
      visit(walk, entry->path, ignored, files, false);
    else if (!is_folder && (type != DT_LNK || link_is_file(walk, entry->path, folder)) &&
             is_python_path(entry->path))
      array_push_in(walk->arena, files, entry->path);
  }
  array_free(&listing.entries);
}

bool walk_folder(Walk *walk, const char *folder) {
  visit(walk, folder, inherited_ignores(walk, folder), &walk->files, true);
  return !has_given_up(walk);
}
