/* SPDX-License-Identifier: ISC */

/* A shell that is told to stop dies alone, and its children run on. */

#include <sys/prctl.h>
#include <sys/wait.h>

#include <signal.h>
#include <unistd.h>

#include "command.h"
#include "proc.h"

#define GRACE_NS	2000000000U

/* Children that were ours before the exec of pctr are not the command's. */
static struct pids	spared;

static struct pids
children_except(pid_t command)
{
	struct pids	all = proc_list("/proc");
	size_t		i, n = 0;
	pid_t		parent, self = getpid();

	for (i = 0; i < all.n; i++)
		if (all.v[i] != command && !pids_has(&spared, all.v[i]) &&
		    proc_state(all.v[i], &parent) != 0 && parent == self)
			all.v[n++] = all.v[i];
	all.n = n;
	return all;
}

void
orphans_adopt(pid_t command)
{
	spared = children_except(command);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void
orphans_end(void)
{
	struct pids	now, before = { NULL, 0 };
	uint64_t	deadline = monotonic_ns() + GRACE_NS;
	size_t		i, nleft;

	do {
		now = children_except(0);
		for (i = nleft = 0; i < now.n; i++)
			if (waitpid(now.v[i], NULL, WNOHANG) != 0 ||
			    kill(now.v[i], monotonic_ns() > deadline ? SIGKILL :
			    pids_has(&before, now.v[i]) ? 0 : SIGTERM) == 0)
				nleft++;
		xfree(before.v);
		before = now;
		if (nleft > 0)
			nap(5);
	} while (nleft > 0);
}
