# Runs the suite in three shards and merges them into one report.
# Copy it to .github/workflows/. It expects squall's source in tools/squall, as a submodule for example.
name: squall
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./tools/squall/examples/github/setup
      - run: squall run --shard ${{ matrix.shard }}/3 --annotate --json reports/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: reports

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          fetch-depth: 0
      - uses: ./tools/squall/examples/github/setup
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      # This fails when a scene did, and when a shard is missing.
      - run: squall report shards/*.json --since "$BASE" --junit reports/junit.xml --markdown "$GITHUB_STEP_SUMMARY"
        env:
          BASE: ${{ github.event.pull_request.base.sha || 'HEAD~' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: squall-report
          path: reports
