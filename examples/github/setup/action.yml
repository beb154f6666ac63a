name: Set up squall
description: Builds the copy of squall that holds this action, and puts it on PATH.
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: echo "tree=$(git -C "$GITHUB_ACTION_PATH/../../.." rev-parse HEAD:./)" >>"$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        path: ~/squall
        key: squall-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.tree }}
    - shell: bash
      run: |
        "$GITHUB_ACTION_PATH/../../install" ~/squall
        echo ~/squall/bin >>"$GITHUB_PATH"
