// A whole session of the language server. An input that starts with `{` holds one message on each line and is
// framed here, so that mutations reach the handlers; any other is the raw stream.
//
// The server reads the project around a `file:` URI, so the input may name only those that `$` stands for:
// "$a" is a file in an empty folder, "$n" a notebook there, and "$" the folder.
#include "base/str.h"
#include "lsp/frames.h"
#include "lsp/server.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

static char folder[] = "/tmp/retracelint-fuzz-XXXXXX";

static void remove_folder(void) {
  rmdir(folder);
}

static void add_confined(Buffer *out, Str text) {
  for (size_t i = 0; i < text.length; i++) {
    const char *at = text.data + i;
    if (i + 1 < text.length && at[0] == '$' && at[1] == '"') {
      buffer_format(out, "file://%s", folder);
    } else if (i + 2 < text.length && at[0] == '$' && islower((unsigned char)at[1]) && at[2] == '"') {
      buffer_format(out, "file://%s/%c.%s", folder, at[1], at[1] == 'n' ? "ipynb" : "py");
      i++;
    } else {
      // With slashes only where a method's name has them, nothing else is an absolute path.
      bool may_be_method = i > 0 && (isalpha((unsigned char)at[-1]) || at[-1] == '$');
      buffer_add_byte(out, *at == '/' && !may_be_method ? '|' : *at);
    }
  }
}

static void add_framed_lines(Buffer *stream, Str text) {
  while (text.length > 0) {
    const char *newline = memchr(text.data, '\n', text.length);
    size_t length = newline ? (size_t)(newline - text.data) + 1 : text.length;
    buffer_format(stream, "Content-Length: %zu\r\n\r\n", length);
    buffer_append(stream, str_slice(text, 0, length));
    text = str_slice(text, length, text.length);
  }
}

// Whatever came in, only whole messages may go out.
static void check_output(FILE *output) {
  FrameReader reader = {0};
  char bytes[4096];
  rewind(output);
  for (size_t count; (count = fread(bytes, 1, sizeof bytes, output)) > 0;)
    frames_feed(&reader, (Str){bytes, count});
  for (Frame frame; (frame = frames_next(&reader)).kind != FRAME_INCOMPLETE; json_decref(frame.message))
    if (!json_object_get(frame.message, "method") && !json_object_get(frame.message, "id"))
      abort();
  if (reader.consumed != reader.bytes.length)
    abort();
  frames_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static bool has_folder;
  if (!has_folder && (!mkdtemp(folder) || atexit(remove_folder) != 0))
    abort();
  has_folder = true;

  Buffer text = {0}, framed = {0};
  add_confined(&text, (Str){(const char *)data, size});
  if (size > 0 && data[0] == '{')
    add_framed_lines(&framed, buffer_str(&text));
  Str stream = buffer_str(framed.length ? &framed : &text);

  FILE *input = tmpfile(), *output = tmpfile();
  if (!input || !output || fwrite(stream.data, 1, stream.length, input) != stream.length)
    abort();
  rewind(input);
  lsp_serve(fileno(input), fileno(output));
  check_output(output);
  fclose(input);
  fclose(output);
  buffer_free(&text);
  buffer_free(&framed);
  return 0;
}
