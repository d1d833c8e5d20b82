#!/bin/sh
# For macOS: double-click this in the Finder to open the parlour. It has never been run on a Mac.
cd "$(dirname "$0")" || exit

# The system's own python3 is too old, so look first where python.org and Homebrew put theirs.
# Of those that suit every Mac, the newest is 3.13.
PATH="/usr/local/bin:/opt/homebrew/bin:$PATH"
for python in python3.13 python3.12 python3.11 python3; do
  if "$python" -c "" 2>/dev/null; then
    exec "$python" scripts/run.py "$@"
  fi
done
echo "Sobretaula needs Python. Install 3.13 from https://www.python.org/downloads/, and try again."
exit 1
