name: nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard fuzzes, up to 5h
        default: 5h

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm # Debian 12, with git.
    timeout-minutes: 360
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Take up the last night's corpus
        uses: actions/cache/restore@v4
        with:
          path: build/fuzz-work/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: ./run fuzz --time "$TIME" --shard "$SHARD" --markdown "$GITHUB_STEP_SUMMARY"
        timeout-minutes: 345
        env:
          TIME: ${{ inputs.time || '5h' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - name: Leave the corpus for the next night
        if: always()
        uses: actions/cache/save@v4
        with:
          path: build/fuzz-work/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Keep the summary and the findings
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-report-${{ matrix.shard }}
          path: |
            build/fuzz-work/report
            build/fuzz-work/pending
