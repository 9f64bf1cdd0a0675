#include "lsp/connection.h"

#include "report/json.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

// Past this, input waits in the pipe, so a client that floods us cannot fill the memory.
enum { QUEUE_LIMIT = 256 };

json_t *json_at(const json_t *json, const char *path) {
  for (;;) {
    char key[64] = {0};
    size_t length = strcspn(path, ".");
    memcpy(key, path, MIN_OF(length, sizeof key - 1));
    json_t *member = json_object_get(json, key);
    if (!member || !path[length])
      return member;
    json = member;
    path += length + 1;
  }
}

const char *json_text_at(const json_t *json, const char *path) {
  return json_string_value(json_at(json, path));
}

static bool is_text(const json_t *json, const char *text) {
  return json_is_string(json) && strcmp(json_string_value(json), text) == 0;
}

bool json_lists(const json_t *list, const char *text) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (is_text(json_array_get(list, i), text))
      return true;
  return false;
}

static bool wait_for(int descriptor, short event, int milliseconds) {
  return poll(&(struct pollfd){descriptor, event}, 1, milliseconds) > 0;
}

static bool read_some(Connection *connection, int milliseconds) {
  if (connection->input_has_ended || !wait_for(connection->input, POLLIN, milliseconds))
    return false;
  char bytes[1 << 14];
  ssize_t count = read(connection->input, bytes, sizeof bytes);
  if (count > 0)
    frames_feed(&connection->reader, (Str){bytes, (size_t)count});
  else if (count == 0 || (errno != EINTR && errno != EAGAIN))
    connection->input_has_ended = true;
  return count > 0;
}

void connection_receive(Connection *connection, int milliseconds) {
  while (connection->queue.count < QUEUE_LIMIT) {
    Frame frame = frames_next(&connection->reader);
    if (frame.kind != FRAME_INCOMPLETE)
      array_push(&connection->queue, frame);
    else if (!read_some(connection, connection->queue.count ? 0 : milliseconds))
      return;
  }
}

Frame connection_take(Connection *connection) {
  if (connection->queue.count == 0)
    return (Frame){FRAME_INCOMPLETE};
  Frame *frames = connection->queue.items;
  Frame oldest = frames[0];
  memmove(frames, frames + 1, --connection->queue.count * sizeof *frames);
  return oldest;
}

bool connection_holds_method(const Connection *connection, const char *method) {
  array_each(frame, &connection->queue)
    if (is_text(json_object_get(frame->message, "method"), method))
      return true;
  return false;
}

bool connection_holds_cancellation(const Connection *connection, const json_t *id) {
  array_each(frame, &connection->queue) {
    if (is_text(json_object_get(frame->message, "method"), "$/cancelRequest") &&
        json_equal(json_at(frame->message, "params.id"), id))
      return true;
  }
  return false;
}

static void send_message(Connection *connection, json_t *message) {
  json_object_set_new(message, "jsonrpc", json_string("2.0"));
  Buffer out = {0};
  frame_encode(message, &out);
  json_decref(message);
  for (size_t sent = 0; sent < out.length && !connection->output_has_failed;) {
    ssize_t count = write(connection->output, out.data + sent, out.length - sent);
    if (count >= 0)
      sent += (size_t)count;
    else if (errno == EAGAIN)
      wait_for(connection->output, POLLOUT, -1);
    else if (errno != EINTR)
      connection->output_has_failed = true;
  }
  buffer_free(&out);
}

void connection_notify(Connection *connection, const char *method, json_t *params) {
  send_message(connection, json_pack("{ssso*}", "method", method, "params", params));
}

json_int_t connection_request(Connection *connection, const char *method, json_t *params) {
  json_int_t id = ++connection->last_request_id;
  send_message(connection, json_pack("{sIssso*}", "id", id, "method", method, "params", params));
  return id;
}

void connection_reply(Connection *connection, json_t *id, json_t *result) {
  send_message(connection, json_pack("{sOso?}", "id", id, "result", result));
}

void connection_refuse(Connection *connection, json_t *id, RpcError code, const char *message) {
  send_message(connection,
               json_pack("{sO?s{siso}}", "id", id, "error", "code", code, "message", json_of_text(message)));
}

void connection_free(Connection *connection) {
  array_each(frame, &connection->queue)
    json_decref(frame->message);
  array_free(&connection->queue);
  frames_free(&connection->reader);
}
