/* SPDX-License-Identifier: ISC */

/*
 * Each line of the input is a group of raw event codes.  Print those that
 * Linux will not open, and fail if there are any.
 */

#include <sys/syscall.h>

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Linux checks a group against its enabled members only. */
static int
open_group(const char *codes, int leader)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_RAW, .size = sizeof(attr)
	};
	char *rest;
	int error, fd;

	attr.config = strtoull(codes, &rest, 16);
	if (rest == codes)
		return 0;
	fd = (int)syscall(SYS_perf_event_open, &attr, -1, 0, leader, 0);
	if (fd == -1)
		return errno;
	error = open_group(rest, leader == -1 ? fd : leader);
	close(fd);
	return error;
}

int
main(void)
{
	char line[1024];
	int error, status = 0;

	while (fgets(line, sizeof(line), stdin) != NULL)
		if ((error = open_group(line, -1)) != 0) {
			printf("%s: %s", strerror(error), line);
			status = 1;
		}
	return status;
}
