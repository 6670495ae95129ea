name: push

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: push-${{ github.ref }}
  cancel-in-progress: true

jobs:
  run:
    name: ${{ matrix.task }}
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm # Debian 12, with git.
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        task: [check, test, lint, coverage, fuzz --smoke]
    env:
      PLUMBLINE_WERROR: "ON"
      CCACHE_DIR: /tmp/ccache
      CCACHE_MAXSIZE: 500M
      # The checkout belongs to another user than the container's.
      GIT_CONFIG_COUNT: 1
      GIT_CONFIG_KEY_0: safe.directory
      GIT_CONFIG_VALUE_0: "*"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ matrix.task }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.task }}-
      - run: ./run ${{ matrix.task }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures-${{ strategy.job-index }}
          path: |
            build/fuzz-work/smoke/report
            plumbline-failures
          if-no-files-found: ignore
