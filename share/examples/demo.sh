#!/bin/sh
# SPDX-License-Identifier: ISC
# usage: demo.sh [pctr]
# Select, do some work, read and stop, with as much as this machine allows.
set -u
pctr=${1:-pctr}
work='ls -lR /usr/include /usr/lib >/dev/null 2>&1 || true'

show() {
	printf '\n$ pctr%s\n' "${*:+ $*}"
	"$pctr" "$@"
}

# Counters that are somebody's are not ours to stop.
if [ "$("$pctr" -F json 2>/dev/null | wc -l)" -gt 0 ]; then
	echo "Counters are already standing, so the demo leaves them be."
	show
	exit
fi

for events in cycles,instructions,page-faults page-faults,cs,cpu-clock; do
	show -s $events 2>&1 || continue
	trap '"$pctr" -x' EXIT
	trap 'exit 1' HUP INT TERM
	printf '\n$ %s\n' "${work%% >*}"
	sh -c "$work"
	show || exit
	trap - EXIT
	show -x
	exit
done

printf '\nNo counters can stand here, so we count one command instead.\n'
printf '\n$ pctr %s\n' "${work%% >*}"
"$pctr" sh -c "$work"
