/* SPDX-License-Identifier: ISC */

#ifndef COUNTER_H
#define COUNTER_H

#include <sys/syscall.h>

#include <linux/perf_event.h>

#include <stdint.h>
#include <unistd.h>

/* Count user-mode events on a CPU through Linux's own driver. */
static inline int
open_counter(uint32_t type, uint64_t config, int cpu, int leader,
    uint64_t format)
{
	struct perf_event_attr attr = {
		.type = type,
		.size = sizeof(attr),
		.config = config,
		.read_format = format,
		.exclude_kernel = 1,
	};

	return (int)syscall(SYS_perf_event_open, &attr, -1, cpu, leader, 0);
}

#endif /* COUNTER_H */
