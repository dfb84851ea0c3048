#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# Counting a command, which must not be able to tell.
# shellcheck disable=SC2016 # other shells, and jq, expand these

# shellcheck source=common.sh
. "$(atf_get_srcdir)/common.sh"

# Each is a way to run a command.
MODES='-Ftext -Fcsv -Fjson -w0.05 -r1 -X -a -P -C0'

test_case known_faults
known_faults_body() {
	pctr -F json -o none -s page-faults "$WORK" touch 0
	pctr -F json -o some -s page-faults "$WORK" touch 10000
	within increase 9970 10030 \
	    $(($(count some page-faults) - $(count none page-faults)))
}

test_case children_and_threads
children_and_threads_body() {
	touch go
	pctr -F json -o out -s faults sh -c \
	    '"$WORK" touch 50000; "$WORK" touch 50000 threads 10 join & wait'
	within faults 101000 106000 "$(count out faults)"
}

test_case surviving_child_is_counted_so_far
surviving_child_is_counted_so_far_body() {
	atf_check -e match:'left processes running.*-O' \
	    pctr -F json -o out -s faults sh -c \
	    '"$WORK" touch 50000 ready half await go & "$WORK" await half'
	touch go
	within faults 50000 55000 "$(count out faults)"
}

test_case waiting_for_orphans
waiting_for_orphans_body() {
	for mode in -Fjson -r2 -X; do
		atf_check pctr -O $mode -F json -o out \
		    -s faults,user_time,system_time \
		    sh -c '(sleep 0.1; setsid "$WORK" touch 20000 spin 60 &) &'
		within faults 20000 25000 "$(count out faults)"
		holds out '.[1].count + .[2].count >= 6e7'
	done
	pctr -O -o out -s faults sh -c \
	    'sleep 100 & echo $! >child; echo $$ >shell; exit 5' &
	eventually test -s shell
	eventually test ! -e "/proc/$(cat shell)"
	kill $!
	wait $!
	atf_check_equal 5 $?
	is_gone "$(cat child)" || atf_fail "it lives"
}

test_case orphans_end_and_daemons_stay
orphans_end_and_daemons_stay_body() {
	pctr -o out -s faults sh -c '(sleep 100 & echo $! >orphan)
	    (setsid "$WORK" ready detached await go & echo $! >daemon)
	    exec "$WORK" await detached ready ready await go' &
	eventually test -e ready
	kill $!
	wait $!
	is_gone "$(cat orphan)" || atf_fail "the orphan lives"
	is_gone "$(cat daemon)" && atf_fail "the daemon was killed"
	touch go
}

test_case typed_interrupt
typed_interrupt_body() {
	# A shell leaves its script only for a child that died of the signal.
	cat >loop <<-'EOF'
	pctr -F json -o out -s faults sh -c \
	    'sleep 100 & echo $! >child; touch ready; wait'
	touch continued
	EOF
	interrupt 'bash loop'
	atf_check test ! -e continued
	holds out '.[0].count > 0'
	is_gone "$(cat child)" || atf_fail "a child is left"

	# timeout(1) makes a process group that the terminal does not reach.
	interrupt 'pctr -s faults timeout 99 "$WORK" ready ready await go'
	atf_check_equal 130 "$(cat over)"
}

test_case interrupt_before_the_start
interrupt_before_the_start_body() {
	cat >early <<-'EOF'
	touch ready
	until grep -q '^ShdPnd:.*2$' /proc/$$/status; do sleep 0.01; done
	exec pctr -s faults env --default-signal sleep 99
	EOF
	interrupt 'env --block-signal=INT bash early'
	atf_check_equal 130 "$(cat over)"
}

test_case waiting_for_a_reader
waiting_for_a_reader_body() {
	mkfifo fifo
	atf_check pctr -s cs
	for options in '-s faults touch ran' '-w 1'; do
		# shellcheck disable=SC2086
		atf_check -s exit:124 timeout -k 10 0.2 pctr -o fifo $options
	done
}

test_case modes
modes_body() {
	pctr -F json -o out -s faults:u,faults:k,faults \
	    dd if=/dev/zero of=/dev/null bs=4k count=1 2>/dev/null
	holds out '.[0].count + .[1].count == .[2].count and .[1].count > 0 and
	    map(.mode) == ["user", "kernel", null]'
}

test_case cpus_do_not_pin
cpus_do_not_pin_body() {
	grep Cpus_allowed /proc/self/status >expected
	atf_check -o file:expected -e ignore \
	    pctr -C 0 -s faults grep Cpus_allowed /proc/self/status
	taskset -c 0 pctr -P -F json -o out -s faults "$WORK" touch 5000
	holds out '.[0].count >= 5000 and (.[1:] | all(.count == 0)) and
	    all(.status == "counted")'
}

test_case own_events
own_events_body() {
	pctr -F json -o out -s duration_time,user_time,system_time,task-clock \
	    "$WORK" spin 200
	holds out '.[0].count >= 2e8 and .[1].count + .[2].count >= 2e8 and
	    .[3].count >= 1.9e8 and all(.unit == "ns")'
	refuses 1 'only for a command' -a -s user_time
}

test_case status_in_every_mode
status_in_every_mode_body() {
	for mode in $MODES; do
		atf_check -s exit:43 -e match:faults \
		    pctr "$mode" -s faults sh -c 'exit 43'
		atf_check -s exit:139 -e match:faults \
		    pctr "$mode" -s faults sh -c 'kill -SEGV $$'
		atf_check -s exit:137 -e match:faults \
		    pctr "$mode" -s faults sh -c 'kill -KILL $$'
	done
}

test_case status_every_time
status_every_time_body() {
	for i in $(seq 1000); do
		pctr -s faults sh -c 'exit 7' 2>/dev/null
		[ $? = 7 ] || atf_fail "run $i"
		[ -z "${SANITIZED-}" ] || [ "$i" -lt 100 ] || break
	done
}

test_case cannot_run
cannot_run_body() {
	echo kept >out
	touch plain
	refuses 127 'nonesuch: command not found' -o out nonesuch
	refuses 127 nonesuch -r 2 ./nonesuch
	refuses 126 plain ./plain
	refuses 126 . /
	atf_check -o inline:'kept\n' cat out
	printf '#!/nonesuch\n' >script
	chmod +x script
	refuses 127 script -s faults ./script
	refuses 125 nonesuch -s nonesuch touch ran
	refuses 125 nowhere -s faults -o nowhere/out touch ran
	atf_check test ! -e ran
}

test_case invisible
invisible_body() {
	cat >launch <<-'EOF'
	ulimit -Sn 80
	exec 7</dev/null 2>&-
	exec env -u _ --ignore-signal=CHLD,PIPE,HUP --block-signal=USR1 "$@"
	EOF
	many=$(seq -s, -f 'software/config=2,config1=%g/' 100)
	for look in \
	    'grep -E ^(Sig[BIC]|Umask|Cpus_a|NoNewP) /proc/self/status' \
	    'cat /proc/self/limits /proc/self/cmdline' env \
	    'ls /proc/self/fd'; do
		set -f
		# shellcheck disable=SC2086
		set -- $look
		sh launch "$@" >expected
		for mode in $MODES; do
			atf_check -o file:expected \
			    sh launch pctr "$mode" -o out -s "$many" "$@"
		done
	done
	atf_check -o inline:'<><-s><a b><:::>' -e ignore \
	    pctr -s cs printf '<%s>' '' -s 'a b' :::
	echo input >file
	atf_check -o file:file -e ignore sh -c 'pctr -s cs cat <file'
}

test_case told_to_stop
told_to_stop_body() {
	for pair in HUP:129 INT:130 QUIT:131 TERM:143; do
		rm -f child
		env --default-signal pctr -F json -o out -s faults \
		    sh -c 'sleep 100 & echo $! >child; wait' &
		eventually test -s child
		kill -"${pair%:*}" $!
		wait $!
		atf_check_equal "${pair#*:}" $?
		is_gone "$(cat child)" || atf_fail "$pair leaves a child"
		holds out 'length == 1 and .[0].count > 0'
	done
}

test_case command_has_the_last_word
command_has_the_last_word_body() {
	pctr -o out -s faults sh -c \
	    'trap "sleep 0.3; exit 7" TERM; touch ready; sleep 100 & wait' &
	eventually test -e ready
	kill $!
	wait $!
	atf_check_equal 7 $?
}

test_case deaf_command
deaf_command_body() {
	pctr -o out -s faults sh -c \
	    'trap "" TERM; echo $$ >child; exec sleep 99' &
	eventually test -s child
	kill $!
	wait $!
	atf_check_equal 143 $?
	is_gone "$(cat child)" || atf_fail "it lives"
}

test_case nohup
nohup_body() {
	nohup pctr -o out -s faults "$WORK" ready ready await go >log 2>&1 &
	eventually test -e ready
	kill -HUP $!
	sleep 0.2
	touch go
	wait $! || atf_fail "the hangup ended it"
}

test_case earlier_children_are_spared
earlier_children_are_spared_body() {
	sh -c 'sleep 100 & echo $! >other
	    exec pctr -o out -s faults "$WORK" ready ready await go' &
	eventually test -e ready
	kill $!
	wait $!
	atf_check kill "$(cat other)"
	for option in -X -O; do
		atf_check timeout --foreground 20 sh -c \
		    'sleep 100 & exec pctr $0 -o out -s faults true' $option
	done
}

test_case unprivileged
unprivileged_body() {
	level=$(cat /proc/sys/kernel/perf_event_paranoid)
	if nobody ./pctr -F json -s faults,cs ./work touch 5000 2>out; then
		within faults 5000 9000 "$(count out faults)"
		[ "$level" -lt 2 ] || holds out 'any(.mode == "user") and
		    any(.note // "" | test("user mode only"))'
	else
		atf_check -o match:"paranoid is $level.*paranoid=2" cat out
	fi
}

test_case set_id_command
set_id_command_body() {
	cp "$WORK" other
	chown 65534 other
	chmod 4755 other
	atf_check -s exit:125 -e match:'gains privilege' \
	    pctr -F json -o out -s faults ./other touch 20000
	holds out '.[0].count == null and .[0].status == "not-counted"'
	atf_check -s exit:125 -e match:'gains privilege' \
	    pctr -w 0.05 -F json -o out -s faults ./other spin 200
	holds out 'length > 2 and (.[1:] | all(.count == null))'
	# The lesser part of the time; and time that is mostly the kernel's.
	for work in '"$WORK" spin 200; ./other spin 100' './other touch 150000'
	do
		atf_check -e match:'ran uncounted' \
		    pctr -F json -o out -s faults sh -c "$work; true"
		holds out '.[0].status == "disturbed"'
	done
}

# Linux ends a process without its counters, which is no escape.
test_case costly_exits
costly_exits_body() {
	atf_check pctr -o out -s faults \
	    sh -c 'for i in $(seq 1000); do (:); done'
	atf_check pctr -o out -s faults \
	    dd if=/dev/zero of=/dev/null bs=300M count=1 status=none
}
