#!/usr/bin/env bash
# Runs tests/browser in Chromium, after installing what is missing. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/.."

find_browser() {
  command -v chromium || command -v chromium-browser || command -v google-chrome || true
}

missing=()
[[ -n ${CHROMIUM:-$(find_browser)} ]] || missing+=(chromium)
# Other systems come with fonts for Japanese.
if command -v apt-get >/dev/null && [[ -z $(fc-list :lang=ja 2>/dev/null) ]]; then missing+=(fonts-noto-cjk); fi

if ((${#missing[@]})); then
  if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
    echo "Install these first: ${missing[*]}. For a browser that is not on PATH, set CHROMIUM to its path." >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends fontconfig "${missing[@]}"
fi

CHROMIUM=${CHROMIUM:-$(find_browser)} exec npx vitest run --project browser "$@"
