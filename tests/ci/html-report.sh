#!/usr/bin/env bash
# Drives the HTML report in a real browser, and renders the Markdown with GitHub's own parser.
# Needs chromium, chromium-driver, python3-selenium, cmark-gfm, and `kernelscope` on PATH.
set -euo pipefail
/usr/bin/python3 -B "$(dirname "${BASH_SOURCE[0]}")/html-report/drive.py"
