/* SPDX-License-Identifier: ISC */

/*
 * The floor: the system calls that counting takes, and no more.  The events are
 * page-faults, cs, migrations and task-clock, in rotation.
 *
 *	minimal run events runs command ...
 *	minimal attach pid command ...
 *	minimal watch events intervals
 */

#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <linux/perf_event.h>

#include <dirent.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define INTERVAL_NS	10000000
#define MAX_COUNTERS	(256 * 1024)

static int	fds[MAX_COUNTERS], nfds;

static int
number(const char *s)
{
	return (int)strtol(s, NULL, 10);
}

/* The task 0 is the command to come. */
static int
open_counter(int event, pid_t task, int cpu, int leader)
{
	static const unsigned int kinds[] = { PERF_COUNT_SW_PAGE_FAULTS,
	    PERF_COUNT_SW_CONTEXT_SWITCHES, PERF_COUNT_SW_CPU_MIGRATIONS,
	    PERF_COUNT_SW_TASK_CLOCK };
	struct perf_event_attr	attr = { .size = sizeof(attr),
	    .type = PERF_TYPE_SOFTWARE, .config = kinds[event % 4],
	    .inherit = task != -1, .disabled = task == 0,
	    .enable_on_exec = task == 0,
	    .read_format = task == -1 ? PERF_FORMAT_GROUP : 0 };

	if (nfds == MAX_COUNTERS)
		errx(1, "too many counters");
	if ((fds[nfds] = (int)syscall(SYS_perf_event_open, &attr, task, cpu,
	    leader, PERF_FLAG_FD_CLOEXEC)) == -1)
		err(1, "perf_event_open");
	return fds[nfds++];
}

static void
allow_descriptors(void)
{
	struct rlimit	limit;

	getrlimit(RLIMIT_NOFILE, &limit);
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}

static unsigned long long
total(void)
{
	unsigned long long	sum = 0, count;
	int			i;

	for (i = 0; i < nfds; i++) {
		if (read(fds[i], &count, sizeof(count)) == -1)
			err(1, "read");
		sum += count;
	}
	return sum;
}

static void
spawn(char *argv[])
{
	pid_t	pid;
	int	status;

	/* NOLINTBEGIN(clang-analyzer-*fork) */
	if ((pid = vfork()) == 0) {
		execvp(*argv, argv);
		_exit(127);
	}
	/* NOLINTEND(clang-analyzer-*fork) */
	if (pid == -1 || waitpid(pid, &status, 0) == -1 || status != 0)
		errx(1, "%s failed", *argv);
}

static void
run(int events, int runs, char *argv[])
{
	unsigned long long	sum = 0;

	if (events > 1)
		allow_descriptors();
	while (events-- > 0)
		open_counter(events, 0, -1, -1);
	while (runs-- > 0) {
		spawn(argv);
		sum = total();
	}
	printf("%llu\n", sum);
}

static void
attach(int pid, char *argv[])
{
	struct dirent	*entry;
	DIR		*dir;
	char		 path[32];

	allow_descriptors();
	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	if ((dir = opendir(path)) == NULL)
		err(1, "%s", path);
	while ((entry = readdir(dir)) != NULL)
		if (entry->d_name[0] != '.')
			open_counter(0, number(entry->d_name), -1, -1);
	closedir(dir);
	spawn(argv);
	printf("%llu\n", total());
}

/* Each CPU's events are a group, which one call reads. */
static void
watch(int events, int intervals)
{
	unsigned long long	counts[2048];
	int			cpu, i, leader;

	allow_descriptors();
	for (cpu = (int)sysconf(_SC_NPROCESSORS_ONLN); cpu-- > 0;) {
		leader = open_counter(0, -1, cpu, -1);
		for (i = 1; i < events; i++)
			open_counter(i, -1, cpu, leader);
	}
	while (intervals-- > 0) {
		nanosleep(&(struct timespec){ 0, INTERVAL_NS }, NULL);
		for (i = 0; i < nfds; i += events)
			if (read(fds[i], counts, sizeof(counts)) == -1)
				err(1, "read");
		if (write(STDOUT_FILENO, "\n", 1) == -1)
			err(1, "write");
	}
}

int
main(int argc, char *argv[])
{
	if (argc > 4 && strcmp(argv[1], "run") == 0)
		run(number(argv[2]), number(argv[3]), argv + 4);
	else if (argc > 3 && strcmp(argv[1], "attach") == 0)
		attach(number(argv[2]), argv + 3);
	else if (argc == 4 && strcmp(argv[1], "watch") == 0)
		watch(number(argv[2]), number(argv[3]));
	else
		errx(1, "usage: minimal run | attach | watch ...");
	return 0;
}
