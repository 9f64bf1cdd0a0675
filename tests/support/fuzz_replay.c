// Stands in for libFuzzer's main: runs a fuzz target once on each named file, or each file of a named folder.
#include <dirent.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The copy has the input's exact size, so that a sanitizer sees a read past its end.
static bool replay_file(const char *path, size_t size) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    return false;
  }
  uint8_t *data = malloc(size ? size : 1);
  bool is_read = data && fread(data, 1, size, file) == size;
  fclose(file);
  fprintf(stderr, "%s %s\n", is_read ? "replaying" : "cannot read", path);
  if (is_read)
    LLVMFuzzerTestOneInput(data, size);
  free(data);
  return is_read;
}

static bool replay(const char *path, size_t *replayed) {
  struct stat status;
  if (stat(path, &status) != 0) {
    perror(path);
    return false;
  }
  if (!S_ISDIR(status.st_mode)) {
    ++*replayed;
    return replay_file(path, (size_t)status.st_size);
  }
  DIR *folder = opendir(path);
  if (!folder) {
    perror(path);
    return false;
  }
  bool succeeded = true;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    char child[4096];
    if (entry->d_name[0] != '.' && snprintf(child, sizeof child, "%s/%s", path, entry->d_name) > 0)
      succeeded &= replay(child, replayed);
  }
  closedir(folder);
  return succeeded;
}

int main(int count, char **arguments) {
  size_t replayed = 0;
  bool succeeded = true;
  for (int index = 1; index < count; index++)
    succeeded &= replay(arguments[index], &replayed);
  if (replayed == 0)
    fprintf(stderr, "%s: no input to replay\n", arguments[0]);
  return succeeded && replayed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
