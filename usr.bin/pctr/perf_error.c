/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "machine.h"
#include "perf.h"

#define SYSCTL	"/proc/sys/kernel/"

bool
perf_has_pmu(void)
{
	const struct machine	*m = machine();
	unsigned int		 i;

	for (i = 0; i < m->ntypes; i++)
		if (m->type[i].in_perf)
			return true;
	return false;
}

int
perf_explain_no_pmu(void)
{
	return fail("this machine has no PMU that Linux can use%s; kernel "
	    "events such as page-faults, cs and cpu-clock can still be counted",
	    machine()->virtual ?
	    " (it is a virtual machine, and its host passes none on)" : "");
}

int
perf_explain_denial(const struct target *t, bool kernel_mode)
{
	const char	*what = "counting";
	char		 level[16];
	int		 most = 2;

	if (!scope_is_task(t->scope)) {
		what = t->scope == SCOPE_CGROUP ? "counting a cgroup" :
		    "counting the whole machine";
		most = 0;
	} else if (kernel_mode) {
		what = "counting in kernel mode";
		most = 1;
	}
	if (read_value(level, sizeof(level),
	    SYSCTL "perf_event_paranoid") == -1)
		return fail("permission denied: %s needs root", what);
	if (strtol(level, NULL, 10) > most)
		return fail("permission denied: kernel.perf_event_paranoid is "
		    "%s; %s needs %s, or sysctl kernel.perf_event_paranoid=%d",
		    level, what, geteuid() == 0 ? "CAP_SYS_ADMIN" : "root",
		    most);
	if (t->scope == SCOPE_PROCESS)
		return fail("permission denied: process %d is not yours to "
		    "trace; run pctr as its owner or as root", (int)t->pid);
	return fail("permission denied although kernel.perf_event_paranoid is "
	    "%s; the event needs root, or a container or security policy must "
	    "allow perf_event_open", level);
}

int
perf_explain(const struct target *t, const struct event *ev, int error)
{
	bool	core = ev->kind == EVENT_CORE;

	if (error == EMFILE || error == ENFILE)
		return fail("out of descriptors, at one for each event on each "
		    "%s; count less, or raise ulimit -Hn",
		    scope_is_task(t->scope) ? "thread" : "CPU");
	if (error == ENOSYS)
		return fail("the kernel, or a container, offers no "
		    "perf_event_open; it takes CONFIG_PERF_EVENTS");
	if (core && error == EBUSY)
		return fail("the driver holds the PMU for standing counters; "
		    "stop them with pctr -x, or select them with -d perf");
	if (core && !perf_has_pmu())
		return perf_explain_no_pmu();
	if (error == EACCES || error == EPERM)
		return perf_explain_denial(t, ev->mode != MODE_USER);
	if (error == ENOSPC && core)
		return fail("no counter is free for it%s; pctr -x -s event "
		    "frees one", watchdog_is_on() ? ", and the NMI watchdog "
		    "has one (sysctl kernel.nmi_watchdog=0)" : "");
	if (error == ENXIO)
		return fail("it counts on none of those CPUs; widen -C");
	if (error == ENOSPC)
		return fail("the CPU has no register left for it; count fewer");
	if (t->scope == SCOPE_CGROUP && (error == EBADF ||
	    (error == ENOENT && ev->kind == EVENT_KERNEL)))
		return fail("Linux cannot count it for that cgroup; it needs "
		    "the perf_event controller, which a new cgroup2 tree gets "
		    "once any is enabled in cgroup.subtree_control");
	if (error == ENOENT || error == EOPNOTSUPP)
		return fail("this machine cannot count it; see pctr -l");
	if (error == EINVAL)
		return fail("Linux refuses its code, its mode or its group; "
		    "try it alone and without modifiers");
	return fail("perf_event_open: %s", strerror(error));
}
