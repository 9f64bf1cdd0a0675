// NumPy and pandas, and the methods that every kind of array shares.
#include "frameworks/api.h"

#define HOST_DRAW (TRAIT_CHANGES | TRAIT_HOST | TRAIT_IGNORES_RECEIVER)
#define ARRAYS "numpy tensorflow jax.numpy torch"
#define DTYPE(name)                                                                                          \
  { ARRAYS, name, DO_NAMED_DTYPE, .traits = TRAIT_PROPERTY, .dtype = name }
#define LEGACY "numpy.random RandomState"

// clang-format off
static const Api rows[] = {
    DTYPE("float16"), DTYPE("bfloat16"), DTYPE("float32"), DTYPE("float64"), DTYPE("complex64"), DTYPE("complex128"),
    DTYPE("int8"), DTYPE("int16"), DTYPE("int32"), DTYPE("int64"), DTYPE("uint8"), DTYPE("uint16"), DTYPE("uint32"),
    DTYPE("uint64"), DTYPE("bool"), DTYPE("string"),
    {ARRAYS, "newaxis", DO_NONE, .traits = TRAIT_PROPERTY},
    {"numpy", "ndarray", DO_NOTHING, KIND_NUMPY, .traits = TRAIT_CLASS},

    {"numpy", "array asarray asanyarray ascontiguousarray copy", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .from = {1, "object a"}, .also = {2}, .traits = TRAIT_KEEPS_SIZES, .escape = ESCAPE_NUMPY_CALL, .dtype = "="},
    {"numpy", "zeros_like ones_like empty_like", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .also = {2}, .dtype = "="},
    {"numpy", "interp sort argsort roll fliplr flipud", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "zeros ones empty", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {1, "shape"}, .also = {2}, .dtype = "float64"},
    {"numpy", "full", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {1, "shape"}, .also = {3}},
    {"numpy", "arange", DO_COMPUTE, KIND_NUMPY, SHAPE_RANGE, .from = {1, "start"}, .with = {2, "stop"}, .also = {3, "step"}},
    {"numpy", "linspace logspace geomspace", DO_COMPUTE, KIND_NUMPY, SHAPE_LENGTH, .from = {3, "num"}, .dtype = "float64"},
    {"numpy", "log log2 log10 log1p", DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .traits = TRAIT_LOGARITHM, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "floor ceil", DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .traits = TRAIT_ROUNDS, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "exp sqrt square abs absolute sin cos tan tanh sign power add subtract multiply divide nan_to_num",
     DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "round", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .traits = TRAIT_ROUNDS, .escape = ESCAPE_NUMPY_DELEGATE},
    {"numpy", "maximum", DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .traits = TRAIT_FLOOR, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "minimum", DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .traits = TRAIT_CEILING, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "clip", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .traits = TRAIT_FLOOR | TRAIT_CEILING, .escape = ESCAPE_NUMPY_DELEGATE},
    {"numpy", "flip", DO_COMPUTE, KIND_NUMPY, SHAPE_SAME, .escape = ESCAPE_NUMPY_DELEGATE},
    {"numpy", "isnan isfinite isinf logical_and logical_or logical_not greater less equal not_equal", DO_COMPUTE, KIND_NUMPY, SHAPE_BROADCAST, .traits = TRAIT_MASK, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "sum mean std var max min amax amin prod any all", DO_COMPUTE, KIND_NUMPY, SHAPE_REDUCED, .with = {2, "axis"}, .escape = ESCAPE_NUMPY_DELEGATE},
    {"numpy", "argmax argmin", DO_COMPUTE, KIND_NUMPY, SHAPE_REDUCED, .with = {2, "axis"}, .traits = TRAIT_INDEX, .escape = ESCAPE_NUMPY_DELEGATE, .dtype = "int64"},
    {"numpy", "count_nonzero", DO_COMPUTE, KIND_NUMPY, SHAPE_REDUCED, .with = {2, "axis"}, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "median", DO_COMPUTE, KIND_NUMPY, SHAPE_REDUCED, .with = {2, "axis"}, .traits = TRAIT_QUANTILE, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "percentile quantile", DO_COMPUTE, KIND_NUMPY, .with = {2, "q"}, .traits = TRAIT_QUANTILE},
    {"numpy", "concatenate", DO_COMPUTE, KIND_NUMPY, SHAPE_JOINED, .with = {2, "axis"}, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "stack", DO_COMPUTE, KIND_NUMPY, SHAPE_STACKED, .with = {2, "axis"}, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "vstack", DO_COMPUTE, KIND_NUMPY, SHAPE_ROWS, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "hstack", DO_COMPUTE, KIND_NUMPY, SHAPE_COLUMNS, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "append", DO_COMPUTE, KIND_NUMPY, SHAPE_APPENDED, .with = {2, "values"}, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "expand_dims", DO_COMPUTE, KIND_NUMPY, SHAPE_EXPANDED, .with = {2, "axis"}, .escape = ESCAPE_NUMPY_CALL, .dtype = "="},
    {"numpy", "reshape", DO_COMPUTE, KIND_NUMPY, SHAPE_RESHAPED, .with = {2, "newshape shape"}, .escape = ESCAPE_NUMPY_DELEGATE, .dtype = "="},
    {"numpy", "squeeze transpose ravel cumsum repeat", DO_COMPUTE, KIND_NUMPY, SHAPE_DERIVED, .escape = ESCAPE_NUMPY_DELEGATE},
    {"numpy", "pad tile atleast_2d", DO_COMPUTE, KIND_NUMPY, SHAPE_DERIVED, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "dot matmul", DO_COMPUTE, KIND_NUMPY, SHAPE_PRODUCT, .with = {2}, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "where nonzero", DO_COMPUTE, KIND_NUMPY, SHAPE_WHERE, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "argwhere flatnonzero", DO_COMPUTE, KIND_NUMPY, SHAPE_FILTERED, .escape = ESCAPE_NUMPY_CALL},
    {"numpy", "eye", DO_COMPUTE, KIND_NUMPY, SHAPE_SQUARE, .with = {2, "M"}},
    {"numpy", "einsum outer", DO_COMPUTE, KIND_NUMPY},
    {"numpy.linalg", "norm inv det solve", DO_COMPUTE, KIND_NUMPY, .escape = ESCAPE_NUMPY_CALL},
    {"numpy jax.numpy", "split array_split", DO_PARTS, .with = {2, "indices_or_sections"}},
    {"sklearn.model_selection", "KFold StratifiedKFold GroupKFold StratifiedGroupKFold TimeSeriesSplit", DO_CONSTRUCT, .type = "Splitter"},
    {"Splitter", "split", DO_SEQUENCE, KIND_ITERATOR, .traits = TRAIT_FEW},
    {"numpy", "shape", DO_SHAPE},
    {"numpy", "ndindex", DO_SEQUENCE, KIND_ITERATOR, .scalar = KIND_INT},

    // Without a size, the older interface and most of the newer one give a Python number.
    {"numpy.random", "default_rng", DO_CONSTRUCT, .type = "Generator"},
    {"numpy.random", "RandomState", DO_CONSTRUCT, .type = "RandomState"},
    {LEGACY, "rand", DO_COMPUTE, KIND_NUMPY, SHAPE_LISTED, .from = {1}, .traits = HOST_DRAW | TRAIT_UNIT, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY, "randn", DO_COMPUTE, KIND_NUMPY, SHAPE_LISTED, .from = {1}, .traits = HOST_DRAW, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "random random_sample", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {1, "size"}, .traits = HOST_DRAW | TRAIT_UNIT, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "standard_normal", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {1, "size"}, .traits = HOST_DRAW, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "uniform", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {3, "size"}, .traits = HOST_DRAW | TRAIT_BETWEEN, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "normal beta gamma lognormal", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {3, "size"}, .traits = HOST_DRAW, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "exponential", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {2, "size"}, .traits = HOST_DRAW, .scalar = KIND_FLOAT, .dtype = "float64"},
    {LEGACY " Generator", "poisson", DO_COMPUTE, KIND_NUMPY, SHAPE_GIVEN, .from = {2, "size"}, .traits = HOST_DRAW, .scalar = KIND_INT},
    {LEGACY, "randint", DO_RANDOM_INT, KIND_INT, .from = {1, "low"}, .with = {2, "high"}, .also = {3, "size"}, .traits = HOST_DRAW},
    {"Generator", "integers", DO_RANDOM_INT, KIND_NUMPY, .from = {1, "low"}, .with = {2, "high"}, .also = {3, "size"}, .traits = HOST_DRAW},
    {LEGACY " Generator", "choice", DO_PICK, KIND_NUMPY, .with = {2, "size"}, .traits = HOST_DRAW},
    {LEGACY " Generator", "permutation", DO_COMPUTE, KIND_NUMPY, SHAPE_SHUFFLED, .traits = HOST_DRAW},

    {"Array Unknown", "shape", DO_SHAPE, .traits = TRAIT_PROPERTY},
    {"Array Unknown", "ndim", DO_RANK, .traits = TRAIT_PROPERTY},
    {"Array", "dtype", DO_DTYPE, .traits = TRAIT_PROPERTY},
    {"ndarray", "size", DO_SIZE, .traits = TRAIT_PROPERTY},
    {"Array", "T", DO_COMPUTE, .shape = SHAPE_DERIVED, .traits = TRAIT_PROPERTY, .dtype = "="},
    {"Array Unknown", "astype", DO_COMPUTE, .shape = SHAPE_SAME, .also = {2, "dtype"}, .traits = TRAIT_KEEPS_SIZES | TRAIT_MAY_PASS, .dtype = "="},
    {"Array", "copy clip round", DO_COMPUTE, .shape = SHAPE_SAME, .dtype = "="},
    {"Array Unknown", "reshape", DO_COMPUTE, .shape = SHAPE_RESHAPED, .with = {2, "shape"}, .dtype = "="},
    {"Array", "flatten ravel squeeze transpose cumsum", DO_COMPUTE, .shape = SHAPE_DERIVED},
    {"Array", "sum mean std var max min prod any all", DO_COMPUTE, .shape = SHAPE_REDUCED, .with = {2, "axis dim"}},
    {"Array", "argmax argmin", DO_COMPUTE, .shape = SHAPE_REDUCED, .with = {2, "axis dim"}, .traits = TRAIT_INDEX},
    {"Array", "dot", DO_COMPUTE, .shape = SHAPE_PRODUCT, .with = {2}},
    {"Array Unknown", "item", DO_NUMBER, .escape = ESCAPE_ITEM},
    {"Array", "tolist", DO_TO_LIST, .escape = ESCAPE_TOLIST},

    // Iterating a column gives Python values; its `values` are NumPy's.
    {"pandas", "DataFrame read_csv read_parquet read_json", DO_CONSTRUCT, .type = "Frame"},
    {"pandas", "Series", DO_CONSTRUCT, .type = "Series"},
    {"Frame", "__getitem__", DO_CONSTRUCT, .type = "Series"},
    {"Frame", "itertuples", DO_CONSTRUCT, .type = "Rows"},
    {"Rows", "__iter__", DO_COMPUTE, .traits = TRAIT_ROW},
    {"Series", "__iter__", DO_COMPUTE, KIND_FLOAT},
    {"Series", "tolist to_list", DO_TO_LIST},
    {"Series Frame", "values", DO_COMPUTE, KIND_NUMPY, .traits = TRAIT_PROPERTY},
    {"Series Frame", "to_numpy", DO_COMPUTE, KIND_NUMPY},
    {"Series", "apply map progress_apply", DO_MAP, .from = {2, "func"}, .with = {1}},
    {"Frame", "apply progress_apply", DO_CALL_REPEATEDLY, .from = {2, "func"}, .type = "pandas applies it to every row or column"},
};
// clang-format on

const ApiTable numpy_apis = {rows, COUNT_OF(rows)};
