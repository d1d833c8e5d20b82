# Publishes the pocket edition on GitHub Pages, and attaches the downloads to the release.
# In the repository's settings, set Pages' source to "GitHub Actions", and let the environment
# "github-pages" deploy from tags.
name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  pocket:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python3 scripts/pocket.py
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/pocket
      - name: Attach it to the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          zip -qr "sobretaula-${GITHUB_REF_NAME#v}-pocket.zip" pocket
          gh release upload --clobber "$GITHUB_REF_NAME" sobretaula-*-pocket.zip

  pages:
    needs: pocket
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  bundles:
    runs-on: ubuntu-24.04
    # The bundles' script knows Debian 12's packages, and as root it installs them unasked.
    container: python:3.11-bookworm
    strategy:
      matrix:
        system: [linux, windows]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: python3 scripts/bundle.py ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.system }}
          path: dist/sobretaula-*

  release:
    needs: bundles
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: bundle-*
          merge-multiple: true
      - run: gh release upload --clobber "$GITHUB_REF_NAME" sobretaula-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
