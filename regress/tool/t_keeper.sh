#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The keeper, among careless and hostile neighbours.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

test_case racing_selections
racing_selections_body() {
	endless_events
	for i in $(seq 50); do
		{ fake -s "any/config=$i/,cs" || touch failed; } &
	done
	wait
	atf_check test ! -e failed
	atf_check_equal 1 "$(keepers | wc -l)"
	pctr -F json >out
	holds out '(map(.event) | unique | length) == 51 and
	    map(.counter) == [range(51)]'
}

test_case reads_race_with_stops
reads_race_with_stops_body() {
	while [ ! -e over ]; do
		pctr -F json >/dev/null 2>last || cat last >>complaints
	done &
	for i in $(seq 40); do
		pctr -s cs && pctr -x -s cs || echo "round $i" >>complaints
	done
	touch over complaints
	wait
	atf_check cat complaints
}

test_case read_overtakes_the_first_selection
read_overtakes_the_first_selection_body() {
	stand_in 0
	FAKE_PAUSE=go fake -s cs &
	eventually test -S run/socket
	atf_check -o ignore -e match:'no counters' pctr
	atf_check test -S run/socket
	touch go
	wait $! || atf_fail "the selection failed"
	atf_check -o match:ctr0 pctr
}

test_case stalling_clients
stalling_clients_body() {
	# More of an answer than a socket will hold.
	name=$(printf 'x%.0s' $(seq 4000))
	endless_events
	for i in 1 2 3 4; do
		fake -s "$(seq -s, -f "any/config=${i}0%g,name=$name/" 25)"
	done
	"$HERE/intruder" stall run/socket >ready &
	eventually test -s ready
	pctr -F json >out || atf_fail "no answer"
	holds out 'length == 100'
	atf_check pctr -s faults
	atf_check pctr -x
	kill $!
}

test_case rubbish
rubbish_body() {
	atf_check pctr -s cpu-clock
	keeper=$(keepers)
	pctr -F json >before
	atf_check "$HERE/intruder" wrong run/socket
	atf_check -e ignore "$HERE/intruder" rubbish run/socket
	atf_check_equal "$keeper" "$(keepers)"
	pctr -F json >out
	holds out "length == 1 and .[0].count > $(field before count)"
}

test_case killed
killed_body() {
	for signal in KILL TERM; do
		atf_check -e ignore pctr -s cs
		keeper=$(keepers)
		kill -$signal "$keeper"
		eventually is_gone "$keeper"
		refuses 1 'has died, and its counts are lost'
		refuses 1 lost -z
		atf_check -e match:lost pctr -s faults
		pctr -F json >out
		holds out 'map(.event) == ["faults"]'
	done
	keeper=$(keepers)
	kill -KILL "$keeper"
	eventually is_gone "$keeper"
	atf_check -e match:lost pctr -x
	atf_check ls -A run
}

test_case stopped
stopped_body() {
	atf_check pctr -C 0 -s cpu-clock
	sleep 0.5
	pctr -F json >before
	kill -STOP "$(keepers)"
	refuses 1 'is stopped, and its counts are lost'
	refuses 1 'is stopped' -z
	atf_check "$HERE/intruder" quit run/socket
	atf_check pctr -s faults
	pctr -F json >out
	holds out "length == 2 and .[0].count > $(field before count)"
}

test_case silent
silent_body() {
	mkdir -m 700 run
	"$HERE/intruder" pose run/socket >ready &
	eventually test -s ready
	atf_check -s exit:1 -e match:'does not answer.*lost' timeout 20 pctr
	atf_check -e match:lost pctr -s cs
	eventually is_gone $!
	atf_check -o match:ctr0 pctr
}

test_case outlives_its_callers_session
outlives_its_callers_session_body() {
	setsid -w sh -c 'pctr -s cs; kill -KILL 0'
	atf_check -o match:ctr0 pctr
}

test_case holds_nothing_of_its_callers
holds_nothing_of_its_callers_body() {
	mkdir caller
	# cat ends only when nobody holds the pipe; script gives a terminal.
	(cd caller && script -qec 'pctr -s cs 7>held 9<.' /dev/null 8>&1) \
	    </dev/null | timeout 20 cat || atf_fail "it holds the pipe"
	keeper=$(keepers)
	atf_check -o inline:'/\n' readlink "/proc/$keeper/cwd"
	atf_check -o match:'^\?$' ps -o tty= -p "$keeper"
	readlink "/proc/$keeper"/fd/* >fds
	atf_check -s exit:1 grep -vE \
	    "^(/dev/null|socket:.*|anon_inode:.*|$PCTR_RUNDIR)\$" fds
	kill -HUP "$keeper"
	atf_check -o match:ctr0 pctr
}

test_case leaves_the_logins_cgroup
leaves_the_logins_cgroup_body() {
	# A private root stands for the machine's.
	mkdir tree
	atf_check unshare -m sh -ec '
	mount -t cgroup2 none tree
	root=$PWD/tree/pctr-test-$$ login=user.slice/session
	mkdir -p "$root/$login"
	echo $$ >"$root/cgroup.procs"
	unshare -C sh -ec "
		echo \$\$ >$root/$login/cgroup.procs
		mount --bind $root /sys/fs/cgroup
		exec pctr -s cs"
	echo $$ >tree/cgroup.procs
	cat "$root/$login/cgroup.procs"
	pctr -x
	rmdir "$root/$login" "$root/user.slice" "$root"'
}

test_case sleeps_until_asked
sleeps_until_asked_body() {
	atf_check pctr -s cs,faults
	keeper=$(keepers)
	eventually grep -q poll "/proc/$keeper/wchan"
	grep ctxt "/proc/$keeper/status" >before
	sleep 1
	atf_check -o file:before grep ctxt "/proc/$keeper/status"
}

test_case goes_with_its_socket
goes_with_its_socket_body() {
	atf_check pctr -s cs
	keeper=$(keepers)
	rm -r run
	eventually is_gone "${keeper:?}"
}

test_case answers_no_other_user
answers_no_other_user_body() {
	atf_check pctr -s cs
	atf_check -o inline:'700\n' stat -c %a run
	nobody true
	ln run/socket public/socket
	chmod 777 public/socket
	atf_check "$HERE/intruder" ask public/socket
	nobody ./intruder ask socket
	atf_check_equal 1 $?
}

test_case trusts_no_other_user
trusts_no_other_user_body() {
	nobody true
	nobody timeout 10 ./intruder pose socket >ready 2>&1 &
	eventually test -s ready
	mkdir -m 700 run
	ln public/socket run/socket
	refuses 1 'another user answers'
	refuses 1 'another user answers' -s cs
}

test_case unsafe_directory
unsafe_directory_body() {
	mkdir run
	for change in 'chmod 770' 'chmod 707' 'chmod 1777' 'chown 65534'; do
		chmod 700 run
		$change run
		refuses 1 'someone else owns this directory or can write' -s cs
		refuses 1 'someone else'
		atf_check ls -A run
	done
}

test_case any_safe_directory
any_safe_directory_body() {
	PCTR_RUNDIR=$(printf 'long%.0s' $(seq 50))
	mkdir -m 755 "$PCTR_RUNDIR"
	atf_check pctr -s cs
	atf_check -o match:ctr0 pctr
	atf_check -o inline:'700\n' stat -c %a "$PCTR_RUNDIR"
}

test_case closed_descriptors
closed_descriptors_body() {
	pctr -s cs <&- >&- 2>&- || atf_fail "no selection"
	atf_check -o match:ctr0 pctr
	atf_check -s exit:1 -e match:'standard output' sh -c 'pctr >&-'
}
