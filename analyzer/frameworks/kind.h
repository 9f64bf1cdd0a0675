// What sort of thing an expression yields. The tables and the interpreter share this vocabulary.
#pragma once

typedef enum {
  KIND_UNKNOWN,
  KIND_NONE,
  KIND_BOOL,
  KIND_INT,
  KIND_FLOAT,
  KIND_STRING,
  KIND_NUMPY, // an array or a NumPy scalar
  KIND_TENSOR,
  KIND_DTYPE,
  KIND_TUPLE,
  KIND_RANGE,
  KIND_ITERATOR,
  KIND_DATASET,
  KIND_SLICE,
  KIND_API,    // something outside the project, known by its dotted name
  KIND_MODULE, // of the project
  KIND_SUPER,
  KIND_EITHER, // one of a few objects
  // From here on, a value is an Object: it has an identity and a birth.
  KIND_LIST,
  KIND_DICT,
  KIND_SET,
  KIND_INSTANCE,
  KIND_CLASS,
  KIND_FUNCTION,
  KIND_METHOD,
  KIND_WRAPPER, // a partial, a transformation, a cache or a descriptor around a callable
  KIND_TRACED,
  KIND_LAZY, // a definition that nothing has read yet
} Kind;
