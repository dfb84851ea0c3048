/* SPDX-License-Identifier: ISC */

#ifndef CPUSET_H
#define CPUSET_H

#include <dev/pctr/pctr.h>

#include "util.h"

#define SYSFS_CPU	"/sys/devices/system/cpu"

/* Laid out as the driver takes it. */
struct cpuset {
	uint8_t	bits[PCTR_MAXCPU / 8];
};

#define CPUSET_FOREACH(cpu, set) \
	for ((cpu) = cpuset_next(set, 0); (cpu) != -1; \
	    (cpu) = cpuset_next(set, (cpu) + 1))

/* Lists are as in sysfs: 0,2-5.  These two return 0 or fail(). */
int	 cpuset_parse(struct cpuset *, const char *);
int	 cpuset_read(struct cpuset *, const char *);
char	*cpuset_format(const struct cpuset *);
void	 cpuset_online(struct cpuset *);

void	 cpuset_add(struct cpuset *, int);
/* NULL holds every CPU. */
bool	 cpuset_has(const struct cpuset *, int);
/* The first member not below the CPU, or -1. */
int	 cpuset_next(const struct cpuset *, int);

#endif /* CPUSET_H */
