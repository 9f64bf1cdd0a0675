#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char too_large[] = "the file is larger than the size limit";

// strerror may share its buffer between threads, and its wording differs between systems.
static const char *describe(int error) {
  static const struct {
    int error;
    const char *text;
  } texts[] = {
      {ENOENT, "no such file or directory"},
      {EACCES, "permission denied"},
      {EPERM, "operation not permitted"},
      {EISDIR, "it is a directory"},
      {ENOTDIR, "a part of the path is not a directory"},
      {ELOOP, "too many levels of symbolic links"},
      {ENAMETOOLONG, "the file name is too long"},
      {ENXIO, "not a regular file"},
      {ENOSPC, "no space left on device"},
      {EDQUOT, "the disk quota is exceeded"},
      {EFBIG, "the file would be too large"},
      {EROFS, "the file system is read-only"},
      {EMFILE, "too many open files"},
      {ENFILE, "too many open files"},
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (texts[i].error == error)
      return texts[i].text;
  return "input/output error";
}

static const char *require_regular(const struct stat *status) {
  return S_ISREG(status->st_mode) ? NULL : S_ISDIR(status->st_mode) ? describe(EISDIR) : describe(ENXIO);
}

static const char *read_all(int file, size_t limit, Buffer *contents) {
  struct stat status;
  if (fstat(file, &status) != 0)
    return describe(errno);
  if (require_regular(&status))
    return require_regular(&status);
  if ((size_t)status.st_size > limit)
    return too_large;
  // One spare byte lets the read that finds the end do so without growing the buffer.
  buffer_reserve(contents, (size_t)status.st_size + 1);
  for (size_t total = 0; total <= limit;) {
    buffer_reserve(contents, 1);
    size_t room = MIN_OF(contents->capacity - contents->length - 1, (size_t)1 << 30);
    ssize_t count = read(file, contents->data + contents->length, room);
    if (count < 0 && errno == EINTR)
      continue;
    if (count <= 0)
      return count ? describe(errno) : NULL;
    contents->length += (size_t)count;
    total += (size_t)count;
    if (total == (size_t)status.st_size && (size_t)count < room)
      return NULL;
  }
  return too_large;
}

const char *file_read(const char *path, size_t limit, Buffer *contents) {
  int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (file < 0)
    return describe(errno);
  size_t length = contents->length;
  const char *error = read_all(file, limit, contents);
  close(file);
  if (error)
    contents->length = length;
  if (contents->data)
    contents->data[contents->length] = '\0';
  return error;
}

static const char *write_all(int file, Str contents) {
  for (size_t done = 0; done < contents.length;) {
    ssize_t count = write(file, contents.data + done, MIN_OF(contents.length - done, (size_t)1 << 30));
    if (count < 0 && errno != EINTR)
      return describe(errno);
    done += count > 0 ? (size_t)count : 0;
  }
  return fsync(file) == 0 || errno == EINVAL ? NULL : describe(errno);
}

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

// Unlike realpath, this also finds where a dangling link points.
static const char *follow_links(Buffer *path) {
  for (int hops = 0; hops < 40; hops++) {
    char target[4096];
    ssize_t length = readlink(path->data, target, sizeof target);
    if (length <= 0)
      return NULL;
    path->length = target[0] == '/' ? 0 : folder_length(path->data);
    buffer_append(path, (Str){target, (size_t)length});
  }
  return describe(ELOOP);
}

// Unlike mkstemp, this lets the umask decide a new file's permissions.
static int create_beside(const char *path, mode_t mode, Buffer *temporary) {
  for (unsigned attempt = 0;; attempt++) {
    buffer_clear(temporary);
    buffer_format(temporary, "%.*s.retracelint-%ld-%u.tmp", (int)folder_length(path), path, (long)getpid(),
                  attempt);
    int file = open(temporary->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0 || errno != EEXIST)
      return file;
  }
}

static const char *copy_permissions(int file, const struct stat *old) {
  // Only root can give a file away; anyone else keeps the group where possible.
  bool owner_kept = fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
  return fchmod(file, old->st_mode & (owner_kept ? 07777 : 0777)) == 0 ? NULL : describe(errno);
}

static const char *replace(const char *path, Str contents) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (exists && require_regular(&old))
    return require_regular(&old);
  // A rename would get past a read-only file's protection.
  if (exists && access(path, W_OK) != 0)
    return describe(errno);
  Buffer temporary = {0};
  int file = create_beside(path, exists ? 0600 : 0666, &temporary);
  const char *error = file < 0 ? describe(errno) : write_all(file, contents);
  if (file >= 0) {
    if (!error && exists)
      error = copy_permissions(file, &old);
    if (close(file) != 0 && !error)
      error = describe(errno);
    if (!error && rename(temporary.data, path) != 0)
      error = describe(errno);
    if (error)
      unlink(temporary.data);
  }
  buffer_free(&temporary);
  return error;
}

const char *file_write_atomically(const char *path, Str contents) {
  Buffer target = {0};
  buffer_add(&target, path);
  const char *error = follow_links(&target);
  if (!error)
    error = replace(target.data, contents);
  buffer_free(&target);
  return error;
}
