/* SPDX-License-Identifier: ISC */

/* The processes that a command leaves behind become our children. */

#include <sys/prctl.h>
#include <sys/wait.h>

#include <signal.h>
#include <unistd.h>

#include "command.h"
#include "proc.h"

#define GRACE_NS	2000000000U

/* Ours before the command began, or daemons that have made their own way. */
static struct pids	spared;

static bool
has_child(idtype_t kind, pid_t pid)
{
	siginfo_t	info;

	return waitid(kind, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Those that pass the test, or with NULL all. */
static struct pids
children(bool (*test)(pid_t))
{
	struct pids	all = { NULL, 0 };
	size_t		i, n = 0;

	if (has_child(P_ALL, 0))
		all = proc_list("/proc");
	for (i = 0; i < all.n; i++)
		if (has_child(P_PID, all.v[i]) &&
		    (test == NULL || test(all.v[i])))
			all.v[n++] = all.v[i];
	all.n = n;
	return all;
}

static void
spare(struct pids list)
{
	xfree(spared.v);
	spared = list;
}

bool
orphans_include(pid_t child)
{
	return !pids_has(&spared, child);
}

void
orphans_adopt(void)
{
	spare(children(NULL));
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static bool
is_independent(pid_t child)
{
	return !orphans_include(child) || getsid(child) != getsid(0);
}

void
orphans_release_daemons(void)
{
	spare(children(is_independent));
}

bool
orphans_remain(void)
{
	struct pids	list;

	if (spared.n == 0)
		return has_child(P_ALL, 0);
	list = children(orphans_include);
	xfree(list.v);
	return list.n > 0;
}

void
orphans_end(void)
{
	struct pids	now, before = { NULL, 0 };
	uint64_t	deadline = monotonic_ns() + GRACE_NS;
	size_t		i, nleft;

	do {
		now = children(orphans_include);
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
	xfree(before.v);
}
