name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Lint and test
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python installer/launch.py --test
      - name: Build the bundle
        run: python installer/bundle.py
      - name: Check the bundle, and open its window
        run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} python installer/check_bundle.py
      - name: Build the Windows installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install innosetup --version=6.4.3 --allow-downgrade --no-progress --yes
          $version = python -c "import workbench; print(workbench.__version__)"
          & "${env:ProgramFiles(x86)}\Inno Setup 6\ISCC.exe" "/DVersion=$version" installer\windows.iss
      - name: Pack the bundle
        run: |
          tar -czf "dist/ForensicVoiceWorkbench-$RUNNER_OS.tar.gz" -C dist \
            ForensicVoiceWorkbench${{ runner.os == 'macOS' && '.app' || '' }}
      - uses: actions/upload-artifact@v6
        with:
          name: ForensicVoiceWorkbench-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.exe
            dist/selfcheck.pdf
