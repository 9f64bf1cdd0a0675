name: retracelint
description: Find tf.function, jax.jit and torch.compile retracing before the job runs.
branding:
  icon: repeat
  color: orange

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  args:
    description: More options for `retracelint check`, separated by spaces.
    default: ""
  output-format:
    description: The format of the report. The default annotates the pull request.
    default: github
  output-file:
    description: Write the report to this file instead of the log.
    default: ""
  wheel:
    description: The path or URL of a wheel to install instead of building from source.
    default: ""

runs:
  using: composite
  # Inputs reach the shell through the environment, so that they stay text.
  steps:
    - name: Install retracelint
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        home=$RUNNER_TEMP/retracelint
        if [ -x "$home/bin/retracelint" ]; then exit; fi
        if [ -z "$WHEEL" ] && ! "$GITHUB_ACTION_PATH/scripts/setup" build; then
          if [ "$RUNNER_OS" = macOS ]; then
            brew install jansson pcre2
          else
            sudo "$GITHUB_ACTION_PATH/scripts/setup" build
          fi
        fi
        python3 -m venv "$home"
        "$home/bin/pip" install --quiet --disable-pip-version-check "${WHEEL:-$GITHUB_ACTION_PATH}"

    - name: Run retracelint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        OUTPUT_FORMAT: ${{ inputs.output-format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
      run: |
        command=("$RUNNER_TEMP/retracelint/bin/retracelint" check --output-format "$OUTPUT_FORMAT")
        if [ -n "$OUTPUT_FILE" ]; then command+=(--output-file "$OUTPUT_FILE"); fi
        set -f
        # shellcheck disable=SC2206
        command+=($ARGS --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then command+=("$path"); fi
        done <<<"$PATHS"
        "${command[@]}"
