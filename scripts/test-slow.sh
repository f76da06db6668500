#!/usr/bin/env bash
# Runs tests/slow, after installing the sandbox, jq, systemd's tools and the fonts if they are missing. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/install-missing.sh
command -v bwrap >/dev/null || missing+=(bubblewrap)
command -v jq >/dev/null || missing+=(jq)
command -v systemd-analyze >/dev/null || missing+=(systemd)
need_font 'DejaVu Serif' fonts-dejavu-core
need_font 'Noto Serif CJK JP' fonts-noto-cjk
need_font 'Noto Color Emoji' fonts-noto-color-emoji
install_missing

exec npx vitest run --project slow "$@"
