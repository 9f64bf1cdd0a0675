# Each process reads the whole project, so they run one at a time. Past 128 KiB of names there are still several.
- id: retracelint
  name: retracelint
  description: Find tf.function, jax.jit and torch.compile retracing. pre-commit builds the program.
  entry: retracelint check --force-exclude --batched
  language: python
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: 2.9.2

- id: retracelint-system
  name: retracelint
  description: Find tf.function, jax.jit and torch.compile retracing, with the retracelint that is on PATH.
  entry: retracelint check --force-exclude --batched
  language: system
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: 2.9.2
