// Names whose mention may start a finding. Code that reaches none of them is never parsed.
#include "frameworks/api.h"

const Seed seeds[] = {
    {"function vectorized_map", "tensorflow", SEED_IMPORTED},
    {"jit pmap pjit filter_jit scan cond switch while_loop fori_loop map", "jax flax equinox", SEED_IMPORTED},
    {"compile", "torch", SEED_IMPORTED},
    {"compile", "torch", SEED_METHOD},
    {"map flat_map interleave filter jacobian batch_jacobian", "tensorflow keras", SEED_METHOD},
    // A model can arrive from anywhere, so the file that runs it need import nothing.
    {"fit fit_generator train_on_batch evaluate test_on_batch predict predict_classes predict_on_batch", NULL,
     SEED_METHOD},
    {0},
};
