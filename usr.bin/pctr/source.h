/* SPDX-License-Identifier: ISC */

/* Where standing counters live: the driver, or perf by way of the keeper. */

#ifndef SOURCE_H
#define SOURCE_H

#include "event.h"
#include "reading.h"

#define COUNTER_MAX	(EVENT_MAX + PCTR_MAXSLOT)

struct source;

struct counter {
	const struct source	*source;
	unsigned int		 number;	/* the N of ctrN */
	struct event		 event;
	const char		*identity;	/* event_canonical() */
	const char		*summary;	/* event_summary() */
	const struct cpuset	*cpus;		/* NULL for all */
	uint64_t		 epoch;		/* changes when it is zeroed */
	struct reading		*readings;	/* in order of CPU */
	size_t			 nreadings;
};

struct counters {
	struct counter	*v;
	size_t		 n;
};

struct counter_numbers {
	uint8_t	chosen[COUNTER_MAX];
};

enum change { CHANGE_ZERO, CHANGE_STOP };

/*
 * Each does all or nothing, and returns 0 or fail().  read appends, and leaves
 * EACCES in errno for a user who may not look.  The counters given to select
 * share their CPUs; with the flag, the one given replaces its namesake.
 */
struct source {
	int	(*read)(struct counters *);
	int	(*select)(const struct counters *, bool);
	int	(*change)(enum change, const struct counter_numbers *);
};

extern const struct source	driver_source, keeper_source;

/* driver.c */
/* NULL, with failure() and errno, unless it is loaded and we may look. */
const struct pctr_info	*driver_open(void);
/* The counter that firmware's use of made the last select fail, or -1. */
int			 driver_firmware_counter(void);
/* Bring the driver's core types to the events' parser, if it has any. */
void			 driver_describe_machine(void);

/* keeper_client.c */
/* Shut out other changes until we exit; with the flag, make the directory. */
void	keeper_lock(bool);
/* Wake a stopped keeper, or clear away a dead one and say what was lost. */
void	keeper_recover(void);

#endif /* SOURCE_H */
