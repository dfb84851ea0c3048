#!/bin/sh
# SPDX-License-Identifier: ISC
# usage: in-root.sh version
# t_deb.sh runs this in the scratch root, with the packages in /debs.

set -eux
export PCTR_RUNDIR=/tmp/keeper
# Indexing all the manuals would take longer than the rest.
rm -f /var/lib/man-db/auto-update

dpkg -i /debs/pctr_"$1"_*.deb /debs/pctr-dkms_"$1"_all.deb
test -z "$(find /etc/systemd /etc/udev /etc/modules-load.d -name '*pctr*')"
test -f /etc/default/pctr
test "$(find /usr/lib/systemd/system -name 'pctr*' | wc -l)" = 3
man pctr | grep 'select and read CPU'
pctr -s page-faults
pctr | grep 'ctr[0-9]* = *[1-9].*page-faults'
pctr -x

case $(dpkg --print-architecture) in
amd64 | i386)
	kernel=$(ls /lib/modules)
	dkms status | grep "^pctr/$1, $kernel, .*: installed"
	modinfo -k "$kernel" -F vermagic pctr | grep "^$kernel "
	;;
esac

dpkg --purge pctr pctr-dkms
test -z "$(find /etc /usr /var/lib/dkms -name '*pctr*')"
