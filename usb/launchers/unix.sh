#!/bin/sh
# Installs Juse if need be, and starts it with the best Python that this computer has.
for version in @PYTHONS@ 3; do
    if "python$version" -c pass 2>/dev/null; then
        exec "python$version" "$(dirname "$0")/start.py" "$@"
    fi
done
echo "Juse needs Python: run its installer from python.org, which needs no network, and try again."
exit 1
