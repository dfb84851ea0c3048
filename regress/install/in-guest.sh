# shellcheck shell=sh
# SPDX-License-Identifier: ISC
# t_systemd.sh runs this in a guest, where systemd boots a PID namespace.

tar -xf root.tar -C /
rm root.tar
PATH=$PATH:/usr/bin
export SYSTEMD_IGNORE_CHROOT=1 SYSTEMCTL_FORCE_BUS=0
UNITS=/etc/systemd/system
FILE=/var/lib/prometheus/node-exporter/pctr.prom

mkdir -p /etc/default "${FILE%/*}" $UNITS/pctr-prom.timer.d $UNITS/service.d
for target in sysinit basic timers multi-user; do
	printf '[Unit]\nDefaultDependencies=no\n' >$UNITS/$target.target
done
echo 'Wants=timers.target' >>$UNITS/multi-user.target
printf '[Timer]\nOnUnitActiveSec=1s\nAccuracySec=1ms\n' \
    >$UNITS/pctr-prom.timer.d/quick.conf
printf '[Service]\nStandardOutput=append:/tmp/units\n' \
    >$UNITS/service.d/log.conf
printf '[Manager]\nDefaultStartLimitIntervalSec=0\n' >/etc/systemd/system.conf
touch /etc/os-release /etc/machine-id /tmp/units
trap '[ $? = 0 ] || cat /tmp/units /tmp/systemd' EXIT
mount -t tmpfs run /run
mount -t cgroup2 cgroup2 /sys/fs/cgroup

# await what command ...
await() {
	what=$1
	shift
	for _ in $(seq 300); do
		"$@" 2>/dev/null && return
		sleep 0.2
	done
	fail "waited in vain for $what"
}

# The names of the standing counters.
standing() {
	in_namespace pctr -F prom 2>>/tmp/units |
	    sed -n 's/^pctr_events_total{event="\([^"]*\)".*/\1/p' |
	    sort | xargs
}

in_namespace() {
	nsenter -t "$pid" -p -m "$@"
}

unit() {
	in_namespace systemctl "$@"
}

insmod pctr.ko
systemctl -q --root=/ enable pctr.service pctr-prom.timer
echo 'PCTR_EVENTS=instructions,page-faults' >/etc/default/pctr
container=other unshare -m -p -f --mount-proc /lib/systemd/systemd \
    --unit=multi-user.target --log-target=console >/tmp/systemd 2>&1 &
await "the file" grep -q page-faults $FILE
pid=$(pidof systemd)

# The keeper outlives the command, and the timer carries new counts out.
same "selected at boot" "instructions page-faults" "$(standing)"
same "/run/pctr" "700 0" "$(stat -c '%a %u' /run/pctr)"
same "the file's mode" 644 "$(stat -c %a $FILE)"
pmu inject 0 0xc0 123456789
await "a refresh" grep -q '^pctr_events_total{event="instr.* 123456789$' $FILE

# Another's counter lives in the keeper that the unit started.
in_namespace pctr -s cs
printf 'PCTR_EVENTS="cs,minor-faults,major-faults"\r\n' >/etc/default/pctr
unit restart pctr.service
same "after a change" "cs major-faults minor-faults" "$(standing)"

# One of its own is stopped by hand, and the number goes to another.
in_namespace pctr -x -s minor-faults
in_namespace pctr -s cpu-migrations
unit stop pctr.service
same "after stopping" "cpu-migrations cs" "$(standing)"
same "the unit" inactive "$(unit is-active pctr.service)"

echo 'PCTR_EVENTS=page-faults,no-such-event' >/etc/default/pctr
! unit start pctr.service 2>/dev/null || fail "a bad event was taken"
grep -q no-such-event /tmp/units || fail "the log does not name the bad event"
same "after a bad start" "cpu-migrations cs" "$(standing)"

# Lost counts must not look like counts that stand still.
unit stop pctr-prom.timer pctr-prom.service
kill -9 "$(pidof pctr)"
! unit start pctr-prom.service 2>/dev/null || fail "a dead keeper was read"
[ ! -e $FILE ] || fail "the old file is still there"

rm /etc/default/pctr
unit start pctr.service
same "the defaults" "cycles instructions" "$(standing)"
unit stop pctr.service
same "at the end" "" "$(standing)"
