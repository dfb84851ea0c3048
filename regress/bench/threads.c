/* SPDX-License-Identifier: ISC */

/*
 * A process for -p: it has as many sleeping threads as its argument says,
 * prints its id once they are all there, and lives until it is killed.
 */

#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STACK_SIZE	(256 * 1024)

static void *
rest(void *arg)
{
	pause();
	return arg;
}

int
main(int argc, char *argv[])
{
	pthread_attr_t	attr;
	pthread_t	thread;
	long		n = argc == 2 ? strtol(argv[1], NULL, 10) : 1;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, STACK_SIZE);
	while (--n > 0)
		if (pthread_create(&thread, &attr, rest, NULL) != 0)
			errx(1, "cannot start a thread");
	printf("%d\n", (int)getpid());
	fclose(stdout);
	rest(NULL);
	return 0;
}
