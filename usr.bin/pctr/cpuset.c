/* SPDX-License-Identifier: ISC */

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cpuset.h"

/* Enough for every second CPU. */
#define LIST_SIZE	(PCTR_MAXCPU * 4)

void
cpuset_add(struct cpuset *set, int cpu)
{
	set->bits[cpu / 8] |= (uint8_t)(1U << cpu % 8);
}

bool
cpuset_has(const struct cpuset *set, int cpu)
{
	return set == NULL || (set->bits[cpu / 8] >> cpu % 8 & 1) != 0;
}

int
cpuset_next(const struct cpuset *set, int cpu)
{
	for (; cpu < PCTR_MAXCPU; cpu++) {
		if (set->bits[cpu / 8] == 0)
			cpu |= 7;
		else if (cpuset_has(set, cpu))
			return cpu;
	}
	return -1;
}

static int
parse_cpu(const char **s, unsigned long *cpu)
{
	char	*end;

	*s += strspn(*s, " ");
	if (!isdigit((unsigned char)**s))
		return -1;
	*cpu = strtoul(*s, &end, 10);
	*s = end;
	return 0;
}

int
cpuset_parse(struct cpuset *set, const char *list)
{
	const char	*s = list;
	unsigned long	 first, last;

	memset(set, 0, sizeof(*set));
	while (parse_cpu(&s, &first) == 0) {
		last = first;
		if (*s == '-') {
			s++;
			if (parse_cpu(&s, &last) == -1 || last < first)
				break;
		}
		if (last >= PCTR_MAXCPU)
			return fail("%.64s: CPU numbers stop at %d", list,
			    PCTR_MAXCPU - 1);
		while (first <= last)
			cpuset_add(set, (int)first++);
		if (*s == '\0')
			return 0;
		if (*s++ != ',')
			break;
	}
	return fail("'%.64s' is not a list of CPUs; write it like 0,2-5", list);
}

int
cpuset_read(struct cpuset *set, const char *path)
{
	char	list[LIST_SIZE];

	if (read_value(list, sizeof(list), "%s", path) == -1)
		return fail("%s: %s", path, strerror(errno));
	if (*list == '\0') {
		memset(set, 0, sizeof(*set));
		return 0;
	}
	if (cpuset_parse(set, list) == -1)
		return fail("%s: %s", path, failure());
	return 0;
}

void
cpuset_online(struct cpuset *set)
{
	if (cpuset_read(set, SYSFS_CPU "/online") == -1)
		die("%s", failure());
}

char *
cpuset_format(const struct cpuset *set)
{
	char	list[LIST_SIZE], *s = list;
	int	cpu, first;

	*s = '\0';
	CPUSET_FOREACH(cpu, set) {
		first = cpu;
		while (cpu + 1 < PCTR_MAXCPU && cpuset_has(set, cpu + 1))
			cpu++;
		s += sprintf(s, "%s%d", s == list ? "" : ",", first);
		if (cpu != first)
			s += sprintf(s, "-%d", cpu);
	}
	return xstrdup(list);
}
