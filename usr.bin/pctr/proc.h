/* SPDX-License-Identifier: ISC */

/* What /proc says of processes. */

#ifndef PROC_H
#define PROC_H

#include <sys/types.h>

#include "util.h"

struct pids {
	pid_t	*v;		/* in order; the caller frees it */
	size_t	 n;
};

/* The numbered entries of a directory; none if it cannot be read. */
struct pids	proc_list(const char *);
bool		pids_has(const struct pids *, pid_t);
/* The state's letter, or 0 if there is no such process. */
int		proc_state(pid_t);
void		nap(unsigned int);	/* milliseconds */

#endif /* PROC_H */
