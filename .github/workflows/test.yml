name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      ORT_DISABLE_TELEMETRY: '1'
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.14'
      - uses: actions/cache@v4
        with:
          path: models/*.v*
          key: model-${{ hashFiles('models/*.json', 'src/model/graph.ts') }}
      - run: npm test
      - run: npm run package
      - if: runner.os == 'Linux'
        run: xvfb-run -a npm run test:editor
      - if: runner.os != 'Linux'
        run: npm run test:editor
