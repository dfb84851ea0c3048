/* SPDX-License-Identifier: ISC */

#ifndef OPTIONS_H
#define OPTIONS_H

#include <sys/types.h>

#include "event.h"
#include "output.h"

#define EXIT_REGRESSION	3
#define EXIT_OWN_FAULT	125	/* as opposed to the command's */

#define SEPARATOR	":::"
#define NO_COUNTER	(-1)

enum form {
	FORM_READ, FORM_WATCH, FORM_SELECT, FORM_PROGRAM, FORM_ZERO, FORM_STOP,
	FORM_LIST, FORM_TABLES, FORM_SHOW, FORM_EXPLAIN, FORM_COUNT,
	FORM_REPEAT, FORM_COMPARE
};

enum source_choice { SOURCE_ANY, SOURCE_DRIVER, SOURCE_PERF };

/* An -s or a -g. */
struct naming {
	const char	*text;
	bool		 is_set;
};

struct options {
	enum form		 form;
	struct naming		*names;
	size_t			 nnames;
	int			 counter;	/* OpenBSD's -s */
	bool			 stops;		/* it, having no function */
	struct event_flags	 flags;
	unsigned int		 mode;		/* -u, -k */
	const char		*table;		/* -T */
	enum source_choice	 source;	/* -d */
	enum format		 format;	/* -F */
	const char		*path;		/* -o */
	struct cpuset		*cpus;		/* -C */
	bool			 per_cpu;	/* -P */
	bool			 machine;	/* -a */
	pid_t			 pid;		/* -p */
	const char		*cgroup;	/* -G */
	uint64_t		 wait_ns;	/* -w */
	uint64_t		 intervals;	/* -N; 0 for no end */
	uint64_t		 runs;		/* -r */
	uint64_t		 warmups;	/* -W */
	bool			 exact;		/* -X */
	bool			 with_orphans;	/* -O */
	bool			 gate;		/* -R */
	double			 gate_percent;
	char			**operands;	/* or NULL */
};

/* Dies unless every option has a meaning in the form chosen. */
void	options_parse(struct options *, int, char *[]);
bool	is_counter_list(const char *);

#endif /* OPTIONS_H */
