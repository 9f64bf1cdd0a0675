#include "frameworks/api.h"

const char *const framework_packages = "tensorflow keras tf_keras jax flax equinox torch";

const char *const layer_methods = "__call__ call forward";

static const char *const dtype_names[] = {"float16", "bfloat16", "float32",   "float64",   "int8",   "int16",
                                          "int32",   "int64",    "uint8",     "uint16",    "uint32", "uint64",
                                          "bool",    "string",   "complex64", "complex128"};

const char *api_dtype_named(Str name) {
  for (size_t i = 0; i < COUNT_OF(dtype_names); i++)
    if (str_is(name, dtype_names[i]))
      return dtype_names[i];
  return NULL;
}

bool api_next_word(const char **words, Str *word) {
  if (!*words || !**words)
    return false;
  *word = (Str){*words, strcspn(*words, " ")};
  *words += word->length + ((*words)[word->length] == ' ');
  return true;
}

bool api_has_word(const char *words, Str word) {
  for (Str candidate; api_next_word(&words, &candidate);)
    if (str_equal(candidate, word))
      return true;
  return false;
}

static ApiPath path_of(Str dotted) {
  ApiPath path = 0;
  for (size_t start = 0, end = 0; start < dotted.length; start = ++end) {
    while (end < dotted.length && dotted.data[end] != '.')
      end++;
    path = api_path_member(path, hash_text(str_slice(dotted, start, end)));
  }
  return path;
}

ApiPath api_path(const char *dotted) {
  return path_of(str_of(dotted));
}

void api_index_add(ApiIndex *index, ApiPath path, const Api *row) {
  map_put(&index->rows, path, row);
}

static void add_row(ApiIndex *index, const Api *row) {
  const char *owners = row->owner;
  for (Str owner; api_next_word(&owners, &owner);) {
    ApiPath path = str_is(owner, ".") ? 0 : path_of(owner);
    const char *names = row->names;
    for (Str name; api_next_word(&names, &name);) {
      api_index_add(index, api_path_member(path, hash_text(name)), row);
      if (row->traits & TRAIT_CONFIGURES)
        map_put(&index->traits_by_name, (uint32_t)hash_text(name), row);
    }
  }
}

void api_index_build(ApiIndex *index) {
  const ApiTable *tables[] = {&python_apis, &numpy_apis, &tensorflow_apis,
                              &keras_apis,  &jax_apis,   &torch_apis};
  for (size_t table = 0; table < COUNT_OF(tables); table++)
    for (size_t i = 0; i < tables[table]->count; i++)
      add_row(index, &tables[table]->rows[i]);
}

void api_index_free(ApiIndex *index) {
  map_free(&index->rows);
  map_free(&index->traits_by_name);
}

const Api *api_find(const ApiIndex *index, ApiPath path) {
  return map_get(&index->rows, path);
}

bool names_a_framework(Str text) {
  const char *packages = "tensorflow keras jax flax equinox torch";
  for (Str package; api_next_word(&packages, &package);) {
    char word[16] = {0};
    memcpy(word, package.data, package.length);
    if (str_find(text, word))
      return true;
  }
  return false;
}

bool exception_is_a(Str exception, Str base) {
  static const struct {
    const char *exceptions, *bases;
  } families[] = {
      {"ConcretizationTypeError TracerBoolConversionError", "ConcretizationTypeError JAXTypeError TypeError"},
      {"TracerArrayConversionError TracerIntegerConversionError", "JAXTypeError TypeError"},
      {"NonConcreteBooleanIndexError", "IndexError"},
      {"OperatorNotAllowedInGraphError", "TypeError"},
      {"NotImplementedError RecursionError", "RuntimeError"},
      {"torch._dynamo.exc.Unsupported", "Unsupported TorchDynamoException RuntimeError"},
      {"InaccessibleTensorError", "ValueError TypeError"},
  };
  for (size_t i = 0; i < COUNT_OF(families); i++)
    if (api_has_word(families[i].exceptions, exception) && api_has_word(families[i].bases, base))
      return true;
  return false;
}
