/* SPDX-License-Identifier: ISC */

/*
 * usage: race rounds pause < commands
 *
 * Runs the commands in turn, each after a pause of so many seconds, and prints
 * for each its median wall time and CPU time in microseconds and its median
 * peak memory in KiB.  A command is a line of words; " ; " joins several.
 */

#include <sys/resource.h>
#include <sys/wait.h>

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MAX_ENTRANTS	16
#define MAX_WORDS	32
#define MAX_ROUNDS	1001

enum { WALL, CPU, MEMORY, NFIGURES };

struct entrant {
	char	*words[MAX_WORDS];	/* NULL ends a command; two end all */
	double	 figures[NFIGURES][MAX_ROUNDS];
};

static struct entrant			entrants[MAX_ENTRANTS];
static posix_spawn_file_actions_t	silence;

static size_t
read_entrants(void)
{
	char	*line, *word;
	size_t	 n, i, size;

	for (n = 0; line = NULL, getline(&line, &size, stdin) > 0; n++)
		for (i = 0; (word = strsep(&line, " \n")) != NULL;) {
			if (n == MAX_ENTRANTS || i == MAX_WORDS - 2)
				errx(1, "too many commands or words");
			if (*word != '\0')
				entrants[n].words[i++] =
				    strcmp(word, ";") == 0 ? NULL : word;
		}
	free(line);
	return n;
}

static double
now(void)
{
	struct timespec	ts;

	clock_gettime(CLOCK_MONOTONIC, &ts);
	return (double)ts.tv_sec * 1e6 + (double)ts.tv_nsec / 1e3;
}

static double
microseconds(struct timeval tv)
{
	return (double)tv.tv_sec * 1e6 + (double)tv.tv_usec;
}

static void
run(struct entrant *e, size_t round)
{
	struct rusage	  ru;
	char		**argv;
	double		  start;
	pid_t		  pid;
	int		  status;

	e->figures[WALL][round] = e->figures[CPU][round] = 0;
	for (argv = e->words; *argv != NULL; argv++) {
		start = now();
		if (posix_spawn(&pid, *argv, &silence, NULL, argv,
		    environ) != 0 || wait4(pid, &status, 0, &ru) == -1 ||
		    status != 0)
			errx(1, "%s failed", *argv);
		e->figures[WALL][round] += now() - start;
		e->figures[CPU][round] += microseconds(ru.ru_utime) +
		    microseconds(ru.ru_stime);
		e->figures[MEMORY][round] = (double)ru.ru_maxrss;
		while (*argv != NULL)
			argv++;
	}
}

static int
by_value(const void *a, const void *b)
{
	double	x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

static double
median(double *v, size_t n)
{
	qsort(v, n, sizeof(*v), by_value);
	return v[n / 2];
}

int
main(int argc, char *argv[])
{
	size_t		 order[MAX_ENTRANTS], n, rounds, round, i, j;
	unsigned int	 idle;
	int		 null, fd;

	if (argc != 3 || (rounds = strtoul(argv[1], NULL, 10)) == 0 ||
	    rounds > MAX_ROUNDS)
		errx(1, "usage: race rounds pause < commands");
	idle = (unsigned int)strtoul(argv[2], NULL, 10);
	if ((null = open("/dev/null", O_RDWR | O_CLOEXEC)) == -1)
		err(1, "/dev/null");
	posix_spawn_file_actions_init(&silence);
	for (fd = 0; fd <= STDERR_FILENO; fd++)
		posix_spawn_file_actions_adddup2(&silence, null, fd);

	n = read_entrants();
	for (round = 0; round < rounds; round++) {
		/* Shuffled, so that none always finds the same one's caches. */
		for (i = 0; i < n; i++) {
			order[i] = i;
			j = (size_t)random() % (i + 1);
			order[i] = order[j];
			order[j] = i;
		}
		for (i = 0; i < n; i++) {
			if (idle > 0)
				sleep(idle);
			run(&entrants[order[i]], round);
		}
	}
	for (i = 0; i < n; i++)
		for (j = 0; j < NFIGURES; j++)
			printf("%.1f%c", median(entrants[i].figures[j], rounds),
			    j + 1 < NFIGURES ? '\t' : '\n');
	return 0;
}
