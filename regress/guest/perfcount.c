/* SPDX-License-Identifier: ISC */

/*
 * perfcount type:config:config1:modes:cpu ... -- command ...
 *
 * Open the events with perf_event_open(2), give the commands to the model,
 * and print the counts on one line.  A cpu of -1 means this process.
 */

#include <sys/syscall.h>

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAXEVENTS	32

static char *
field(char **spec)
{
	char *word = strsep(spec, ":");

	if (word == NULL)
		errx(1, "an event has five fields");
	return word;
}

static int
open_event(char *spec)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .pinned = 1 };
	const char *modes;
	long cpu, fd;

	attr.type = (uint32_t)strtoul(field(&spec), NULL, 0);
	attr.config = strtoull(field(&spec), NULL, 0);
	attr.config1 = strtoull(field(&spec), NULL, 0);
	modes = field(&spec);
	attr.exclude_user = strchr(modes, 'u') == NULL;
	attr.exclude_kernel = strchr(modes, 'k') == NULL;
	cpu = strtol(field(&spec), NULL, 0);
	fd = syscall(SYS_perf_event_open, &attr, cpu == -1 ? 0 : -1, cpu,
	    -1, 0);
	if (fd == -1)
		err(1, "perf_event_open %#llx", attr.config);
	return (int)fd;
}

int
main(int argc, char *argv[])
{
	uint64_t count;
	int fd[MAXEVENTS], control, i, n = 0;

	for (i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
		if (n == MAXEVENTS)
			errx(1, "too many events");
		fd[n++] = open_event(argv[i]);
	}
	if ((control = open("/proc/pmu/ctl", O_WRONLY)) == -1)
		err(1, "/proc/pmu/ctl");
	while (++i < argc)
		if (write(control, argv[i], strlen(argv[i])) == -1)
			err(1, "%s", argv[i]);
	for (i = 0; i < n; i++) {
		if (read(fd[i], &count, sizeof(count)) != sizeof(count))
			errx(1, "event %d did not get a counter", i);
		printf("%" PRIu64 "%c", count, i == n - 1 ? '\n' : ' ');
	}
	return 0;
}
