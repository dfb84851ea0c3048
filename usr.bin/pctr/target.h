/* SPDX-License-Identifier: ISC */

/* A process or a cgroup that is already there: finding it, and its end. */

#ifndef TARGET_H
#define TARGET_H

#include <poll.h>

#include "options.h"
#include "perf.h"

/* Also sets up what to poll for its end; the descriptor may be -1. */
void	target_find(struct target *, struct pollfd *, const struct options *);
/* To be asked when that descriptor is ready. */
bool	target_has_ended(const struct target *, const struct pollfd *);
/* session_open() for all there is of the target. */
int	target_attach(struct session *);
/* Dies unless all of the CPUs (NULL will do) are online, or in the second. */
void	require_online(const struct cpuset *, const struct cpuset *);

#endif /* TARGET_H */
