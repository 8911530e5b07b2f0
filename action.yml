name: iacfix
description: Find and repair Terraform, AWS CDK and upjet code that validates, then fails when deployed

inputs:
  mode:
    description: check (fail on findings), write (apply the fixes) or dry-run (report only)
    default: check
  paths:
    description: Files and folders to check, one on each line
    default: .
  format:
    description: github, sarif, json or diff
    default: github
  output:
    description: A file to receive that format, instead of the log
  select:
    description: Run only these rule ids, prefixes or kinds, separated by commas
  ignore:
    description: Don't run these rule ids, prefixes or kinds
  all:
    description: Run the opt-in rules too
    default: "false"
  max-impact:
    description: Withhold fixes above this impact (none, in-place, creates or replaces)
  config:
    description: A file to read instead of the nearest iacfix.toml
  verify:
    description: Try the fixes with the toolchains that earlier steps installed
    default: "false"

runs:
  using: composite
  steps:
    - name: Identify this version of iacfix
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock codemods grammars -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - name: Restore iacfix
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/iacfix
        key: iacfix-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - name: Build iacfix
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path . --root "$RUNNER_TEMP/iacfix"

    # Saved now, because a job that fails on findings would not save it at its end.
    - name: Save iacfix
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/iacfix
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Run iacfix
      shell: bash
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_ALL: ${{ inputs.all }}
        INPUT_MAX_IMPACT: ${{ inputs.max-impact }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_VERIFY: ${{ inputs.verify }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github/run.sh" "$RUNNER_TEMP/iacfix/bin/iacfix"
