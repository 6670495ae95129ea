name: plumbline
description: Holds an adapter to plumbline's checks, and fails the job if it deviates.
inputs:
  adapter:
    description: The shell command that starts the adapter, such as `python3 adapter.py`.
    required: true
  options:
    description: More options for `plumbline check`, separated by spaces, such as `--baseline known.json`.
    default: ''
  working-directory:
    description: Where the adapter is started. The reports are written to plumbline-reports there.
    default: .
  artifact:
    description: The name under which reports and failures are uploaded. It must differ between matrix jobs.
    default: plumbline
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/plumbline-ccache
        key: plumbline-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}
        restore-keys: plumbline-${{ runner.os }}-${{ runner.arch }}-
    # Inputs reach the script as variables, so that they are never read as part of it.
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ADAPTER: ${{ inputs.adapter }}
        OPTIONS: ${{ inputs.options }}
        CCACHE_DIR: ${{ runner.temp }}/plumbline-ccache
      run: |
        read -r -d '' -a options <<<"$OPTIONS" || true
        "$GITHUB_ACTION_PATH/run" check "${options[@]}" --out plumbline-reports/failures \
          --json plumbline-reports/report.json --junit plumbline-reports/junit.xml \
          --html plumbline-reports/report.html -- sh -c "$ADAPTER"
    - if: always()
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.working-directory }}/plumbline-reports
