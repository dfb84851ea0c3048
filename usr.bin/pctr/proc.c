/* SPDX-License-Identifier: ISC */

#include <dirent.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "proc.h"

static int
compare_pids(const void *a, const void *b)
{
	return *(const pid_t *)a - *(const pid_t *)b;
}

struct pids
proc_list(const char *path)
{
	struct pids	 list = { NULL, 0 };
	struct dirent	*entry;
	DIR		*dir;
	uint64_t	 n;

	if ((dir = opendir(path)) == NULL)
		return list;
	while ((entry = readdir(dir)) != NULL) {
		if (parse_uint(entry->d_name, 10, INT_MAX, &n) == -1)
			continue;
		list.v = xappend(list.v, list.n, sizeof(*list.v));
		list.v[list.n++] = (pid_t)n;
	}
	closedir(dir);
	if (list.n > 0)
		qsort(list.v, list.n, sizeof(*list.v), compare_pids);
	return list;
}

bool
pids_has(const struct pids *list, pid_t pid)
{
	return list->n > 0 && bsearch(&pid, list->v, list->n, sizeof(pid),
	    compare_pids) != NULL;
}

int
proc_state(pid_t pid)
{
	char	line[2048], *s;

	/* The name, in parentheses, may hold anything. */
	if (read_value(line, sizeof(line), "/proc/%d/stat", (int)pid) == -1 ||
	    (s = strrchr(line, ')')) == NULL || strlen(s) < strlen(") S"))
		return 0;
	return s[strlen(") ")];
}

void
nap(unsigned int ms)
{
	poll(NULL, 0, (int)ms);
}
