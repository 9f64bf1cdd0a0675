// edit_source PATH [OLD NEW]...
// Prints the file's bytes with the next occurrence of each OLD in its text replaced, or the reason why not.
#include "base/file.h"
#include "source/source.h"

#include <stdio.h>

int main(int count, char **arguments) {
  if (count % 2)
    return 2;
  Source *source = source_read(arguments[1]);
  Array(Edit) edits = {0};
  const char *error = NULL;
  for (int i = 2; i < count && !error; i += 2) {
    const char *found = strstr(source->text.data + (edits.count ? array_last(&edits).end : 0), arguments[i]);
    uint32_t start = found ? (uint32_t)(found - source->text.data) : 0;
    array_push(&edits, (Edit){start, start + (uint32_t)strlen(arguments[i]), arguments[i + 1]});
    error = found ? NULL : "no such text";
  }
  Buffer original = {0}, edited = {0};
  error = error ? error : file_read(arguments[1], UINT32_MAX, &original);
  error =
      error ? error : source_apply_edits(source, buffer_str(&original), edits.items, edits.count, &edited);
  if (error)
    fputs(error, stderr);
  else
    fwrite(buffer_str(&edited).data, 1, edited.length, stdout);
  buffer_free(&edited);
  buffer_free(&original);
  array_free(&edits);
  source_delete(source);
  return error != NULL;
}
