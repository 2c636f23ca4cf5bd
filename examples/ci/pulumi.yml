# Copy to .github/workflows/ in a project that has pulumi-steady installed. Set the repository variable PULUMI_STACK,
# and replace the CONTROLLER_ variables with those of your own systems.
name: Pulumi

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * *"

permissions:
  contents: read

# A preview must not take a running update for drift.
concurrency:
  group: pulumi-${{ github.ref }}

jobs:
  pulumi:
    runs-on: ubuntu-latest
    env:
      PULUMI_STACK: ${{ vars.PULUMI_STACK }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # Without a command, this action only installs the CLI.
      - uses: pulumi/actions@v6
      - run: npm ci

      # Exit code 2 means changes, which a pull request is meant to have. Findings (3) and errors (1) fail it.
      - name: Show the changes, and refuse what can never settle
        if: github.event_name == 'pull_request'
        run: npx --no -- pulumi-steady check --stack "$PULUMI_STACK" --markdown >> "$GITHUB_STEP_SUMMARY" || test $? -eq 2
        env: &credentials
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          CONTROLLER_HOST: ${{ vars.CONTROLLER_HOST }}
          CONTROLLER_OAUTH_TOKEN: ${{ secrets.CONTROLLER_OAUTH_TOKEN }}

      # Exit code 2 means that the update was applied, but did not settle.
      - name: Deploy
        id: deploy
        if: github.event_name == 'push'
        run: npx --no -- pulumi-steady up --yes --stack "$PULUMI_STACK" --markdown >> "$GITHUB_STEP_SUMMARY"
        env: *credentials

      - name: Keep the lock file, to be committed
        if: always() && steps.deploy.outcome != 'skipped'
        uses: actions/upload-artifact@v4
        with:
          name: steady-lock
          path: steady.lock.json
          if-no-files-found: ignore

      - name: Fail on drift
        if: github.event_name == 'schedule'
        run: npx --no -- pulumi-steady check --stack "$PULUMI_STACK"
        env: *credentials
