name: Pull request
on: pull_request
permissions:
  contents: read
jobs:
  affected:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: sudo apt-get update && sudo apt-get install -y redis-server
      - run: npm ci
      - run: npm run lint
      - run: npm start --silent -- contracts check --against "$BASE"
      - run: npx nx affected -t typecheck test --base="$BASE" --output-style=static
      - run: npx nx affected -t build --base="$BASE" --output-style=static
