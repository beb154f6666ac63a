# Adds a dated report each night, keeps the last 10 on the branch squall-reports, and publishes them with GitHub Pages.
# Copy it to .github/workflows/, and set the repository's Pages source to "GitHub Actions". Pages are usually public,
# and a site may hold 1 GB.
name: squall nightly
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: write
  pages: write
  id-token: write
concurrency: squall-reports

jobs:
  report:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          fetch-depth: 0
      - uses: ./tools/squall/examples/github/setup
      - name: Restore the earlier reports
        run: |
          mkdir site
          if git rev-parse --verify --quiet origin/squall-reports; then
            git archive origin/squall-reports | tar -x -C site
          fi
      # No cache, so that every night adds timings to the trends.
      - id: report
        continue-on-error: true
        run: >-
          squall report --no-cache -o site --keep 10 --since "$(date -u -d '7 days ago' +%F)"
          --markdown "$GITHUB_STEP_SUMMARY"
      # The branch holds one commit, so reports that --keep removed leave the repository too.
      - name: Keep the reports
        run: |
          test -f site/index.html
          export GIT_INDEX_FILE="$RUNNER_TEMP/reports-index"
          git --work-tree=site add --all --force
          commit=$(git -c user.name=squall -c user.email=squall@example.invalid commit-tree -m Reports "$(git write-tree)")
          git push --force origin "$commit:refs/heads/squall-reports"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4
      - name: Fail if the suite did
        if: steps.report.outcome != 'success'
        run: exit 1
