name: Toolchains

on:
  schedule:
    - cron: "17 3 * * 0"
  workflow_dispatch:
    inputs:
      rows:
        description: Rows of tools/matrix/matrix.py, and --cross if wanted; all by default
        type: string

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      rows: ${{ steps.list.outputs.rows }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        shell: bash
        env:
          ROWS: ${{ inputs.rows }}
        run: |
          rows=$(xargs tools/matrix/matrix.py --list <<<"$ROWS" | jq -cnR '[inputs]')
          echo "rows=$rows" >>"$GITHUB_OUTPUT"

  row:
    needs: list
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        row: ${{ fromJSON(needs.list.outputs.rows) }}
    env:
      ROW: ${{ matrix.row }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/install
      - if: startsWith(matrix.row, 'flang')
        run: apt-get install -y --no-install-recommends flang-19 libflang-19-dev
      - run: tools/matrix/matrix.py "$ROW"
      - if: ${{ !cancelled() }}
        run: cat build/matrix/summary.md >>"$GITHUB_STEP_SUMMARY"
