/* SPDX-License-Identifier: ISC */

/* From what people type to what a source programs. */

#ifndef EVENT_H
#define EVENT_H

#include "cpuset.h"
#include "table.h"

#define EVENT_MAX	1024		/* in a run */
#define EVENT_TEXT_MAX	4096

#define MODE_USER	0x1U
#define MODE_KERNEL	0x2U
#define MODE_HV		0x4U

#define EF_GUEST	0x01U		/* :G */
#define EF_HOST		0x02U		/* :H */
#define EF_NOT_IDLE	0x04U		/* :I */
#define EF_PINNED	0x08U		/* :D */
#define EF_WEAK		0x10U		/* :W; its group may be split */
#define EF_OPTIONAL	0x20U		/* from the default set */
#define EF_MACHINE_WIDE	0x40U		/* its PMU has a cpumask */
#define EF_PERF_ONLY	0x80U		/* the driver cannot count it */
#define EF_SNAPSHOT	0x100U		/* sysfs: a level, not a total */

enum event_kind {
	EVENT_CORE,			/* needs a counter of the CPU's PMU */
	EVENT_KERNEL,			/* software, tracepoint, breakpoint */
	EVENT_SYSFS,			/* any other PMU */
	EVENT_TOOL			/* pctr's own; config is a tool_event */
};

enum tool_event { TOOL_DURATION, TOOL_USER_TIME, TOOL_SYSTEM_TIME };

/*
 * An event's count is the sum of its parts: one per core type that has it, or
 * per box of an uncore PMU.
 */
struct part {
	/* For perf_event_open. */
	uint32_t		 type;
	uint32_t		 bp_type;
	uint64_t		 config, config1, config2, config3;
	const struct cpuset	*cpus;		/* open only there; NULL: any */
	bool			 aux;		/* helps; is not summed */

	/* For EVENT_CORE; of other kinds, name is the event's or its PMU's. */
	unsigned int		 coretype;	/* index in the machine */
	const char		*name;		/* the table's, or NULL */
	uint64_t		 raw;
	uint32_t		 counters;	/* bit n: counter n will do */
	struct pctr_sel		 sel;		/* set by plan_place() */
	uint64_t		 extra;		/* these 3: as in a table */
	uint32_t		 msr[4];
	uint16_t		 msr_code[4];
	unsigned int		 traits;
#define PART_ALONE		0x01U		/* as TF_ALONE */
#define PART_FIXED_FIRST	0x02U		/* named for a fixed counter */
#define PART_GENERIC		0x04U		/* Linux picks the code */
#define PART_METRIC		0x08U		/* a share of slots */
};

struct event {
	const char	*text;		/* as typed, or its name= term */
	enum event_kind	 kind;
	unsigned int	 mode;		/* 0: unsaid, so all that is allowed */
	unsigned int	 flags;
	unsigned int	 group;		/* neighbours in it run as one */
	double		 scale;		/* 0 if none */
	const char	*unit;		/* or NULL */
	size_t		 nparts;	/* at least 1 */
	struct part	*parts;
	const char	*pmu;		/* sysfs: one name for its PMUs */
};

struct event_list {
	struct event	*v;
	size_t		 n;
	unsigned int	 ngroups;	/* an event on its own is a group too */
	const char	*lacking;	/* of the default set; or NULL */
};

/* OpenBSD's flags.  The strings are as typed, or NULL. */
struct event_flags {
	const char	*function;	/* -f */
	const char	*umask;		/* -m */
	const char	*threshold;	/* -t */
	unsigned int	 states;	/* -MESI, as PCTR_UM_ bits */
	bool		 any_agent;	/* -A */
	bool		 cycles;	/* -c */
	bool		 edge;		/* -e */
	bool		 invert;	/* -i */
};

/*
 * Append the events of a comma list, or the one that OpenBSD's flags put on a
 * given counter (-1: on any).  The mode is that of -u and -k, or 0.  They
 * return 0, or fail() and leave the list as it was.  Hardware events resolve
 * whether or not there is a PMU.
 */
int	 event_parse(struct event_list *, const char *, unsigned int);
int	 event_from_flags(struct event_list *, const struct event_flags *, int,
	    unsigned int);
/* Clear it to probe: a failure then skips the search for near names. */
extern bool	 event_suggests;
/* Append the event that stands in a slot of the driver, already placed. */
void	 event_from_slot(struct event_list *, const struct pctr_slot *);

/*
 * Text that parses back to the event, and is equal for two events exactly when
 * they count the same thing in the same mode, however they were spelled.
 */
char	*event_canonical(const struct event *);
/* What goes between the brackets of a plain read. */
char	*event_summary(const struct event *);

#endif /* EVENT_H */
