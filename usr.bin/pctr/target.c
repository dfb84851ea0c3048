/* SPDX-License-Identifier: ISC */

#include <sys/statfs.h>
#include <sys/syscall.h>

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <string.h>
#include <unistd.h>

#include "proc.h"
#include "target.h"

#define CGROUP1_MAGIC	0x27e0eb
#define CGROUP2_MAGIC	0x63677270

/* Tries at attaching: the first ones strict, the later ones patient. */
#define STRICT_TRIES	6
#define ALL_TRIES	12
#define PATIENCE_MS	50

void
require_online(const struct cpuset *cpus, const struct cpuset *also)
{
	struct cpuset	online;
	int		cpu;

	if (cpus == NULL)
		return;
	cpuset_online(&online);
	CPUSET_FOREACH(cpu, cpus)
		if (!cpuset_has(&online, cpu) &&
		    (also == NULL || !cpuset_has(also, cpu)))
			die("-C: CPU %d is not online; choose from %s", cpu,
			    cpuset_format(&online));
}

/* The controller is in the second version's tree unless one of the first's. */
static char *
cgroup_root(void)
{
	struct mntent	*m;
	FILE		*fp;
	char		*root = NULL;

	if ((fp = setmntent("/proc/self/mounts", "re")) == NULL)
		die("/proc/self/mounts: %s", strerror(errno));
	while ((m = getmntent(fp)) != NULL)
		if (strcmp(m->mnt_type, "cgroup") == 0 ?
		    hasmntopt(m, "perf_event") != NULL :
		    root == NULL && strcmp(m->mnt_type, "cgroup2") == 0)
			root = xstrdup(m->mnt_dir);
	endmntent(fp);
	if (root == NULL)
		die("no cgroup file system is mounted; mount cgroup2 first");
	return root;
}

/* A path in the file system, or a name as /proc/PID/cgroup gives it. */
static int
open_cgroup(const char *name)
{
	const int	 flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
	struct statfs	 fs;
	char		*root;
	int		 fd;

	if (*name == '\0')
		die("-G needs the name of a cgroup");
	if ((*name == '/' || *name == '.') && (fd = open(name, flags)) != -1) {
		if (fstatfs(fd, &fs) == 0 &&
		    (fs.f_type == CGROUP1_MAGIC || fs.f_type == CGROUP2_MAGIC))
			return fd;
		close(fd);
	}
	root = cgroup_root();
	if ((fd = open(xasprintf("%s/%s", root, name), flags)) == -1)
		die("cgroup %s: %s; name a directory under %s", name,
		    strerror(errno), root);
	return fd;
}

/* A cgroup ends when it is removed, or when the last of its tasks has left. */
static bool
cgroup_has_ended(int fd)
{
	static bool	was_populated;
	char		text[128] = "";

	if (pread(fd, text, sizeof(text) - 1, 0) == -1)
		return true;
	if (strstr(text, "populated 0") != NULL)
		return was_populated;
	was_populated = true;
	return false;
}

void
target_find(struct target *t, struct pollfd *end, const struct options *o)
{
	*t = (struct target){ SCOPE_MACHINE, o->pid, -1, o->cpus, o->per_cpu };
	*end = (struct pollfd){ -1, POLLIN, 0 };
	require_online(o->cpus, NULL);
	if (o->pid != 0) {
		t->scope = SCOPE_PROCESS;
		if ((end->fd = (int)syscall(SYS_pidfd_open, o->pid, 0)) == -1)
			die("process %d: %s", (int)o->pid,
			    errno == EINVAL || errno == ENOENT ?
			    "that is a thread; give its process's id" :
			    errno == ESRCH ? "no such process" :
			    strerror(errno));
	} else if (o->cgroup != NULL) {
		t->scope = SCOPE_CGROUP;
		t->cgroup = open_cgroup(o->cgroup);
		/* A command may well fill and empty it more than once. */
		if (o->operands == NULL && (end->fd = openat(t->cgroup,
		    "cgroup.events", O_RDONLY | O_CLOEXEC)) != -1) {
			end->events = POLLPRI;
			cgroup_has_ended(end->fd);
		}
	} else if (o->operands != NULL && !o->machine)
		t->scope = SCOPE_COMMAND;
}

bool
target_has_ended(const struct target *t, const struct pollfd *end)
{
	return t->scope == SCOPE_PROCESS || cgroup_has_ended(end->fd);
}

/* Whether the threads that are not in the list are gone within the time. */
static bool
strangers_leave(const char *path, const struct pids *known, unsigned int ms)
{
	struct pids	now = proc_list(path);
	size_t		i = 0;
	bool		gone;

	while (i < now.n) {
		if (pids_has(known, now.v[i]) ||
		    proc_state(now.v[i]) == 0)
			i++;
		else if (ms-- > 0)
			nap(1);
		else
			break;
	}
	gone = i == now.n;
	xfree(now.v);
	return gone;
}

/* Returns how many of the threads were still there, or -1. */
static int
open_threads(struct session *s, const struct pids *threads)
{
	size_t	i;
	int	opened = 0;

	for (i = 0; i < threads->n; i++)
		if (session_open(s, threads->v[i]) == 0)
			opened++;
		else if (errno != ESRCH)
			return -1;
	return opened;
}

/*
 * A thread born while we attach may have inherited all, some or none of its
 * parent's counters, and nothing tells which; so then we start again.  Where
 * threads are born all the time, it will do that those, and their children,
 * die before we begin.  A thread may also trade its counters with a new child,
 * and a group's next member is then refused as if it were invalid.
 */
static int
attach_process(struct session *s)
{
	struct pids	 threads;
	char		*path = xasprintf("/proc/%d/task", (int)s->target.pid);
	unsigned int	 patience;
	int		 try, opened;
	bool		 whole;

	for (try = 1;; try++) {
		threads = proc_list(path);
		if ((opened = open_threads(s, &threads)) == -1 &&
		    (errno != EINVAL || try == ALL_TRIES))
			return -1;
		patience = try > STRICT_TRIES ? PATIENCE_MS : 0;
		whole = opened > 0 && strangers_leave(path, &threads, patience);
		if (whole && patience > 0)
			whole = strangers_leave(path, &threads, patience);
		xfree(threads.v);
		if (whole || try == ALL_TRIES)
			break;
		session_close(s);
	}
	xfree(path);
	if (opened == 0)
		die("process %d: it has ended", (int)s->target.pid);
	if (!whole)
		session_disturb(s, true);
	return 0;
}

int
target_attach(struct session *s)
{
	if (s->target.scope == SCOPE_PROCESS)
		return attach_process(s);
	return session_open(s, s->target.scope == SCOPE_COMMAND ? 0 : -1);
}
