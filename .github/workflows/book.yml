name: book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      GRAN_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}@${{ github.sha }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make lint test book
      - run: .venv/bin/pytest tests/book
        env:
          GRAN_BOOK: _build
      - name: Render a chapter with JupyterLab installed
        run: |
          .venv/bin/uv pip install --python .venv --constraint requirements.txt --editable ".[lab]"
          .venv/bin/gran run background
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # Untried: these jobs have never run. Publishing does not wait for them.
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -r requirements.txt -e .
      - run: python -m pytest "@tests/quick.txt"

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
