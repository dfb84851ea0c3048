/* SPDX-License-Identifier: ISC */

/*
 * Workloads whose page faults are known.  Operands are steps, done in order:
 *
 *	touch N		fault N fresh pages in
 *	spin MS		use that much CPU time
 *	ready FILE	create the file
 *	await FILE	wait until it exists
 *	threads N	start N threads; each awaits "go" and touches 100 pages
 *	join		wait for them
 *	churn		from now on, start threads that end at once
 *	breed		from now on, start threads that live for a while
 */

#include <sys/mman.h>

#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define THREADS_MAX	2048

static pthread_t	threads[THREADS_MAX];
static long		nthreads;
static pthread_mutex_t	turn = PTHREAD_MUTEX_INITIALIZER;

static void
touch(long pages)
{
	size_t		 size = (size_t)getpagesize();
	volatile char	*p;
	long		 i;

	/* One page over and over: there is no huge page, and little memory. */
	p = mmap(NULL, size, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (p == MAP_FAILED)
		err(1, "mmap");
	for (i = 0; i < pages; i++) {
		*p = 1;
		madvise((void *)p, size, MADV_DONTNEED);
	}
}

static void
spin(long ms)
{
	volatile int	i;

	while (clock() < ms * (CLOCKS_PER_SEC / 1000))
		for (i = 0; i < 1000000; i++)
			continue;
}

static void
await(const char *path)
{
	int	i;

	for (i = 0; access(path, F_OK) == -1; i++) {
		if (i == 12000)
			errx(1, "no %s", path);
		usleep(5000);
	}
}

static void *
toucher(void *unused)
{
	pthread_mutex_lock(&turn);
	await("go");
	touch(100);
	pthread_mutex_unlock(&turn);
	return unused;
}

static void *
idler(void *unused)
{
	usleep(300);
	return unused;
}

static void *
churner(void *unused)
{
	pthread_t	thread;

	while (pthread_create(&thread, NULL, idler, NULL) == 0)
		pthread_join(thread, NULL);
	return unused;
}

static void *
sleeper(void *unused)
{
	usleep(200000);
	return unused;
}

static void
start(pthread_t *thread, void *(*function)(void *))
{
	pthread_attr_t	attr;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, 256 * 1024);
	if (pthread_create(thread, &attr, function, NULL) != 0)
		errx(1, "cannot start a thread");
}

static void *
breeder(void *unused)
{
	pthread_t	thread;

	while (usleep(200) == 0) {
		start(&thread, sleeper);
		pthread_detach(thread);
	}
	return unused;
}

static void
step(const char *name, const char *operand)
{
	long	n = strtol(operand, NULL, 10);

	if (strcmp(name, "touch") == 0)
		touch(n);
	else if (strcmp(name, "spin") == 0)
		spin(n);
	else if (strcmp(name, "ready") == 0)
		close(creat(operand, 0644));
	else if (strcmp(name, "await") == 0)
		await(operand);
	else if (strcmp(name, "threads") == 0 && nthreads + n <= THREADS_MAX)
		while (n-- > 0)
			start(&threads[nthreads++], toucher);
	else
		errx(1, "bad step: %s", name);
}

int
main(int argc, char *argv[])
{
	pthread_t	thread;
	int		i;

	for (i = 1; i < argc; i++) {
		if (strcmp(argv[i], "join") == 0)
			while (nthreads > 0)
				pthread_join(threads[--nthreads], NULL);
		else if (strcmp(argv[i], "churn") == 0)
			start(&thread, churner);
		else if (strcmp(argv[i], "breed") == 0)
			start(&thread, breeder);
		else if (++i < argc)
			step(argv[i - 1], argv[i]);
	}
	return 0;
}
