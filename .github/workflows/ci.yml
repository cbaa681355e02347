name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  everything:
    name: Every check, on Debian
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap, which .ci/run cannot install.
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - name: Let git read a checkout that another user made
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  quick:
    name: Quick tests, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python run.py quick

  build-pages:
    name: Build the site and the manual
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python run.py site site
      - run: python run.py manual --site-dir site/manual
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    name: Publish to GitHub Pages
    if: github.event_name == 'push'
    needs: [everything, build-pages]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
