/* SPDX-License-Identifier: ISC */

/*
 * usage: intruder manner socket
 *
 * Treats the keeper badly.
 *	stall	100 connections that stop mid-request or never read; then sleep
 *	rubbish	2,000 seeded requests, most with a true header
 *	wrong	a stop of another release, and one too long; exit 0 if refused
 *	quit	ask to zero everything, and hang up at once
 *	ask	one true request; exit 0 if there is any answer
 *	pose	listen there in its stead
 */

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "keeper.h"

static struct sockaddr_un	address = { .sun_family = AF_UNIX };

static int
dial(const void *request, size_t size)
{
	int	fd = socket(AF_UNIX, SOCK_STREAM, 0);

	if (connect(fd, (struct sockaddr *)&address, sizeof(address)) == -1)
		err(2, "%s", address.sun_path);
	send(fd, request, size, MSG_NOSIGNAL);
	return fd;
}

static void
rubbish(void)
{
	struct {
		struct header	header;
		uint8_t		body[400];
	}		request;
	unsigned int	seed = 1;
	size_t		i, size;
	int		round, fd;

	for (round = 0; round < 2000; round++) {
		size = (size_t)rand_r(&seed) % sizeof(request.body);
		/* Mostly zeros, so that lengths are often believable. */
		for (i = 0; i < sizeof(request); i++)
			((uint8_t *)&request)[i] = (uint8_t)
			    (rand_r(&seed) % 8 != 0 ? 0 :
			    rand_r(&seed) >> rand_r(&seed) % 32);
		if (round % 8 != 0)
			request.header = (struct header){ KEEPER_MAGIC,
			    (uint32_t)size, (uint32_t)rand_r(&seed) % 7, 0 };
		fd = dial(&request, sizeof(request.header) + size);
		if (read(fd, &request, sizeof(request.header)) == -1)
			warn("read");
		close(fd);
	}
}

/* A request that names every counter; returns the connection. */
static int
change_all(struct header h)
{
	struct {
		struct header		header;
		struct counter_numbers	numbers;
	} request = { .header = h };

	memset(&request.numbers, 1, sizeof(request.numbers));
	return dial(&request, sizeof(request));
}

static bool
is_refused(uint32_t magic, uint32_t size)
{
	struct header	h = { magic, size, REQUEST_STOP, 0 };

	alarm(10);
	return read(change_all(h), &h, sizeof(h)) > 0 && h.code == EPROTO;
}

int
main(int argc, char *argv[])
{
	struct header	h = { KEEPER_MAGIC, 0, REQUEST_READ, 0 };
	size_t		i;
	int		fd;

	if (argc != 3)
		errx(2, "usage: intruder manner socket");
	snprintf(address.sun_path, sizeof(address.sun_path), "%s", argv[2]);
	if (strcmp(argv[1], "ask") == 0)
		return read(dial(&h, sizeof(h)), &h, sizeof(h)) <= 0;
	if (strcmp(argv[1], "wrong") == 0)
		return !is_refused(KEEPER_MAGIC + 1, COUNTER_MAX) ||
		    !is_refused(KEEPER_MAGIC, REQUEST_MAX + 1);
	if (strcmp(argv[1], "quit") == 0)
		return close(change_all((struct header){ KEEPER_MAGIC,
		    COUNTER_MAX, REQUEST_ZERO, 0 }));
	if (strcmp(argv[1], "rubbish") == 0) {
		rubbish();
		return 0;
	}
	if (strcmp(argv[1], "stall") == 0)
		for (i = 0; i < 100; i++)
			dial(&h, i % (sizeof(h) + 1));
	else if ((fd = socket(AF_UNIX, SOCK_STREAM, 0)) == -1 ||
	    bind(fd, (struct sockaddr *)&address, sizeof(address)) == -1 ||
	    listen(fd, 8) == -1)
		err(2, "%s", address.sun_path);
	puts("ready");
	fflush(stdout);
	sleep(60);
	return 0;
}
