/* SPDX-License-Identifier: ISC */

/*
 * The keeper holds perf's descriptors after pctr -s has returned.  A connection
 * carries one request and its reply, each a header and a body.
 */

#ifndef KEEPER_H
#define KEEPER_H

#include <sys/socket.h>
#include <sys/un.h>

#include "source.h"

#define KEEPER_SOCKET	"socket"
#define KEEPER_MAGIC	0x70637201U	/* the last byte is the version */
#define REQUEST_MAX	(32U * 1024 * 1024)

enum request { REQUEST_READ, REQUEST_SELECT, REQUEST_REPLACE, REQUEST_ZERO,
    REQUEST_STOP };

struct header {
	uint32_t	magic;
	uint32_t	size;		/* of the body */
	uint32_t	code;		/* a request; in a reply, an errno */
	uint32_t	detail;		/* the failed event; after a stop, 1
					   if the keeper is leaving */
};

/* One function both packs and unpacks each thing, so the two cannot differ. */
struct wire {
	char	*data;
	size_t	 size;
	size_t	 room;		/* packing: allocated; unpacking: consumed */
	bool	 unpacking;
	bool	 bad;
};

/* keeper_wire.c */
void	wire_bytes(struct wire *, void *, size_t);
/* With the flag it carries the event's parts; without, the readings. */
void	wire_counter(struct wire *, struct counter *, bool);
/* Free what unpacking allocated. */
void	counter_free(struct counter *);

/* rundir.c */
const char *rundir_path(void);
/* A descriptor, or fail() and errno.  With the flag, make it if need be. */
int	rundir_open(bool);
struct sockaddr_un rundir_address(int, const char *);
/* The peer's process (0 if we cannot see it), or -1 if it is another user's. */
pid_t	peer_process(int);

/* keeper.c: start one in the run directory; returns a connection to it. */
int	keeper_start(int);

/* keeper_slots.c: the counters themselves. */
struct header slots_answer(enum request, struct wire *, struct wire *);
void	slots_follow_cpus(bool);
bool	slots_are_empty(void);

#endif /* KEEPER_H */
