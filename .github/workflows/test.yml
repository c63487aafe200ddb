name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, judges: lua=5.4 python=2.7 nvim=0.12, luac: bin/luac, python2: bin/python2.7 }
          - { os: windows-latest, judges: lua=5.4 python=2.7, luac: Library/bin/luac.exe, python2: python.exe }
          # conda-forge has no Python 2.7 for Apple's processors.
          - { os: macos-latest, judges: lua=5.4, luac: bin/luac, python2: '' }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      ORT_DISABLE_TELEMETRY: '1'
      PYTHON: python
      GO: go
      JAVA: java
      RUSTC: rustc
      DOTNET: dotnet
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.14'
      # The compilers that judge the grammars of Lua and Python 2. They stay off PATH, where `python` must be Python 3.
      - id: judges
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: judges
          create-args: -c conda-forge ${{ matrix.judges }}
          init-shell: none
      - uses: actions/setup-go@v5
        with:
          go-version: '1.26'
          cache: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - run: rustup default 1.95.0
      - uses: actions/cache@v4
        with:
          path: models/*.v*
          key: model-${{ hashFiles('models/*.json', 'src/inference/graph.ts') }}
      - run: npm test
        env:
          LUAC: ${{ steps.judges.outputs.environment-path }}/${{ matrix.luac }}
          NEOVIM: ${{ steps.judges.outputs.environment-path }}/bin/nvim
          PYTHON2: ${{ matrix.python2 && format('{0}/{1}', steps.judges.outputs.environment-path, matrix.python2) }}
      - run: npm run package
      - if: runner.os == 'Linux'
        run: xvfb-run -a npm run test:editor
      - if: runner.os != 'Linux'
        run: npm run test:editor
