/* SPDX-License-Identifier: ISC */

/*
 * The part of perf_event_open(2) that pctr uses, declared here because a libc
 * need not come with Linux's headers.  A test holds it against them.
 */

#ifndef PERF_ABI_H
#define PERF_ABI_H

#include <sys/ioctl.h>

#include <stdint.h>

#define SYSFS_PMU		"/sys/bus/event_source/devices"

#define ATTR_TYPE_HARDWARE	0
#define ATTR_TYPE_SOFTWARE	1
#define ATTR_TYPE_TRACEPOINT	2
#define ATTR_TYPE_CACHE		3
#define ATTR_TYPE_RAW		4
#define ATTR_TYPE_BREAKPOINT	5

#define ATTR_SW_TASK_CLOCK	1
#define ATTR_SW_SWITCHES	3
#define ATTR_SW_MIGRATIONS	4
#define ATTR_SW_DUMMY		9
#define ATTR_SW_CGROUP_SWITCHES	11

#define ATTR_READ_ENABLED	0x1
#define ATTR_READ_RUNNING	0x2
#define ATTR_READ_GROUP		0x8

#define OPEN_CGROUP		0x4UL
#define OPEN_CLOEXEC		0x8UL

#define PERF_ENABLE		_IO('$', 0)

struct perf_attr {
	uint32_t	type;
	uint32_t	size;
	uint64_t	config;
	uint64_t	sample_period;
	uint64_t	sample_type;
	uint64_t	read_format;
	/* An initialiser need not zero a bit-field that has no name. */
	__extension__ uint64_t
			disabled:1, inherit:1, pinned:1, exclusive:1,
			exclude_user:1, exclude_kernel:1, exclude_hv:1,
			exclude_idle:1, unused8:4, enable_on_exec:1, unused13:6,
			exclude_host:1, exclude_guest:1, unused21:43;
	uint32_t	wakeup_events;
	uint32_t	bp_type;
	uint64_t	config1;	/* a breakpoint's address */
	uint64_t	config2;	/* and its length */
	uint64_t	sampling[7];
	uint64_t	config3;
};

#endif /* PERF_ABI_H */
