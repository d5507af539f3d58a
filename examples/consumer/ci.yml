# A job for GitHub Actions. The repository variables TENON_GIT_URL and TENON_GIT_TAG pin the release.
name: schema
on: pull_request

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install tenon
        env:
          URL: ${{ vars.TENON_GIT_URL }}
          TAG: ${{ vars.TENON_GIT_TAG }}
        run: |
          git clone --depth 1 --branch "$TAG" "$URL" "$RUNNER_TEMP/tenon"
          make -C "$RUNNER_TEMP/tenon" deps
          make -C "$RUNNER_TEMP/tenon" -j install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >> "$GITHUB_PATH"
          echo "PKG_CONFIG_PATH=$HOME/.local/lib/pkgconfig" >> "$GITHUB_ENV"
      - name: Build
        run: make
      - name: Lint the schema
        run: tenon lint schemas/ticket.yaml
      - name: Check the parser and its hooks against the schema
        run: |
          tenon corpus schemas/ticket.yaml > build/corpus.jsonl
          tenon test schemas/ticket.yaml build/corpus.jsonl
      - name: Look for changes that break readers or stored answers
        env:
          BASE: ${{ github.base_ref }}
        run: |
          git fetch --depth 1 origin "$BASE"
          git worktree add --detach "$RUNNER_TEMP/base" FETCH_HEAD
          tenon diff "$RUNNER_TEMP/base/schemas/ticket.yaml" schemas/ticket.yaml
