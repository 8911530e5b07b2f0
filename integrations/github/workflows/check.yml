# Annotates each pull request, and fails on findings. Replace OWNER/iacfix@REV with where you get iacfix.
name: iacfix
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/iacfix@REV
