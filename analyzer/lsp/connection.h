// JSON-RPC over two file descriptors. Input is read ahead into a queue, so that the server can see a
// cancellation or a newer edit before it spends time on what came earlier.
#pragma once
#include "base/array.h"
#include "lsp/frames.h"

typedef enum {
  RPC_PARSE_ERROR = -32700,
  RPC_INVALID_REQUEST = -32600,
  RPC_METHOD_NOT_FOUND = -32601,
  RPC_INVALID_PARAMS = -32602,
  RPC_NOT_INITIALIZED = -32002,
  RPC_CANCELLED = -32800,
} RpcError;

// Set `input` and `output`, and leave the rest zero.
typedef struct {
  int input, output;
  FrameReader reader;
  Array(Frame) queue;
  bool input_has_ended, output_has_failed;
  json_int_t last_request_id;
} Connection;

void connection_free(Connection *connection);

// Queues what has arrived, after waiting up to `milliseconds` for anything to.
void connection_receive(Connection *connection, int milliseconds);
// Takes the oldest frame; FRAME_INCOMPLETE when there is none.
Frame connection_take(Connection *connection);
bool connection_holds_method(const Connection *connection, const char *method);
bool connection_holds_cancellation(const Connection *connection, const json_t *id);

// These take `params` and `result`, which may be NULL, and borrow `id`.
void connection_notify(Connection *connection, const char *method, json_t *params);
json_int_t connection_request(Connection *connection, const char *method, json_t *params);
void connection_reply(Connection *connection, json_t *id, json_t *result);
void connection_refuse(Connection *connection, json_t *id, RpcError code, const char *message);

// The value at a dotted path such as "textDocument.uri", or NULL.
json_t *json_at(const json_t *json, const char *path);
// NULL unless that value is a string.
const char *json_text_at(const json_t *json, const char *path);
// Whether `list` is an array that holds the string.
bool json_lists(const json_t *list, const char *text);
