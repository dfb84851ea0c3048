/* SPDX-License-Identifier: ISC */

/* The CPU whose events are being named: this one, or the one -T names. */

#ifndef MACHINE_H
#define MACHINE_H

#include "cpuset.h"
#include "table.h"

struct coretype {
	const char		*name;		/* of its PMU in sysfs */
	const struct table	*table;		/* NULL: an unknown vendor */
	unsigned int		 section;
	struct pctr_pmu		 pmu;		/* off x86, only the counters */
	bool			 in_perf;	/* Linux has a driver for it */
	uint32_t		 perf_type;
	const struct cpuset	*cpus;		/* NULL if the only type */
};

struct machine {
	const char	*cpu_id;	/* as table_for_cpu() takes it */
	bool		 virtual;	/* under a hypervisor */
	bool		 foreign;	/* the table's CPU, not this one */
	unsigned int	 ntypes;	/* at least 1 */
	struct coretype	 type[PCTR_MAXTYPE];
};

/* Found at the first call, so that kernel events never pay for it. */
const struct machine	*machine(void);

/*
 * Use this table.  Unless it is for counting here, the machine is the table's
 * CPU, whatever this one is.  Returns 0 or fail().
 */
int	machine_use_table(const char *, bool);

/*
 * Take the counters and core types from the driver, in the driver's order.
 * Comes before any event is parsed; the events then suit both sources.
 */
void	machine_use_driver(const struct pctr_info *);

/* The NMI watchdog holds a counter for cycles on each CPU. */
bool	watchdog_is_on(void);

/* Whether threads share a core now, or would on the table's CPU. */
bool	machine_smt(const struct coretype *);

/* What the CPU itself says.  On arm64 that is nothing: sysfs knows. */
struct cpu_facts {
	char		id[48];
	bool		virtual;
	struct pctr_pmu	pmu;		/* 0 in each field that is not told */
};

void	machine_ask_cpu(struct cpu_facts *);

#endif /* MACHINE_H */
