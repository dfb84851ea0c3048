/* SPDX-License-Identifier: ISC */

#include <sys/file.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "keeper.h"
#include "perf.h"
#include "proc.h"

/* We look at the keeper this often while it does not answer. */
#define GLANCE_MS	100
#define IDLE_GLANCES	20		/* if it is not working either */
#define BUSY_GLANCES	600
#define LOCK_WAIT_NS	20000000000U
#define TRIES		5

enum outcome {
	ANSWERED,
	NO_KEEPER,
	DEAD,		/* its socket is left */
	HUNG_UP,
	STOPPED,
	SILENT,
	FAILED		/* with failure() and errno */
};

static int	rundir = -1;
static pid_t	keeper;		/* 0 if unknown */

static enum outcome
await(int fd, short events)
{
	struct pollfd	pfd = { fd, events, 0 };
	int		glances, idle = 0, state;

	for (glances = 0; glances < BUSY_GLANCES; glances++) {
		if (poll(&pfd, 1, GLANCE_MS) > 0)
			return ANSWERED;
		state = keeper > 0 ? proc_state(keeper) : 'R';
		if (state == 'T')
			return STOPPED;
		if (state != 'R' && state != 'D' && ++idle == IDLE_GLANCES)
			break;
	}
	return SILENT;
}

static enum outcome
transfer(int fd, void *data, size_t size, bool sending)
{
	enum outcome	 outcome;
	char		*p = data;
	ssize_t		 n;

	while (size > 0) {
		n = sending ? send(fd, p, size, MSG_DONTWAIT | MSG_NOSIGNAL) :
		    recv(fd, p, size, MSG_DONTWAIT);
		if (n > 0) {
			p += n;
			size -= (size_t)n;
		} else if (n == 0 || errno != EAGAIN)
			return HUNG_UP;
		else if ((outcome = await(fd, sending ? POLLOUT : POLLIN)) !=
		    ANSWERED)
			return outcome;
	}
	return ANSWERED;
}

/* The message has room for its header in front, and becomes the reply. */
static enum outcome
converse(int fd, struct header *h, struct wire *w)
{
	enum outcome	outcome;

	memcpy(w->data, h, sizeof(*h));
	/* One that hangs up early may still have said why. */
	if ((outcome = transfer(fd, w->data, w->size, true)) == ANSWERED ||
	    outcome == HUNG_UP)
		outcome = transfer(fd, h, sizeof(*h), false);
	if (outcome == ANSWERED && h->magic != KEEPER_MAGIC) {
		set_failure("the keeper (process %d) is of another release; "
		    "kill it, and select again", (int)keeper);
		errno = EPROTO;
		outcome = FAILED;
	} else if (outcome == ANSWERED) {
		struct wire reply = { .data = xcalloc(h->size, 1),
		    .size = h->size, .unpacking = true };

		if ((outcome = transfer(fd, reply.data, h->size, false)) ==
		    ANSWERED)
			*w = reply;
	}
	close(fd);
	return outcome;
}

static enum outcome
dial(int *fd)
{
	struct sockaddr_un	address;
	int			error;

	if (rundir == -1 && (rundir = rundir_open(false)) == -1)
		return errno == ENOENT ? NO_KEEPER : FAILED;
	address = rundir_address(rundir, KEEPER_SOCKET);
	if ((*fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0)) == -1 ||
	    connect(*fd, (struct sockaddr *)&address, sizeof(address)) == -1)
		error = errno;
	else if ((keeper = peer_process(*fd)) == -1)
		error = EPERM;
	else
		return ANSWERED;
	close(*fd);
	if (error == ENOENT && faccessat(rundir, KEEPER_SOCKET, F_OK, 0) == 0 &&
	    access(rundir_address(rundir, "").sun_path, F_OK) == -1)
		set_failure("the keeper is reached through /proc; mount it");
	else if (error == ENOENT || error == EAFNOSUPPORT)
		return NO_KEEPER;
	else if (error == ECONNREFUSED || error == EAGAIN)
		return error == EAGAIN ? SILENT : DEAD;
	else
		set_failure("%s/%s: %s", rundir_path(), KEEPER_SOCKET,
		    error == EPERM ? "another user answers there; remove it" :
		    strerror(error));
	errno = error;
	return FAILED;
}

static struct wire
new_message(void)
{
	struct header	room = { 0 };
	struct wire	w = { 0 };

	wire_bytes(&w, &room, sizeof(room));
	return w;
}

/* A keeper that is just leaving refuses or hangs up, and then is not there. */
static enum outcome
ask(enum request request, struct header *reply, struct wire *w)
{
	enum outcome	outcome = DEAD;
	int		try, fd;

	for (try = 0; try < TRIES && (outcome == DEAD || outcome == HUNG_UP);
	    try++) {
		*reply = (struct header){ KEEPER_MAGIC,
		    (uint32_t)(w->size - sizeof(*reply)), request, 0 };
		outcome = dial(&fd);
		if (outcome == NO_KEEPER && (request == REQUEST_SELECT ||
		    request == REQUEST_REPLACE)) {
			keeper = 0;
			if (rundir == -1)
				rundir = rundir_open(true);
			if (rundir == -1 || (fd = keeper_start(rundir)) == -1)
				return FAILED;
			outcome = ANSWERED;
		}
		if (outcome == ANSWERED)
			outcome = converse(fd, reply, w);
	}
	return outcome;
}

static int
report_outcome(enum outcome outcome)
{
	if (outcome == FAILED)
		return -1;
	errno = EIO;
	if (outcome == STOPPED)
		return fail("the keeper (process %d) is stopped, and its "
		    "counts are lost until it runs; kill -CONT %d, or the next "
		    "pctr -s, wakes it", (int)keeper, (int)keeper);
	return fail("the keeper %s, and its counts are lost; select them again "
	    "with pctr -s", outcome == SILENT ? "does not answer" : "has died");
}

static int
keeper_read(struct counters *list)
{
	struct header	reply;
	struct wire	w = new_message();
	enum outcome	outcome = ask(REQUEST_READ, &reply, &w);

	if (outcome != ANSWERED)
		return outcome == NO_KEEPER ? 0 : report_outcome(outcome);
	while (w.room < w.size) {
		list->v = xappend(list->v, list->n, sizeof(*list->v));
		wire_counter(&w, &list->v[list->n], false);
		if (w.bad)
			return report_outcome(SILENT);
		list->v[list->n++].source = &keeper_source;
	}
	return 0;
}

static int
keeper_select(const struct counters *list, bool replace)
{
	const struct target	 target = { .scope = SCOPE_STANDING };
	const struct event	*ev;
	struct header		 reply;
	struct wire		 w = new_message();
	enum outcome		 outcome;
	size_t			 i;

	for (i = 0; i < list->n; i++)
		wire_counter(&w, &list->v[i], true);
	outcome = ask(replace ? REQUEST_REPLACE : REQUEST_SELECT, &reply, &w);
	if (outcome != ANSWERED)
		return report_outcome(outcome);
	if (reply.code == 0)
		return 0;
	if (reply.detail >= list->n)
		return fail("cannot start the keeper in %s: %s", rundir_path(),
		    strerror((int)reply.code));
	ev = &list->v[reply.detail].event;
	perf_explain(&target, ev, (int)reply.code);
	return fail("%s: %s", ev->text, failure());
}

static void
await_exit(void)
{
	int	ms;

	for (ms = 0; ms < 2000 && keeper > 0; ms++) {
		int state = proc_state(keeper);

		/* Reaping it is init's job, and not every init is prompt. */
		if (state == 0 || (state == 'Z' && ms >= 5))
			break;
		nap(1);
	}
}

static int
keeper_change(enum change change, const struct counter_numbers *numbers)
{
	struct counter_numbers	copy = *numbers;
	struct header		reply;
	struct wire		w = new_message();
	enum outcome		outcome;

	wire_bytes(&w, &copy, sizeof(copy));
	outcome = ask(change == CHANGE_ZERO ? REQUEST_ZERO : REQUEST_STOP,
	    &reply, &w);
	if (outcome != ANSWERED || reply.code != 0)
		return report_outcome(outcome);
	if (reply.detail != 0)
		await_exit();
	return 0;
}

const struct source keeper_source = {
	.read = keeper_read,
	.select = keeper_select,
	.change = keeper_change
};

/* Who may not use the directory learns of it when the keeper is needed. */
void
keeper_lock(bool create)
{
	uint64_t	deadline = monotonic_ns() + LOCK_WAIT_NS;

	if ((rundir = rundir_open(create)) == -1)
		return;
	while (flock(rundir, LOCK_EX | LOCK_NB) == -1 && errno == EWOULDBLOCK) {
		if (monotonic_ns() > deadline)
			die("%s: another pctr has kept it locked for 20 "
			    "seconds; let that one run, or kill it",
			    rundir_path());
		nap(3);
	}
}

void
keeper_recover(void)
{
	struct header	reply;
	struct wire	w = new_message();
	enum outcome	outcome = ask(REQUEST_READ, &reply, &w);

	if (outcome == STOPPED) {
		kill(keeper, SIGCONT);
		outcome = ask(REQUEST_READ, &reply, &w);
	}
	if (outcome == ANSWERED || outcome == NO_KEEPER || outcome == FAILED)
		return;
	if (outcome != DEAD && outcome != HUNG_UP && keeper > 0) {
		kill(keeper, SIGKILL);
		await_exit();
	}
	unlinkat(rundir, KEEPER_SOCKET, 0);
	note("the keeper had died or hung, so its earlier counts are lost");
}
