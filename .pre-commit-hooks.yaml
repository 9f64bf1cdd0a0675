# One process gets all the files: a finding can span two of them, and each process would print it.
- id: retracelint
  name: retracelint
  description: Find tf.function, jax.jit and torch.compile retracing. pre-commit builds the program.
  entry: retracelint check --force-exclude
  language: python
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: 2.9.2

- id: retracelint-system
  name: retracelint
  description: Find tf.function, jax.jit and torch.compile retracing, with the retracelint that is on PATH.
  entry: retracelint check --force-exclude
  language: system
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: 2.9.2
