#!/bin/sh
# SPDX-License-Identifier: ISC
#
# Rewrite imported/ from the event files in a Linux source tree.  Run "make"
# first; afterwards it names each new event that needs a description.

set -eu

if [ $# -ne 1 ]; then
	echo "usage: $0 linux-source" >&2
	exit 1
fi
events=$(dirname "$0")
importer=$events/../../usr.bin/pctr-import/pctr-import

for arch in arm64 powerpc x86; do
	arch=$1/tools/perf/pmu-events/arch/$arch
	folders=$(awk -F, '!/^#/ && $4 == "core" && !seen[$3]++ { print $3 }' \
	    "$arch/mapfile.csv")
	for folder in $folders; do
		name=${folder##*/} cpu=
		case $folder in
		bonnell) name=atom ;;
		compat) name=power cpu=power ;;
		esac
		"$importer" -b -n "$name" ${cpu:+-c "$cpu"} "$arch/$folder" \
		    >"$events/imported/$name.tmp"
		mv "$events/imported/$name.tmp" "$events/imported/$name.tbl"
	done
done
