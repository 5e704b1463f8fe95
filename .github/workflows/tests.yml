name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  no-display:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      OPENBLAS_NUM_THREADS: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        id: python
        with:
          python-version: ${{ matrix.python }}
      - name: Run the tests that need no display
        env:
          PYTHON: ${{ steps.python.outputs.python-path }}
        run: scripts/test -q -n 2 -m "not live and not slow"
      - name: Clear a level with run --url
        if: ${{ !cancelled() }}
        run: scripts/test -q tests/browser/test_runs.py -k a_level_is_cleared

  windows-zip:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: tenwater-bot-windows
          path: dist/tenwater-bot-windows.zip
          compression-level: 0

  windows-zip-plays:
    needs: windows-zip
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: tenwater-bot-windows
      - name: Unpack the zip, and clear a level with it
        run: |
          Expand-Archive tenwater-bot-windows.zip "十滴水 game"
          & "./十滴水 game/tenwater-bot/tenwater-bot.cmd" demo --headless --levels 1
