# SPDX-License-Identifier: ISC
# shellcheck shell=sh
# Sourced by each guest script.  One boot runs many checks.

FAILED=0

# check function: run it, note a failure, and leave nothing standing.
check() {
	set +e
	(set -e; "$@")
	# shellcheck disable=SC2181
	[ $? -eq 0 ] || { echo "in check \"$*\""; FAILED=1; }
	set -e
	pctr -x
	[ ! -e /proc/pmu ] || pmu rate off
}

finish() {
	[ "$FAILED" -eq 0 ]
}

# column key: its values in the JSON rows on standard input, on one line.
column() {
	sed -n "s/.*\"$1\":\"\{0,1\}\([^,\"}]*\).*/\1/p" | xargs
}

# row event: its rows among those on standard input.
row() {
	grep -F "\"event\":\"$1\""
}

# standing event [option ...]: its count.
standing() {
	event=$1
	shift
	pctr -F json "$@" | row "$event" | column count
}

# metric name: its value among the rows on standard input.
metric() {
	grep -F "\"metric\":\"$1\"" | column value
}

# causing 'code count [argument]' ...: a script that makes these events happen.
causing() {
	printf 'echo inject self %s >/proc/pmu/ctl\n' "$@"
}

# topdown 'retiring front-end bad-speculation back-end' causing's argument ...
topdown() {
	shares=$1
	shift
	causing "$@" >slots
	rows=$(pctr -u -F json -g topdown sh slots 2>&1)
	for name in retiring 'front-end bound' 'bad speculation' \
	    'back-end bound'; do
		near "$name" "${shares%% *}" \
		    "$(echo "$rows" | metric "$name")" 0.1
		shares=${shares#* }
	done
}

# quietly command ...: it succeeds and prints nothing.
quietly() {
	said=$("$@" 2>&1) || fail "$*: $said"
	same "the output of $*" "" "$said"
}

# refused status pattern command ...: it fails, and says so.
refused() {
	want=$1 pattern=$2 got=0
	shift 2
	said=$("$@" 2>&1) || got=$?
	same "the status of $* ($said)" "$want" "$got"
	says "$pattern" "$said"
}

says() {
	echo "$2" | grep -q -e "$1" || fail "expected \"$1\" in: $2"
}

# near what expected got percent
near() {
	awk -v a="$2" -v b="$3" -v p="$4" 'BEGIN {
		exit !(b != "" && b >= a - a * p / 100 && b <= a + a * p / 100)
	}' || fail "$1: expected $2 within $4%, got \"$3\""
}

# exact [-d source] event code [inject's argument] ...
# Select the event, and have it happen in both modes on CPUs 0 and 1.
exact() {
	from=
	[ "$1" != -d ] || { from="-d $2"; shift 2; }
	# shellcheck disable=SC2086
	quietly pctr $from -s "$1"
	happen "$@"
	pctr -x
}

# happen event code [inject's argument]: the event stands already, at zero.
happen() {
	pmu inject 0 "$2" 1000 u "${3-}"
	pmu inject 0 "$2" 200 k "${3-}"
	pmu inject 1 "$2" 30 u "${3-}"
	pmu inject 1 "$2" 4 k "${3-}"
	same "$1" 1234 "$(standing "$1")"
	same "$1 by CPU" "1200 34" "$(standing "$1" -P)"
}
