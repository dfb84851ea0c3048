#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# make deb, and its packages in a scratch Debian root.  No module is loaded.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

test_case packages
packages_head() {
	atf_set require.user root
}
packages_body() {
	cached debian
	version=$("$PCTR" -V | cut -d ' ' -f 2)
	ls -A "$TOP" >before
	DEB_BUILD_OPTIONS=noopt make -C "$TOP" deb DISTDIR="$PWD/debs" ||
	    atf_fail "make deb failed"
	atf_check -o file:before ls -A "$TOP"
	cp "$(atf_get_srcdir)/in-root.sh" debs
	mkdir scratch
	# The mounts and every process, the keeper too, end with the namespaces.
	# shellcheck disable=SC2016
	unshare --mount --pid --net --fork --kill-child sh -ec '
		mount -t tmpfs scratch scratch
		cd scratch
		mkdir upper work root
		mount -t overlay -o "lowerdir=$1,upperdir=upper,workdir=work" \
		    overlay root
		mount -t proc proc root/proc
		mount --bind /dev/null root/dev/null
		mkdir -p root/sys/devices/system/cpu
		cp /sys/devices/system/cpu/online \
		    /sys/devices/system/cpu/possible root/sys/devices/system/cpu
		cp -R ../debs root
		exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin \
		    chroot root sh /debs/in-root.sh "$2"
	' sh "$CACHED/root" "$version" || atf_fail "failed in the scratch root"
}
