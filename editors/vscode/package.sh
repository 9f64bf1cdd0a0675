#!/usr/bin/env bash
# Build dist/retracelint.vsix. Needs Node.js 20 or later.
set -euo pipefail
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
npm run package
